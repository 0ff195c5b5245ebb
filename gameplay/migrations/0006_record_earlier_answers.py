"""Fill the record of answers from the attempts, score checks and Trail items of earlier play."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from fractions import Fraction
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations

from gameplay.engine import Equation, Hand, first_answers
from gameplay.engine.judging import Answer
from gameplay.engine.rules import RULE_SETS
from gameplay.engine.typed import write_number

# When it was given, the ID of its seat, and the rest of its row.
Found = tuple[datetime, int, dict[str, Any]]


def record_earlier_answers(apps: Any, schema_editor: Any) -> None:
    """One player at a time, which bounds the memory and keeps each child's rows in order."""

    def rows(model: str) -> Any:
        return apps.get_model("gameplay", model).objects.using(schema_editor.connection.alias)

    people = rows("Seat").exclude(kind="computer")
    for player in list(people.order_by("player").values_list("player", flat=True).distinct()):
        theirs = people.filter(player=player)
        seats = {seat.pk: seat for seat in theirs.select_related("game__classroom")}
        items = list(rows("VisitItem").filter(visit__in=theirs.values("pk")).order_by("pk"))
        attempts = rows("Attempt").filter(turn__seat__in=theirs).exclude(equation="")
        checks = rows("ScoreCheck").filter(seat__in=theirs, number=1).exclude(turn__equation="")
        found = [
            *_in_attempts(attempts.select_related("turn").order_by("pk"), seats, items),
            *_in_score_checks(checks.select_related("turn").order_by("pk"), seats),
            *_in_items(items),
        ]
        found.sort(key=lambda each: each[0])
        answers = rows("FirstAnswer")
        answers.bulk_create(
            (answers.model(**_whose(seats[seat], at), **fields) for at, seat, fields in found),
            batch_size=500,
        )


def _whose(seat: Any, at: datetime) -> dict[str, Any]:
    classroom = seat.game.classroom
    return {
        "seat_id": seat.pk,
        "student_id": seat.player_id if seat.kind == "student" else None,
        "classroom_id": seat.game.classroom_id,
        "counted": seat.counted,
        "day": at.astimezone(ZoneInfo(classroom.time_zone if classroom else "UTC")).date(),
    }


def _in_attempts(attempts: Any, seats: dict[int, Any], items: list[Any]) -> Iterator[Found]:
    # Only the Trail stored whether a hand's dice had dots.
    had_dots = {(item.visit_id, item.faces) for item in items if item.supported}
    earlier: dict[int, list[Answer]] = defaultdict(list)
    for attempt in attempts:
        seat = seats[attempt.turn.seat_id]
        rules = RULE_SETS[seat.game.rules]
        answer = Answer(
            Equation.parse(attempt.equation, rules),
            _number(attempt.typed_value),
            first=_number(attempt.typed_first) if attempt.typed_first else None,
        )
        asked = "class_game" if seat.game.mode == "class" else "hand"
        for given in first_answers.in_an_equation(answer, earlier[attempt.turn_id], rules):
            if attempt.hint_level:
                help = "hint"
            elif given.is_second_try:
                help = "second_try"
            elif (seat.pk, attempt.faces) in had_dots and given.can_be_counted:
                help = "support"
            else:
                help = ""
            yield attempt.created_at, seat.pk, _fields(given, asked) | {"help": help}
        earlier[attempt.turn_id].append(answer)


def _in_score_checks(checks: Any, seats: dict[int, Any]) -> Iterator[Found]:
    for check in checks:
        equation = Equation.parse(check.turn.equation, RULE_SETS[seats[check.seat_id].game.rules])
        left_over = Hand.parse(check.turn.faces).left_over(equation.faces)
        typed = _number(check.typed_points)
        for given in first_answers.in_a_score_check(equation, left_over, typed):
            yield check.created_at, check.seat_id, _fields(given, "score_check")


def _in_items(items: list[Any]) -> Iterator[Found]:
    for item in items:
        if item.answered_at is None:
            continue
        if not item.dealt_for:
            fields = {
                "asked": "quick_fact",
                "step": item.faces,
                "typed": item.typed_value,
                "right": bool(item.right),
                "help": "support" if item.supported else "hint" if item.helped else "",
                "took_ms": item.took_ms,
            }
            yield item.answered_at, item.visit_id, fields
        elif first_answers.is_tricky(Hand.parse(item.faces)):
            fields = {"asked": "hand", "skill": "tricky", "right": bool(item.found_best)}
            yield item.answered_at, item.visit_id, fields | {"help": "hint" if item.helped else ""}


def _fields(given: first_answers.StepAnswer, asked: str) -> dict[str, Any]:
    return {
        "asked": asked,
        "step": "; ".join(map(str, given.steps)),
        "skill": given.skill or "",
        "typed": "" if given.typed is None else write_number(given.typed),
        "right": given.right,
    }


def _number(text: str) -> Fraction:
    return Fraction(text.replace("−", "-"))


class Migration(migrations.Migration):
    dependencies = [("gameplay", "0005_first_answers")]

    operations = [migrations.RunPython(record_earlier_answers, migrations.RunPython.noop)]
