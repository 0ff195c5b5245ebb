"""Adding, renaming, moving and removing a class's students."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext_noop

from classroom.actions.cards import issue_card, keep_cards, new_username, sign_out_everywhere
from classroom.actions.holding import hold_class, hold_students
from classroom.alphabet import sort_key
from classroom.display_names import name_everyone
from classroom.history import last_places
from classroom.models import Classroom, Ending, Place, User
from classroom.models.places import WITH_THE_CLASS
from classroom.rosters.limits import MAX_STUDENTS
from plumbing.refusals import Refusal

# Removed students keep their accounts, so the limit on a class's size doesn't limit accounts.
MOST_ACCOUNTS_OF_A_CLASS = 1000

# Sent with `classroom` and `students`, inside the transaction that takes them off its list.
students_left = Signal()


@transaction.atomic
def add_student(classroom: Classroom, given: str, family: str = "", roster_id: str = "") -> User:
    hold_class(classroom.pk)
    student = make_student(classroom, given, family, roster_id)
    tell_apart(classroom)
    student.refresh_from_db(fields=["display_name"])
    return student


def make_student(
    classroom: Classroom, given: str, family: str, roster_id: str, roster_name: str = ""
) -> User:
    """Make a student's account, card and place in their home class.

    Call `tell_apart` once you have made the last student.
    """
    if classroom.home_students.count() >= MOST_ACCOUNTS_OF_A_CLASS:
        raise Refusal(
            gettext_noop(
                "A class can look after %(limit)d accounts. Erase some removed students first."
            ),
            limit=MOST_ACCOUNTS_OF_A_CLASS,
        )
    student = User.objects.create_user(
        username=new_username(given),
        first_name=given,
        last_name=family,
        display_name=given,
        role=User.Role.STUDENT,
        home_class=classroom,
    )
    issue_card(student)
    Place.objects.create(
        classroom=classroom,
        student=student,
        started_at=timezone.now(),
        roster_id=roster_id,
        roster_name=roster_name or student.get_full_name(),
    )
    return student


def check_room(classroom: Classroom, newcomers: int) -> None:
    if classroom.archived_at:
        raise Refusal(
            gettext_noop("%(name)s is archived. Bring it back in its settings to add students."),
            name=classroom,
        )
    if classroom.students().count() + newcomers > MAX_STUDENTS:
        raise Refusal(
            gettext_noop(
                "%(name)s would have too many students: the limit for a class is %(limit)d."
            ),
            name=classroom,
            limit=MAX_STUDENTS,
        )


@transaction.atomic
def tell_apart(classroom: Classroom) -> None:
    """Bring the class's display names up to date, after anyone has come, gone or been renamed.

    A child who is waiting for approval changes nobody's name: otherwise a stranger with the class
    code could spell out a family name by joining again and again.
    """
    listed = Place.objects.listed()
    their_classes = listed.filter(student__in=classroom.students()).values("classroom")
    students: dict[int, User] = {}
    classes: dict[int | None, list[User]] = defaultdict(list)
    for place in listed.filter(classroom__in=their_classes).select_related("student"):
        student = students.setdefault(place.student_id, place.student)
        classes[place.classroom_id].append(student)
    before = {pk: student.display_name for pk, student in students.items()}
    here = sorted(classes[classroom.pk], key=lambda student: student.pk)
    name_everyone(here, list(classes.values()))
    changed = [student for pk, student in students.items() if student.display_name != before[pk]]
    for student in changed:
        student.sort_name = sort_key(student.display_name)
    User.objects.bulk_update(changed, ["display_name", "sort_name"], batch_size=100)


@transaction.atomic
def rename_student(student: User, given: str, family: str) -> None:
    hold_students([student])
    student.first_name, student.last_name = given, family
    student.save(update_fields=["first_name", "last_name"])
    tell_apart_everywhere([student])


def enrol(classroom: Classroom, student: User, roster_id: str = "", roster_name: str = "") -> None:
    enrol_all(classroom, [Place(student=student, roster_id=roster_id, roster_name=roster_name)])


@transaction.atomic
def enrol_all(classroom: Classroom, places: Sequence[Place]) -> None:
    """Put children who have accounts into a class. Enrolling one again changes nothing.

    Each place gives a student, and may give an ID and a listed name. It is not itself saved.
    """
    hold_students([place.student for place in places], classroom)
    _place(classroom, places)
    tell_apart_everywhere([place.student for place in places])


def share_student(classroom: Classroom, student: User, other_class: Classroom) -> None:
    """Put a child in a second class too, with the same school ID."""
    enrol_all(other_class, _places_of(classroom, [student]))
    student.refresh_from_db(fields=["display_name"])


def move_student(classroom: Classroom, student: User, other_class: Classroom) -> None:
    move_students(classroom, [student], other_class)


@transaction.atomic
def move_students(classroom: Classroom, students: Sequence[User], other_class: Classroom) -> None:
    """Move children to another class, with their history and their cards.

    If they leave their home class, the other class becomes their home. A child who was removed can
    be moved too, which restores them in the other class.
    """
    hold_students(students, classroom, other_class)
    places, gone = _places_of(classroom, students), last_places(classroom)
    at_home = classroom.own_students().filter(pk__in=[student.pk for student in students])
    removed = [gone[pk] for pk in at_home.values_list("pk", flat=True) if pk in gone]
    _end(classroom, [*places, *removed], Ending.MOVED, other_class)
    coming = {student.pk: Place(student=student) for student in at_home}
    coming |= {place.student_id: place for place in [*places, *removed]}
    _place(other_class, list(coming.values()))
    keep_cards(at_home, classroom, other_class)
    at_home.update(home_class=other_class)
    tell_apart_everywhere(students, also_in=classroom)


def remove_student(classroom: Classroom, student: User) -> None:
    remove_students(classroom, [student])


@transaction.atomic
def remove_students(classroom: Classroom, students: Sequence[User]) -> None:
    """Take children off the class's list.

    Their accounts and work stay, for their home class to restore or erase.
    """
    hold_students(students, classroom)
    places = _places_of(classroom, students)
    _end(classroom, places, Ending.REMOVED)
    gone = User.objects.filter(pk__in=[place.student_id for place in places])
    # Sign out only those with no other class, as the rest may be in the middle of its lesson.
    sign_out_everywhere(gone.exclude(pk__in=Place.objects.not_left().values("student")))
    tell_apart_everywhere(students, also_in=classroom)


def tell_apart_everywhere(students: Sequence[User], also_in: Classroom | None = None) -> None:
    """Bring display names up to date in every class that these children are in, once a class."""
    classes = set(Classroom.objects.listing(students))
    if also_in:
        classes.add(also_in)
    for classroom in sorted(classes, key=lambda classroom: classroom.pk):
        tell_apart(classroom)
    stored = User.objects.filter(pk__in=[student.pk for student in students])
    names = dict(stored.values_list("pk", "display_name"))
    for student in students:
        student.display_name = names[student.pk]


def _places_of(classroom: Classroom, students: Sequence[User]) -> list[Place]:
    return list(classroom.places.listed().filter(student__in=students).select_related("student"))


def _place(classroom: Classroom, places: Sequence[Place]) -> None:
    """Give each child a place in the class, unless they have one.

    A child who comes back gets their old ID and listed name, unless new ones are given.
    """
    members = set(classroom.students().values_list("pk", flat=True))
    coming = {place.student_id: place for place in places if place.student_id not in members}
    check_room(classroom, len(coming))
    before, now = last_places(classroom), timezone.now()
    classroom.places.waiting().filter(student__in=coming).delete()
    Place.objects.bulk_create(
        Place(
            classroom=classroom,
            student_id=student,
            started_at=now,
            roster_id=place.roster_id or before.get(student, place).roster_id,
            roster_name=place.roster_name or before.get(student, place).roster_name,
        )
        for student, place in coming.items()
    )


def _end(
    classroom: Classroom, places: Sequence[Place], ending: Ending, moved_to: Classroom | None = None
) -> None:
    """End these places. One that has ended already keeps its date, so no past report changes."""
    students_left.send(Classroom, classroom=classroom, students=[one.student for one in places])
    rows = Place.objects.filter(pk__in=[place.pk for place in places])
    if moved_to:
        rows.filter(ending__in=WITH_THE_CLASS).update(ending=Ending.MOVED_UP)
    rows.filter(ended_at=None).update(ended_at=timezone.now(), ending=ending)
    rows.exclude(ending=Ending.MOVED_UP).update(ending=ending)
    rows.update(moved_to=moved_to, erase_at=None)
