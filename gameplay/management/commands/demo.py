from argparse import ArgumentParser
from random import Random
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.urls import reverse

from classroom.actions.cards import replace_unreadable, unlock
from classroom.actions.teachers import give_new_password
from classroom.card_secrets import PICTURES
from classroom.models import Card, Classroom, User
from gameplay.actions.pausing import unpause
from gameplay.demo.checks import FIRST_DAYS_AGO, SECOND_DAYS_AGO, sit_a_check
from gameplay.demo.children import CHILDREN
from gameplay.demo.people import demo_class, demo_teacher, pupils_of
from gameplay.demo.term import play_the_term, start_todays_lesson
from gameplay.demo.trail import walk_the_trail


class Command(BaseCommand):
    help = "Make a class with some weeks of play to look at, and print how to sign in."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--address",
            default=settings.NODICE_URL or "http://127.0.0.1:8000",
            help="where the app is served, for the links that are printed",
        )

    def handle(self, *, address: str, **options: Any) -> None:
        if User._meta.db_table not in connection.introspection.table_names():
            raise CommandError(
                "The database is not set up. Run `serve --demo`, or `migrate` first."
            )
        self.stdout.write("Getting the demo class ready. The first time takes a few seconds.")
        self.stdout.flush()
        teacher = demo_teacher()
        classroom = demo_class(teacher)
        pupils = pupils_of(classroom)
        # Once someone has changed who is in the class, nothing more is made up for it.
        if len(pupils) == len(CHILDREN) == classroom.places.not_left().count():
            chance = Random(classroom.assignments.count())
            unpause(classroom)
            sit_a_check(classroom, pupils, FIRST_DAYS_AGO)
            play_the_term(classroom, pupils, chance)
            walk_the_trail(classroom, pupils, Random(0))
            sit_a_check(classroom, pupils, SECOND_DAYS_AGO)
            start_todays_lesson(classroom, pupils, chance)
        address = address.rstrip("/")
        self.stdout.write(
            f"\nSign in as the teacher at {address}{reverse('account_login')}\n"
            f"  Email:    {teacher.email}\n"
            f"  Password: {give_new_password(teacher)}"
        )
        if pupils:
            self.show_card(address, classroom, next(iter(pupils)))

    def show_card(self, address: str, classroom: Classroom, student: User) -> None:
        just_them = User.objects.filter(pk=student.pk)
        replace_unreadable(just_them)
        unlock(just_them)
        card = Card.objects.get(student=student)
        secrets = card.secrets
        assert secrets is not None
        if card.uses_pictures:
            pictures = ", ".join(str(PICTURES[picture]) for picture in secrets.pictures)
            steps = (
                f"  Class code: {classroom.code}\n  Name:       {student}\n  Pictures:   {pictures}"
            )
        else:
            steps = f"  Username: {student.username}\n  Password: {secrets.password}"
        self.stdout.write(
            f"\nSign in as a student, in a private window, at "
            f"{address}{reverse('classroom:student_sign_in')}\n{steps}\n"
            f"  Or open the link on their card: {address}{secrets.link_path}"
        )
