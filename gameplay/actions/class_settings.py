"""What a teacher chooses for a class."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext_noop

from classroom.actions.cards import follow_class
from classroom.actions.classes import create_class
from classroom.actions.holding import hold_account, hold_class
from classroom.languages import active_language
from classroom.models import Classroom, School, User
from gameplay.engine.rules import BOX
from gameplay.models import ClassSettings
from gameplay.reports.school_days import today_in
from plumbing.refusals import Refusal

from .series import follow_new_zone

MOST_CLASSES = 200
# A new class's weekly goal on the Trail.
USUAL_DAYS_A_WEEK = 3


def schools_rules() -> str:
    """The rule set that a new class starts with."""
    return School.current().rules or BOX.name


def give_first_settings(classroom: Classroom, rules: str, year: str = "") -> None:
    ClassSettings.objects.create(
        classroom=classroom, rules=rules, year=year, days_a_week=USUAL_DAYS_A_WEEK
    )


@transaction.atomic
def start_class(teacher: User, classroom: Classroom, rules: str, year: str = "") -> Classroom:
    """Create a class with its settings.

    A double click returns the class that the first click made.
    """
    hold_account(teacher)
    empty = Classroom.objects.taught_by(teacher).filter(places=None, archived_at=None)
    if twin := empty.filter(
        name=classroom.name,
        time_zone=classroom.time_zone,
        sign_in=classroom.sign_in,
        game_settings__rules=rules,
        game_settings__year=year,
    ).first():
        return twin
    if Classroom.objects.taught_by(teacher).count() >= MOST_CLASSES:
        raise Refusal(
            gettext_noop("A teacher can have %(most)s classes. Erase an old one first."),
            most=MOST_CLASSES,
        )
    classroom.language = active_language()
    give_first_settings(create_class(teacher, classroom), rules, year)
    return classroom


@transaction.atomic
def save_settings(classroom: Classroom, settings: ClassSettings) -> None:
    """Save a class's settings.

    Only the form's fields are written, so that a colleague's pause or new code is not undone.
    """
    hold_class(classroom.pk)
    before = Classroom.objects.get(pk=classroom.pk)
    if before.sign_in != classroom.sign_in:
        follow_class(classroom)
    if before.time_zone != classroom.time_zone:
        follow_new_zone(classroom, before.zone)
    classroom.save(update_fields=["name", "time_zone", "sign_in", "language", "signs"])
    shown = ("year", "rules", "dice", "student_tables")
    chosen = {name: getattr(settings, name) for name in shown}
    ClassSettings.objects.update_or_create(classroom=classroom, defaults=chosen)


def set_year(classroom: Classroom, year: str) -> None:
    ClassSettings.objects.update_or_create(classroom=classroom, defaults={"year": year})


def set_weekly_goal(classroom: Classroom, days: int | None) -> None:
    ClassSettings.objects.update_or_create(classroom=classroom, defaults={"days_a_week": days})


def set_weeks_tables(classroom: Classroom, times_tables: Iterable[int]) -> None:
    """Set the times tables that the Trail favours until Sunday.

    Tables that are set at the weekend are for the week to come.
    """
    day = today_in(classroom) + timedelta(days=2)
    sunday = day + timedelta(days=6 - day.weekday())
    chosen = {"times_tables": sorted(set(times_tables)), "times_tables_until": sunday}
    ClassSettings.objects.update_or_create(classroom=classroom, defaults=chosen)
