"""The columns and rows of the two exports. A cell with no evidence is None, and never zero."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from classroom.models import User
from gameplay.engine.faces import Sign
from gameplay.engine.practice import SKILL_OF_SIGN
from gameplay.models import Assignment
from gameplay.models.formats import mode_choices
from gameplay.models.turns import finished
from gameplay.names import OUTCOME_NAMES, RULE_NAMES, SKILL_NAMES, SLIP_NAMES
from gameplay.trail_names import stop_name
from plumbing.spreadsheets import Cell, Column

from .accuracy import answers_by_student
from .children import Child, children_of
from .figures import Figures, Share
from .grid import Row, grid_of, listed_students
from .school_days import today_in
from .scope import Scope


@dataclass(frozen=True)
class Who:
    # None stands for all those who have left the class.
    student: User | None
    roster_id: str = ""


@dataclass(frozen=True)
class AttemptColumn:
    heading: str
    # What is read from the attempt, and how it is written.
    field: str
    written: Callable[[Any], Cell] = lambda value: value


def who_columns() -> list[Column[Who]]:
    """Return the columns that every export starts with."""
    return [
        Column(_("Student"), lambda who: str(who.student or _("Students who have left"))),
        Column(_("Given name"), lambda who: who.student.first_name if who.student else None),
        Column(_("Family name"), lambda who: who.student.last_name if who.student else None),
        Column(_("Student ID"), lambda who: who.roster_id),
    ]


def summary_rows(scope: Scope) -> Iterator[list[Cell]]:
    """Yield the headings, and then a row for each student."""
    grid, who = grid_of(scope), who_columns()
    students = [row.student for row in grid.rows]
    columns = _summary_columns(scope) + _class_page_columns(scope, students)
    yield [*(column.heading for column in who), *(column.heading for column in columns)]
    for row in [*grid.rows, *filter(None, [grid.departed])]:
        named = [column.cell(Who(row.student, row.roster_id)) for column in who]
        yield named + [column.cell(row) for column in columns]


def _summary_columns(scope: Scope) -> list[Column[Row]]:
    progress: list[Column[Row]] = [
        Column(_("Progress"), _progress),
        Column(pgettext("work", "Late"), _late),
    ]
    return [
        *(progress if scope.assignment else []),
        _figure(_("Turns finished"), lambda figures: figures.finished_turns),
        *_share(_("Accuracy"), lambda figures: figures.accuracy),
        _figure(_("Turns kept out by hints"), lambda figures: figures.kept_out),
        *(column for sign in SKILL_OF_SIGN for column in _accuracy_with(sign)),
        *_share(_("Best found"), lambda figures: figures.best_found),
        _figure(_("Points above best"), lambda figures: figures.points_above_best.value),
        *_share(_("Hint use"), lambda figures: figures.hint_use),
        _figure(_("Highest hint level"), lambda figures: figures.highest_hint),
        _figure(_("Turns with the roll coach"), lambda figures: figures.coached_turns),
        _figure(
            _("Roll choices: points given away a turn"), lambda figures: figures.roll_choices.value
        ),
        _figure(_("Roll choices: turns"), lambda figures: figures.roll_choices.turns or None),
        *_share(_("Score checks"), lambda figures: figures.score_checks),
        Column(_("Look at"), lambda row: "; ".join(flag.words for flag in row.flags)),
    ]


def _class_page_columns(scope: Scope, students: list[Any]) -> list[Column[Row]]:
    """Accuracy over every kind of answer, and what each child knows today.

    What they know is left blank in a report on a session or on days that are over.
    """
    # Counted apart, as those who have left are not followed into their new class.
    answers = answers_by_student(scope, [one for one in students if not one.has_left])
    answers |= answers_by_student(scope, [one for one in students if one.has_left])
    is_current = not (scope.assignment or scope.has_ended)
    here = [student for student in students if is_current and not student.has_left]
    children = {it.student: it for it in children_of(here, today_in(scope.classroom))}

    def of_child(heading: str, cell: Callable[[Child], Cell]) -> Column[Row]:
        def if_played(row: Row) -> Cell:
            child = children.get(row.student) if row.student else None
            return cell(child) if child and child.last_played else None

        return Column(heading, if_played)

    return [
        *_parts(_("All answers"), lambda row: answers[row.student.pk] if row.student else Share()),
        of_child(_("Working on"), lambda child: stop_name(child.stop) if child.stop else None),
        of_child(_("Facts known"), lambda child: child.counts.known),
        of_child(_("Facts by heart"), lambda it: it.counts.by_heart if it.is_timed else None),
        of_child(_("Facts gained in four weeks"), lambda child: len(child.learnt_lately)),
        of_child(_("Needs"), lambda child: "; ".join(flag.words for flag in child.flags)),
    ]


def _progress(row: Row) -> Cell:
    if row.standing is None:
        return None
    return str(row.standing.stage.label)


def _late(row: Row) -> Cell:
    return yes_or_no(row.standing.late) if row.standing and row.standing.started else None


def _figure(heading: str, figure: Callable[[Figures], Cell]) -> Column[Row]:
    """Make a column for a figure. It is blank for a student who has played no turn."""
    return Column(heading, lambda row: figure(row.figures) if row.figures.played_turns else None)


def _accuracy_with(sign: Sign) -> list[Column[Row]]:
    skill = SKILL_OF_SIGN[sign]
    return _share(str(SKILL_NAMES[skill]), lambda figures: figures.accuracy_in(skill))


def _share(name: str, share: Callable[[Figures], Share]) -> list[Column[Row]]:
    return _parts(name, lambda row: share(row.figures))


def _parts(name: str, share: Callable[[Row], Share]) -> list[Column[Row]]:
    """Make three columns for a share, as a spreadsheet would read 7/9 as a date."""

    def part(heading: str, number: Callable[[Share], Cell]) -> Column[Row]:
        def cell(row: Row) -> Cell:
            return number(share(row)) if share(row) else None

        return Column(heading % {"figure": name}, cell)

    return [
        part(_("%(figure)s: count"), lambda share: share.count),
        part(_("%(figure)s: out of"), lambda share: share.of),
        part(_("%(figure)s: percent"), lambda share: share.percent),
    ]


def attempt_rows(scope: Scope) -> Iterator[list[Cell]]:
    """Yield the headings, every attempt in order of time, and a row for each student with none."""
    who, columns = who_columns(), _attempt_columns(scope)
    names = {
        student.pk: [column.cell(Who(student, student.roster_id)) for column in who]
        for student in listed_students(scope)
    }
    # Children who have left are not named, as on the report's page.
    has_left = [column.cell(Who(None)) for column in who]
    with_no_attempt = dict(names)
    yield [*(column.heading for column in who), *(column.heading for column in columns)]
    attempts = scope.attempts().annotate(turn_is_finished=finished("turn__"))
    attempts = attempts.order_by("created_at", "pk")
    fields = [column.field for column in columns]
    for student, *values in attempts.values_list("turn__student", *fields).iterator():
        with_no_attempt.pop(student, None)
        cells = [column.written(value) for column, value in zip(columns, values, strict=True)]
        yield names.get(student, has_left) + cells
    for named in with_no_attempt.values():
        yield [*named, *[None] * len(columns)]


def _attempt_columns(scope: Scope) -> list[AttemptColumn]:
    # Translated once, not once for every row.
    names = {**OUTCOME_NAMES, **SLIP_NAMES, **RULE_NAMES, **dict(mode_choices())}
    in_words = {key: str(name) for key, name in names.items()}.get
    in_scope = Assignment.objects.filter(pk__in=scope.turns().values("assignment"))
    titles = {assignment.pk: str(assignment) for assignment in in_scope.select_related("classroom")}
    truth = {True: yes_or_no(True), False: yes_or_no(False)}

    def on_the_clock(moment: datetime) -> datetime:
        return moment.astimezone(scope.zone).replace(tzinfo=None, microsecond=0)

    return [
        AttemptColumn(pgettext("when", "Time"), "created_at", on_the_clock),
        AttemptColumn(_("Assignment"), "turn__assignment", titles.get),
        AttemptColumn(_("Mode"), "turn__mode", in_words),
        AttemptColumn(_("Rule set"), "turn__game__rules", in_words),
        AttemptColumn(_("Game"), "turn__game"),
        AttemptColumn(pgettext("noun", "Turn"), "turn__number"),
        AttemptColumn(_("Dice"), "faces", lambda faces: f"[{faces}]"),
        AttemptColumn(_("Equation"), "equation"),
        AttemptColumn(_("Typed value"), "typed_value", _typed),
        AttemptColumn(_("Typed total"), "typed_total", _typed),
        AttemptColumn(_("Outcome"), "outcome", in_words),
        AttemptColumn(_("Looks like"), "slip", in_words),
        AttemptColumn(_("Step missed"), "missed_step"),
        AttemptColumn(_("Highest hint before"), "hint_level"),
        AttemptColumn(_("Counts for accuracy"), "decides_accuracy", truth.get),
        AttemptColumn(_("Turn finished"), "turn_is_finished", truth.get),
        AttemptColumn(_("Turn points"), "turn__points"),
        AttemptColumn(_("Best points"), "turn__best_points"),
        AttemptColumn(_("Best equation"), "turn__best_equation"),
    ]


def _typed(text: str) -> Cell:
    """A whole number as a number, if a spreadsheet can hold it exactly. A fraction stays text."""
    digits = text.removeprefix("−")
    return int(text.replace("−", "-")) if digits.isdecimal() and len(digits) < 15 else text


def yes_or_no(truth: bool) -> str:
    return _("yes") if truth else _("no")
