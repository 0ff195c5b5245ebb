"""Moving many classes at once. `gameplay.actions.new_year` runs these steps as one.

The outcome is that of `move_students`, but it is written for all the classes together: on SQLite
every child's move waits for as long as this takes.
"""

import secrets
from collections import defaultdict
from datetime import datetime

from django.db import connection
from django.db.models import Exists, F, OuterRef, Subquery
from django.utils.translation import gettext_noop

from classroom.alphabet import sort_key
from classroom.codes import new_class_code
from classroom.display_names import name_everyone
from classroom.models import Card, Classroom, Ending, Place, User
from classroom.new_year import Destination, NewYear
from plumbing.locks import hold
from plumbing.refusals import Refusal


def new_names(year: NewYear) -> list[User]:
    """Return the children whose display names change among their new classmates.

    The new names are set on them, but not saved.
    """
    students = {child.pk: child for to in year.destinations for child in to.students}
    before = {pk: child.display_name for pk, child in students.items()}
    planned = [*year.ending, *(to.classroom for to in year.destinations if to.was_there)]
    elsewhere = Place.objects.current().filter(student__in=students)
    their_clubs = elsewhere.exclude(classroom__in=planned).values("classroom")
    places = Place.objects.current().filter(classroom__in=their_clubs)
    clubs = defaultdict(list)
    for place in places.select_related("student"):
        clubs[place.classroom_id].append(students.get(place.student_id, place.student))
    classes = [*(to.students for to in year.destinations), *clubs.values()]
    name_everyone([students[pk] for pk in sorted(students)], classes)
    changed = [child for pk, child in students.items() if child.display_name != before[pk]]
    for child in changed:
        child.sort_name = sort_key(child.display_name)
    return changed


def hold_unchanged(year: NewYear) -> None:
    """Hold the classes and their children. Refuse if a class has ended, or its list has changed."""
    joined = [to for to in year.destinations if to.was_there]
    ids = {each.pk for each in year.ending} | {to.classroom.pk for to in joined}
    held = set(hold(Classroom.objects.filter(pk__in=ids, archived_at=None)))
    theirs = Place.objects.filter(classroom__in=ids, ended_at=None)
    hold(User.objects.filter(pk__in=theirs.values("student")))
    places = theirs.current().values_list("pk", flat=True)
    planned = [*year.moving, *year.places_left, *(place for to in joined for place in to.members)]
    if held != ids or set(places) != {place.pk for place in planned}:
        raise Refusal(gettext_noop("A class changed a moment ago, so nothing was done."))


def make_classes(year: NewYear) -> list[Classroom]:
    new = [to for to in year.destinations if not to.was_there]
    teachers = [[to.teacher] if to.teacher else to.teachers_so_far for to in new]
    taken = set(Classroom.objects.values_list("code", flat=True))
    for to in new:
        while to.classroom.code in taken:
            to.classroom.code = new_class_code()
        taken.add(to.classroom.code)
    classes = Classroom.objects.bulk_create(to.classroom for to in new)
    teaching = Classroom.teachers.through
    teaching.objects.bulk_create(
        teaching(classroom_id=classroom.pk, user_id=teacher.pk)
        for classroom, staff in zip(classes, teachers, strict=True)
        for teacher in staff
    )
    return classes


def move_everyone(year: NewYear, renamed: list[User], by: User, now: datetime) -> None:
    for to in year.destinations:
        _move_places(to, by, now)
    _hand_over_accounts(year)
    # Plain SQL, because `bulk_update` takes a millisecond a child to build its query.
    with connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE classroom_user SET display_name = %s, sort_name = %s WHERE id = %s",
            [(child.display_name, child.sort_name, child.pk) for child in renamed],
        )


def _hand_over_accounts(year: NewYear) -> None:
    """Give each moving child their new home class, and keep their printed card working.

    This does for all the classes at once what `keep_cards` does for one.
    """
    at_home = [p.student_id for p in year.moving if p.student.home_class_id == p.classroom_id]
    cards = Card.objects.filter(student__in=at_home)
    old_home = User.objects.filter(pk=OuterRef("student"))
    cards.filter(made_for=None).update(
        made_for=Subquery(old_home.values("home_class")),
        made_with_pictures=Exists(old_home.filter(home_class__sign_in=Classroom.SignIn.PICTURES)),
    )
    moves = Place.objects.moves().filter(student=OuterRef("pk"), classroom=OuterRef("home_class"))
    new_home = Subquery(moves.order_by("-pk").values("moved_to")[:1])
    User.objects.filter(pk__in=at_home).update(home_class=new_home)
    cards.filter(made_for=F("student__home_class")).update(made_for=None)


def _move_places(to: Destination, by: User, now: datetime) -> None:
    """Give each arriving child one place in the new class, even if they come from two classes.

    A child who is there already keeps their place. A child whom another teacher looks after gets a
    request, for that teacher to agree to.
    """
    old_places = Place.objects.filter(pk__in=[place.pk for place in to.newcomers])
    old_places.update(ended_at=now, ending=Ending.MOVED_UP, moved_to=to.classroom)
    members = {place.student_id for place in to.members}
    coming = {place.student_id: place for place in to.newcomers if place.student_id not in members}
    if to.was_there:
        to.classroom.places.waiting().filter(student__in=coming).delete()
    Place.objects.bulk_create(
        Place(
            classroom=to.classroom,
            student_id=student,
            started_at=now if by.looks_after(place.student) else None,
            waits_for_home=not by.looks_after(place.student),
            roster_id=place.roster_id,
            roster_name=place.roster_name,
        )
        for student, place in coming.items()
    )


def end_classes(year: NewYear, now: datetime) -> None:
    ending = [classroom.pk for classroom in year.ending]
    still_open = Place.objects.filter(classroom__in=ending, ended_at=None)
    leavers = still_open.filter(pk__in=[place.pk for place in year.leavers])
    leavers.update(ended_at=now, ending=Ending.LEFT_SCHOOL)
    still_open.update(ended_at=now, ending=Ending.CLASS_ENDED)
    Classroom.objects.filter(pk__in=ending).update(archived_at=now, joining_open=False)
    everyone = Classroom.objects.filter(pk__in=ending + [t.classroom.pk for t in year.destinations])
    everyone.update(news_stamp=secrets.randbits(31))
