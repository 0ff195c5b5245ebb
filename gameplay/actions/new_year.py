"""Starting a new year: wholly, or not at all."""

from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext_noop

from classroom.actions import new_year as people
from classroom.models import Classroom, User
from classroom.new_year import NewYear
from classroom.school_log import log
from gameplay.models import Assignment, ClassSettings, Game
from gameplay.models.class_game import ClassGame
from gameplay.year_names import MIXED
from plumbing.queueing import queued_transaction
from plumbing.refusals import Refusal

from .class_game import leading
from .class_settings import MOST_CLASSES
from .ended_classes import call_off_plans
from .games import stop_games

# What a new class takes from the first class that it comes from.
CLASS_CHOICES = ("time_zone", "sign_in", "language", "signs")
GAME_CHOICES = ("rules", "dice", "student_tables", "days_a_week")


def start_new_year(year: NewYear, by: User) -> None:
    """Carry out a new year's plan, in one transaction.

    Everything is worked out beforehand, so that the transaction only checks and writes.
    """
    renamed = people.new_names(year)
    settings = []
    for to in year.destinations:
        if not to.was_there:
            old_class = next(iter(to.arrivals))
            for name in CLASS_CHOICES:
                setattr(to.classroom, name, getattr(old_class, name))
            chosen = {name: getattr(ClassSettings.of(old_class), name) for name in GAME_CHOICES}
            chosen["year"] = _year_after(to.arrivals)
            settings.append(ClassSettings(classroom=to.classroom, **chosen))
    _check_room(by, len(settings))
    with queued_transaction():
        people.hold_unchanged(year)
        people.make_classes(year)
        ClassSettings.objects.bulk_create(settings)
        # Use one moment for everything, so that each child is still in the class when its sessions
        # close.
        now = timezone.now()
        people.move_everyone(year, renamed, by, now)
        _end_play(year.ending, now)
        people.end_classes(year, now)
        if by.is_administrator:
            log(
                by,
                gettext_noop(
                    "Started a new year. Classes ended: %(classes)s. Children who moved up: "
                    "%(moved)s. Children who left: %(left)s."
                ),
                classes=len(year.ending),
                moved=year.children_moving,
                left=len(year.leavers),
            )


def _year_after(old_classes: Iterable[Classroom]) -> str:
    """Return the year of a class made from these. It is empty if any of theirs is not known."""
    settings = [ClassSettings.of(classroom) for classroom in old_classes]
    years = {it.school_year.next.key if it.school_year else it.year for it in settings}
    if "" in years:
        return ""
    return years.pop() if len(years) == 1 else MIXED


def _check_room(teacher: User, new_classes: int) -> None:
    too_many = Classroom.objects.taught_by(teacher).count() + new_classes > MOST_CLASSES
    if too_many and not teacher.is_administrator:
        raise Refusal(
            gettext_noop("A teacher can have %(most)s classes. Erase an old one first."),
            most=MOST_CLASSES,
        )


def _end_play(classes: list[Classroom], now: datetime) -> None:
    call_off_plans(classes, now)
    not_closed = Assignment.objects.filter(classroom__in=classes, closed_at=None)
    not_closed.update(closed_at=now)
    for class_game in ClassGame.objects.not_ended().filter(classroom__in=classes):
        leading.end(class_game)
    stop_games(Game.objects.filter(classroom__in=classes))
