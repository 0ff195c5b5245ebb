"""All that is held on a student, as plain data for a download."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.db.models import F, Model, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.models import Card, Classroom, Ending, User
from classroom.models.places import NOT_LEFT
from classroom.models.supports import SUPPORTS
from gameplay.models import (
    Assignment,
    Attempt,
    ClassGameAnswer,
    FirstAnswer,
    Game,
    Hint,
    Roll,
    ScoreCheck,
    Seat,
    Sitting,
    TrailMove,
    Turn,
    Visit,
    VisitItem,
)

from .children import children_of
from .facts import Shown, shown_for
from .school_days import today_in

Data = dict[str, Any]

# What apps that build on this one hold on a student, by its name in the download.
OTHER_PARTS: dict[str, Callable[[User, Classroom | None], Any]] = {}

ACCOUNT = [
    "first_name",
    "last_name",
    "display_name",
    "chosen_character",
    "dice_colour",
]
SIGN_IN = [
    "username",
    "date_joined",
    "last_login",
    "signed_in_until",
    "at_a_table",
    "changed_page_at",
]
# The seed is left out, as it would give away dice that classmates have still to roll.
GAME = ["id", "title", "mode", "skill", "rules", "dice", "rounds", "limit", "status", "created_at"]


def student_data(student: User, only_in: Classroom | None = None) -> Data:
    """Return all that is stored about a student.

    No other child is ever named. With `only_in`, it returns only what that class may know.
    """

    def within(path: str) -> Q:
        return Q((path, only_in)) if only_in else Q()

    stays = student.places.filter(within("classroom"))
    chosen = Assignment.objects.filter(within("classroom"), chosen_students=student).order_by("pk")
    data: Data = {
        "made_at": timezone.now(),
        "covers": _("One class: %(name)s") % {"name": only_in} if only_in else _("All classes"),
        "account": {name: getattr(student, name) for name in ACCOUNT},
        "classes": _rows(stays.not_left(), class_name=F("classroom__name")),
        "chosen_for_assignments": [
            {"title": str(assignment), "class_name": assignment.classroom.name}
            for assignment in chosen.select_related("classroom")
        ],
        "groups": _rows(
            student.saved_groups.filter(within("classroom")), class_name=F("classroom__name")
        ),
        "left_the_school": _rows(stays.filter(ending=Ending.LEFT_SCHOOL)),
        "classes_left": _rows(stays.exclude(ending__in=NOT_LEFT), class_name=F("classroom__name")),
    }
    if not only_in:
        data["account"] |= {name: getattr(student, name) for name in [*SUPPORTS, *SIGN_IN]}
        data["account"]["home_class"] = str(student.home_class or "")
        data["sign_in_card"] = _card(student)
        data["earlier_stars"] = _rows(student.earlier_stars.all())
    data["moved_on_the_trail"] = _rows(TrailMove.objects.filter(student=student))
    places = student.class_game_places.filter(within("class_game__classroom"))
    sent = _grouped(ClassGameAnswer.objects.filter(player__in=places), "player")
    data["recent_class_games"] = [place | {"answers": sent[place["id"]]} for place in _rows(places)]
    [child] = children_of([student], today_in(student.home_class))
    shown = {str(fact): shown_for(child, fact) for fact in child.estimates}
    data["facts"] = {fact: it.value for fact, it in shown.items() if it is not Shown.NOT_MET}
    data |= {name: part(student, only_in) for name, part in OTHER_PARTS.items()}
    return data | {"games": _games(student.seats.filter(within("game__classroom")))}


def _card(student: User) -> Data | None:
    card = Card.objects.filter(student=student).values("wrong_tries", "locked_until").first()
    note = _("Its pictures, password and QR code are left out. Print the card to see them.")
    return card and {**card, "note": note}


def _games(seats: QuerySet[Seat]) -> list[Data]:
    turns = Turn.objects.filter(seat__in=seats)
    in_turns = {
        "rolls": _grouped(Roll.objects.filter(turn__in=turns), "turn"),
        "attempts": _grouped(Attempt.objects.filter(turn__in=turns), "turn"),
        "hints": _grouped(Hint.objects.filter(turn__in=turns), "turn"),
    }
    turns_by_seat = _grouped(turns, "seat")
    for played in turns_by_seat.values():
        for turn in played:
            turn |= {name: rows[turn["id"]] for name, rows in in_turns.items()}
    checks = _grouped(ScoreCheck.objects.filter(seat__in=seats), "seat")
    answers = _grouped(FirstAnswer.objects.filter(seat__in=seats), "seat")
    sittings = _grouped(Sitting.objects.filter(seat__in=seats), "seat")
    visits = _grouped(Visit.objects.filter(seat__in=seats), "seat")
    items = _grouped(VisitItem.objects.filter(visit__seat__in=seats), "visit")
    games = Game.objects.filter(pk__in=seats.values("game"))
    by_id = {game["id"]: game for game in games.values(*GAME, class_name=F("classroom__name"))}
    return [
        {
            **by_id[game_id],
            "seat": seat,
            "turns": turns_by_seat[seat["id"]],
            "score_checks": checks[seat["id"]],
            "first_answers": answers[seat["id"]],
            "check": sittings[seat["id"]],
            "trail": [visit | {"items": items[seat["id"]]} for visit in visits[seat["id"]]],
        }
        for game_id, in_game in _grouped(seats, "game").items()
        for seat in in_game
    ]


def _rows(rows: QuerySet[Any], **more: Any) -> list[Data]:
    """Return every column except foreign keys, so that a column added later is never forgotten."""
    model: type[Model] = rows.model
    columns = [field.name for field in model._meta.concrete_fields if not field.is_relation]
    return list(rows.order_by("pk").values(*columns, **more))


def _grouped(rows: QuerySet[Any], link: str) -> dict[int, list[Data]]:
    groups = defaultdict(list)
    for row in _rows(rows, owner=F(link)):
        groups[row.pop("owner")].append(row)
    return groups
