"""The school in `v2/backup.zip`. Its people are made up.

`record.py` runs this inside the second release, so it uses that release's names.

Last year the school had 4B, 4C and 6A. At the new year 4B and 4C moved up, and 6A left. Since then
Mei has moved from 5B to 5C, Ravi has been removed from 5B, and Ada has joined 5C as a second class.
"""

from datetime import UTC, datetime, timedelta
from random import Random

from allauth.account.models import EmailAddress
from django.test.utils import setup_test_environment
from django.urls import reverse
from gameplay.actions.knowledge import settle_everyone
from gameplay.reports.knowledge import knowledge_of

from classroom.actions import staff
from classroom.actions.administrators import make_administrator
from classroom.actions.cards import reset_card
from classroom.actions.students import add_student, move_student, remove_student, share_student
from classroom.actions.teachers import invite_to_class
from classroom.models import Classroom, User
from gameplay.actions.class_game import leading
from gameplay.actions.games import start_assignment
from gameplay.actions.trail import move_to_stop
from gameplay.demo.children import Child
from gameplay.demo.playing import play
from gameplay.engine.diagnosis import Slip
from gameplay.engine.learning import STOP_BY_KEY, STOPS
from gameplay.reports.trail import start_of
from nodice_site import data_folder
from tests.cast import make_class, make_teacher, signed_in
from tests.gameplay.class_game import lesson as class_game
from tests.gameplay.lesson.assigning import assigned, planned
from tests.gameplay.new_year import moving_up
from tests.gameplay.pages import next_move, url
from tests.gameplay.trail import visiting
from tests.releases.visit import clock_set_to

PASSWORD = "chalk and blackboard"
TODAY = datetime(2026, 12, 16, 9, tzinfo=UTC)
CHANCE = Random(2)


def days_ago(days):
    return clock_set_to((TODAY - timedelta(days=days)).timestamp())


def fresh(student):
    return User.objects.get(pk=student.pk)


def build():
    setup_test_environment()
    data_folder.remember_key()
    with days_ago(200):
        head, berg, cruz, gone = map(_teacher, ("head", "berg", "cruz", "gone"))
        make_administrator(head, by=None)
        four_b = make_class(berg, "4B 🎲", time_zone="Europe/Oslo")
        four_c, six_a = make_class(cruz, "4C", sign_in="words"), make_class(gone, "6A")
        names = ["Zoë O'Neil", "عمر خان", "Mei Tan", "Ada Lind", "Ravi Shah"]
        zoe, omar, mei, ada, ravi = (
            add_student(four_b, *name.split(), f"00{number}") for number, name in enumerate(names)
        )
        jon, lea = add_student(four_c, "Jon", "Dahl"), add_student(six_a, "Lea", "Voss", "060")
        children = {"zoe": zoe, "omar": omar, "mei": mei, "ada": ada, "jon": jon, "lea": lea}
        cards = {name: _card(child) for name, child in children.items()}
        cards["ravi, removed"], cards["omar, replaced"] = _card(ravi), cards["omar"]
        last_year = assigned(four_b, title="Last year", same_dice=True)
        _play(last_year, zoe, omar, mei, ravi)
        _play(assigned(six_a, title="Goodbye"), lea)
    with days_ago(100):
        fates = moving_up.fate(four_b, "moves", "5B") | moving_up.fate(four_c, "moves", "5C")
        moving_up.start(head, fates | moving_up.fate(six_a, "leaves"))
        five_b, five_c = Classroom.objects.get(name="5B"), Classroom.objects.get(name="5C")
        staff.switch_off(gone, head)
        zoe, omar, mei, ada, ravi, jon = map(fresh, (zoe, omar, mei, ada, ravi, jon))
        reset_card(omar)
        cards["omar"] = _card(fresh(omar))
    for day in range(40, 12, -2):
        with days_ago(day):
            visiting.visit(
                zoe, _stop_of(zoe), knows=lambda step, day=day: day < 40 or step.result < 11
            )
            if day % 8 == 0:
                visiting.visit(mei, _stop_of(mei), knows=lambda step: step.result % 3)
    with days_ago(10):
        homework = assigned(five_b, title="Homework", due_at=TODAY + timedelta(days=3))
        _play(homework, zoe, mei, ravi)
        signed_in(zoe).post(url("my_things"), {"chosen_character": "turtle"})
    with days_ago(8):
        move_student(five_b, mei, five_c)
        remove_student(five_b, ravi)
        share_student(five_b, ada, five_c)
        move_to_stop([omar], STOP_BY_KEY["times_4"])
        User.objects.filter(pk=omar.pk).update(reads_aloud=True, home_language="es")
    with days_ago(7):
        _play(assigned(five_c, title="Welcome"), fresh(mei), jon, ada)
    with days_ago(1):
        repeat = planned(five_b, title="Every morning")
        _play(repeat, zoe)
    with days_ago(0):
        settle_everyone()
        _play_as_a_class(five_b, zoe, omar, ada)
        visit = visiting.start_visit(omar, "times_4")
        visiting.answer_fact(visit)
        asked = visiting.asked(visit).step
        return {
            "time": (TODAY + timedelta(minutes=5)).timestamp(),
            "teacher": _login(berg),
            "administrator": _login(head),
            "switched off": _login(gone),
            "cards": list(cards.values()),
            "card names": list(cards),
            "children": {name: child.pk for name, child in children.items()},
            "cookie": {"student": zoe.pk, "sessionid": signed_in(zoe).session.session_key},
            "links": {
                "Homework": {"student": ada.pk, "path": homework.link_path},
                "Every morning": {"student": ada.pk, "path": repeat.link_path},
            },
            "invitation": invite_to_class(five_b, berg, "new@school.example").get_absolute_url(),
            "exports": {
                "class-summary": url("class_export", five_b, "summary", "csv"),
                "class-attempts": url("class_export", five_b, "attempts", "csv"),
                "second-class-summary": url("class_export", five_c, "summary", "csv"),
                "last-year-summary": url("class_export", four_b, "summary", "csv"),
                "leavers-summary": url("class_export", six_a, "summary", "csv"),
                "homework-summary": url("assignment_export", five_b, homework, "summary", "csv"),
                "repeat-summary": url("assignment_export", five_b, repeat, "summary", "csv"),
                "moved-child-attempts": url("student_export", five_c, mei, "attempts", "csv"),
            },
            "grids": {
                "class-facts": url("class_export", five_b, "facts", "csv"),
                "school": url("school_export", "csv"),
            },
            "downloads": {
                name: url("student_download", fresh(child).home_class, child)
                for name, child in (children | {"ravi": ravi}).items()
            },
            "stops": [stop.key for stop in STOPS],
            "visit": {
                "student": omar.pk,
                "game": visit.pk,
                "form": next_move(visit, "answer", value=str(asked.result), took_ms=2000),
            },
        }


def _teacher(name):
    teacher = make_teacher(name)
    teacher.set_password(PASSWORD)
    teacher.save()
    EmailAddress.objects.create(user=teacher, email=teacher.email, primary=True)
    return teacher


def _login(teacher):
    return {"id": teacher.pk, "login": teacher.email, "password": PASSWORD}


def _card(student):
    card, classroom = student.card.secrets, student.home_class
    if student.card.uses_pictures:
        path = reverse("classroom:tapped_name", args=[classroom.code, student.pk])
        form = {"secret": " ".join(card.pictures)}
    else:
        path, form = "/sign-in/", {"username": student.username, "password": card.password}
    return {"student": student.pk, "qr": card.link_path, "path": path, "form": form}


def _play(assignment, *students):
    for student in students:
        child = Child(str(student), 0.5, Slip.OFF_BY_ONE, hints=0.2)
        play(start_assignment(assignment, student), {student: child}, CHANCE)


def _stop_of(student):
    stop = start_of(student).current_stop(knowledge_of(student))
    return stop and stop.key


def _play_as_a_class(classroom, *students):
    game = class_game.started(classroom)
    answers = (class_game.BEST, class_game.SLIP, class_game.FAR)
    for student, answer in zip(students, answers, strict=True):
        class_game.answered(game, student, answer)
    leading.end(game)
