"""Saves a whole school's list, and makes the classes that it names."""

import time
from dataclasses import astuple

from django.db import transaction
from django.db.models import Max
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_noop

from classroom.actions.classes import create_class
from classroom.actions.imports import (
    Choices,
    ClassChanged,
    Imported,
    check_replies,
    hold_for_import,
    save_comparison,
)
from classroom.actions.students import check_room
from classroom.comparison import Comparison
from classroom.languages import active_language
from classroom.models import Classroom, Place, School, User
from classroom.rosters import Entry
from classroom.school_lists import class_called, compare_with_school
from classroom.school_log import log

from .class_settings import give_first_settings, schools_rules

# The pause between two classes. It is longer than the tenth of a second after which a move that
# waits for SQLite's lock tries again.
REST_SECONDS = 0.12
CHANGED = gettext_noop("A class has changed since that preview. Check the list again.")


def school_version() -> str:
    classes = Classroom.objects.filter(archived_at=None).order_by("pk").values_list("pk", "name")
    places = Place.objects.not_left().order_by("pk").values_list("pk", flat=True)
    return salted_hmac("school version", str([list(classes), list(places)])).hexdigest()


def import_school(entries: list[Entry], choices: Choices, version: str, by: User) -> Imported:
    """Save one class at a time, each wholly or not at all, so that no child's move waits long.

    If the server stops halfway, importing the same list again adds only who is missing.
    """
    parts = [
        part
        for part in compare_with_school(entries, choices.replies)
        if any(map(choices.adds, part.lines)) or choices.change_anything(part)
    ]
    newest = [_newest_place(part.classroom) for part in parts]
    if version != school_version():
        raise ClassChanged(CHANGED)
    for part in parts:
        check_replies(part, choices)
        if part.classroom:
            check_room(part.classroom, choices.growth_of(part))
    done = [Imported()]
    for part, its_newest in zip(parts, newest, strict=True):
        done.append(_import_class(part, choices, its_newest, by))
        time.sleep(REST_SECONDS)
    return Imported(*map(sum, zip(*map(astuple, done), strict=True)))


def _newest_place(classroom: Classroom | None) -> int | None:
    """Return a mark that changes when anyone joins the class. This import may move children out."""
    return classroom.places.aggregate(newest=Max("pk"))["newest"] if classroom else None


@transaction.atomic
def _import_class(part: Comparison, choices: Choices, newest: int | None, by: User) -> Imported:
    classroom = part.classroom or _new_class(part.name, by)
    hold_for_import(classroom, {line.entry.row: line.reply for line in part.lines if line.reply})
    if _newest_place(classroom) != newest:
        raise ClassChanged(CHANGED)
    log(by, gettext_noop("Imported a list into %(name)s."), name=classroom.name)
    return save_comparison(classroom, part, choices)


def _new_class(name: str, by: User) -> Classroom:
    school = School.held()  # So that two administrators can't both make it.
    if class_called(name, list(Classroom.objects.filter(archived_at=None))):
        raise ClassChanged(CHANGED)
    classroom = Classroom(name=name, time_zone=school.time_zone or "UTC", sign_in=school.sign_in)
    classroom.language = active_language()
    give_first_settings(create_class(None, classroom), schools_rules())
    log(by, gettext_noop("Made the class %(name)s."), name=name)
    return classroom
