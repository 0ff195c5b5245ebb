"""Giving a class its assignments, and changing them. A game under way keeps its own options."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext_noop

from classroom.actions.holding import held_class, hold_class
from classroom.models import Classroom, User
from gameplay.models import Assignment, ClassSettings, Game, Mode
from gameplay.reports.checks import is_replaced
from gameplay.reports.practice import practice_to_do
from gameplay.reports.standing import standings
from plumbing.locks import hold
from plumbing.refusals import Refusal

from .class_game.leading import end_class_game_of
from .games import resume_games, stop_games
from .pausing import students_games, unpause
from .series import take_turns

MOST_ASSIGNMENTS = 2000
PRACTICE_TURNS = 8
# The same assignment, asked for again this soon, is a double click.
DOUBLE_CLICK = timedelta(seconds=30)
EXTENSION = timedelta(days=7)


def assign(assignment: Assignment, students: Collection[User] = (), after: int = 0) -> Assignment:
    """Save a new assignment, for `students` unless it is for the whole class.

    After a double click, it returns the assignment that the first click saved. Only one with an ID
    above `after` is taken for that.
    """
    chosen = set() if assignment.whole_class else {student.pk for student in students}
    with transaction.atomic():
        # Holding the class makes a second click wait until it can see the first.
        classroom = held_class(assignment.classroom_id)
        if twin := _just_assigned(assignment, chosen, after):
            return twin
        check_room(classroom, 1)
        assignment.save()
        assignment.chosen_students.set(chosen)
    return assignment


def refuse_if_archived(classroom: Classroom) -> None:
    if classroom.archived_at:
        raise Refusal(gettext_noop("This class is archived. Bring it back in its settings."))


def check_room(classroom: Classroom, new_assignments: int) -> None:
    refuse_if_archived(classroom)
    if classroom.assignments.count() + new_assignments > MOST_ASSIGNMENTS:
        raise Refusal(
            gettext_noop("A class can have %(most)s sessions. Start a new class."),
            most=MOST_ASSIGNMENTS,
        )


def choose_students(assignments: Collection[Assignment], students: Collection[User]) -> None:
    """Make these the chosen students of each assignment, in place of any that it had."""
    choice = Assignment.chosen_students.through
    choice.objects.filter(assignment__in=assignments).delete()
    choice.objects.bulk_create(
        choice(assignment_id=assignment.pk, user_id=student_id)
        for assignment in assignments
        for student_id in {student.pk for student in students}
    )


def _just_assigned(wanted: Assignment, chosen: set[int], after: int) -> Assignment | None:
    alike = wanted.classroom.assignments.filter(
        pk__gt=after,
        created_at__gte=timezone.now() - DOUBLE_CLICK,
        opens_at__range=(wanted.opens_at - DOUBLE_CLICK, wanted.opens_at + DOUBLE_CLICK),
        title=wanted.title,
        whole_class=wanted.whole_class,
        same_dice=wanted.same_dice,
        due_at=wanted.due_at,
        closed_at=None,
        series=None,
        group=wanted.group,
        **wanted.options(),
    )
    for twin in alike.prefetch_related("chosen_students"):
        if {student.pk for student in twin.chosen_students.all()} == chosen:
            return twin
    return None


def assign_practice(classroom: Classroom, skill: str, students: Iterable[User]) -> Assignment:
    """Assign practice to those of these students who don't have it yet. Raises `Refusal`.

    `skill` is a `Focus` as text. It has the rules and dice of the class.
    """
    members = list(classroom.students().filter(pk__in=[student.pk for student in students]))
    if not members:
        raise Refusal(gettext_noop("None of those students is in this class any more."))
    settings = ClassSettings.of(classroom)
    practice = Assignment(
        classroom=classroom,
        whole_class=False,
        mode=Mode.PRACTICE,
        skill=skill,
        rules=settings.rules,
        dice=settings.dice,
        rounds=PRACTICE_TURNS,
    )
    with transaction.atomic():
        held_class(classroom.pk)
        to_do = practice_to_do(classroom, skill, members)
        if without := [student for student in members if student not in to_do]:
            earlier = classroom.assignments.aggregate(last=Max("pk", default=0))["last"]
            return assign(practice, without, after=earlier)
    latest = max(to_do.values(), key=lambda assignment: assignment.pk)
    if timezone.now() - latest.created_at < DOUBLE_CLICK:
        return latest
    raise Refusal(gettext_noop("They already have this practice to do, so nothing was assigned."))


def assign_again(earlier: Assignment) -> Assignment:
    """Give the same students the same work, open from now, with new dice and no due time."""
    again = Assignment(classroom=earlier.classroom, **earlier.choices())
    students = earlier.group.students() if earlier.group else earlier.students()
    return assign(again, list(students), after=earlier.pk)


@transaction.atomic
def edit(assignment: Assignment, students: Collection[User]) -> None:
    """Save the changes made to `assignment`. They reach only the games that start from now on.

    An opening time that is moved into the future stops the games under way, as closing does.
    A session that is over is refused, because its times, length and students decide its report.
    """
    classroom = held_class(assignment.classroom_id)
    refuse_if_archived(classroom)
    if classroom.assignments.get(pk=assignment.pk).is_over:
        raise Refusal(gettext_noop("This session has closed. Reopen it first, to change it."))
    assignment.save(update_fields=["opens_at", "due_at", *assignment.choices()])
    _take_its_turn(assignment)
    assignment.chosen_students.set([] if assignment.whole_class else students)
    _follow_its_group(assignment)
    if not assignment.is_open:
        stop_games(assignment.games.all())


def rename(assignment: Assignment, title: str) -> None:
    assignment.title = title
    assignment.save(update_fields=["title"])


def _follow_its_group(assignment: Assignment) -> None:
    """Give a group's session to those who are in the group now, unless it is closed."""
    if assignment.group and not assignment.is_closed:
        assignment.chosen_students.set(assignment.group.members.all())


def _take_its_turn(assignment: Assignment) -> None:
    if assignment.series_id:
        take_turns(assignment.series_id)
        assignment.refresh_from_db(fields=["gives_way_at"])


@transaction.atomic
def close(assignment: Assignment) -> None:
    hold_class(assignment.classroom_id)
    assignment.closed_at = assignment.closed_at or timezone.now()
    assignment.save(update_fields=["closed_at"])
    _take_its_turn(assignment)
    stop_games(assignment.games.all())


@transaction.atomic
def reopen(assignment: Assignment) -> None:
    """Open a closed assignment again. Students who were stopped go on with the same dice.

    Versus tables must be seated afresh. A group's session goes to the group as it is now.
    """
    refuse_if_archived(held_class(assignment.classroom_id))
    if assignment.format.gives_a_mark and is_replaced(assignment):
        raise Refusal(
            gettext_noop(
                "The class has had this check again since, so this one stays closed. "
                "Children can sit the newer one."
            )
        )
    if assignment.is_closed:
        assignment.reopened_at = timezone.now()
    assignment.closed_at = assignment.archived_at = assignment.gives_way_at = None
    assignment.save(update_fields=["closed_at", "archived_at", "gives_way_at", "reopened_at"])
    _take_its_turn(assignment)
    _follow_its_group(assignment)
    if assignment.is_open and not assignment.format.has_opponents:
        students = list(assignment.classroom.students().values_list("pk", flat=True))
        everyone = standings([assignment], students)[assignment.pk].values()
        resume_games(assignment, everyone)


def a_week_on(due: datetime, classroom: Classroom) -> datetime:
    """Move a due time on by whole weeks until it is in the future, keeping its time of day."""
    # Adding to a local time moves the date and keeps the hour, across a clock change too.
    later = due.astimezone(classroom.zone) + EXTENSION
    while later <= timezone.now():
        later += EXTENSION
    return later


@transaction.atomic
def extend(assignment: Assignment) -> None:
    hold_class(assignment.classroom_id)
    if assignment.due_at:
        assignment.due_at = a_week_on(assignment.due_at, assignment.classroom)
        assignment.save(update_fields=["due_at"])
    reopen(assignment)


@transaction.atomic
def archive(assignment: Assignment) -> None:
    """Close an assignment, and hide it from the lists. Its work stays in the figures."""
    close(assignment)
    assignment.archived_at = assignment.archived_at or timezone.now()
    assignment.save(update_fields=["archived_at"])


def unarchive(assignment: Assignment) -> None:
    assignment.archived_at = None
    assignment.save(update_fields=["archived_at"])


def end_lesson(classroom: Classroom, assignments: Iterable[Assignment], free_play: bool) -> None:
    """End any class game, close these assignments, perhaps stop free play, and lift any pause."""
    end_class_game_of(classroom)
    with transaction.atomic():
        hold_class(classroom.pk)
        hold(classroom.assignments.filter(closed_at=None))
        hold(classroom.games.filter(status__in=Game.UNDER_WAY))
        for assignment in assignments:
            close(assignment)
        if free_play:
            stop_games(students_games(classroom).filter(assignment=None))
        unpause(classroom)
