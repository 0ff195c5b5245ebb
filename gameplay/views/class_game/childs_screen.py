"""What one child sees of a class game. It holds no verdict before the reveal."""

from dataclasses import dataclass, field
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from gameplay.engine.dice import Hand
from gameplay.engine.judging import Answer, Outcome, judge
from gameplay.engine.rules import Rules
from gameplay.engine.scoring import Play, score
from gameplay.engine.solver import best_play
from gameplay.engine.table import Player, Setup, Table, TurnState
from gameplay.models import ClassGame, ClassGameAnswer, ClassGamePlayer, Seat
from gameplay.player.stars import Earned, earned_at
from gameplay.views.access import signed_in_user
from gameplay.views.following import way_back
from gameplay.views.table.messages import Message, what_went_wrong, why_it_does_not_count
from gameplay.views.table.phases import Felt, Paused, Rolls
from gameplay.views.table.pictures import WorkedStep, worked
from gameplay.views.table.screen import Screen, Sync
from gameplay.views.table.turn import TurnView, turn_view
from plumbing.prepared import Blank, Prepared

# How often the page asks where its polls can't be held.
POLL_MS = 2000

_ANSWERS = Prepared(ClassGameAnswer.objects.filter(player=Blank("player")))


class _Ours(Felt):
    @property
    def template(self) -> str:
        return f"gameplay/class_game/_{self.phase}.html"


@dataclass(frozen=True)
class Gathering(_Ours):
    phase = "gathering"


@dataclass(frozen=True)
class Removed(_Ours):
    phase = "removed"


@dataclass(frozen=True)
class Answering(_Ours):
    phase = "playing"
    turn: TurnView
    sent: str
    # Whether a hand leads them. It does for the first answer of a guest, or of a non-reader.
    guided: bool
    message: Message | None = field(repr=False)
    rolls = Rolls()


@dataclass(frozen=True)
class Result:
    heading: str
    text: str
    steps: list[WorkedStep]
    sound: str = ""


@dataclass(frozen=True)
class Revealed(_Ours):
    phase = "revealed"
    # Both are None for a child whose answer never came.
    sent: ClassGameAnswer | None
    result: Result | None
    # None until the teacher shows the best play.
    best: Play | None
    message: Message | None = field(repr=False)


@dataclass(frozen=True)
class Ended(_Ours):
    phase = "ended"
    stars: int
    way_back: str
    message: Message | None = field(repr=False)
    # Empty for a guest, who has no home to take stars to.
    earned: list[Earned]


def stamp(game: ClassGame) -> str:
    return f"{game.version}.{game.is_paused:d}"


def childs_context(
    request: HttpRequest, player: ClassGamePlayer, message: Message | None = None
) -> dict[str, Any]:
    game = player.class_game
    answers = {each.hand_number: each for each in _ANSWERS.all(player=player.pk)}
    screen = Screen(
        _felt(request, player, answers, message),
        turn_id=f"class.{player.pk}.{game.hand_number}",
        sync=Sync(game.version, player.pk, stamp(game), POLL_MS),
    )
    so_far = [(number, answers.get(number)) for number in range(1, game.hands_revealed + 1)]
    return {"game": game, "player": player, "screen": screen, "so_far": so_far}


def _felt(
    request: HttpRequest,
    player: ClassGamePlayer,
    answers: dict[int, ClassGameAnswer],
    message: Message | None,
) -> Felt:
    game, rules = player.class_game, player.class_game.rule_set
    if player.removed:
        return Removed()
    if game.is_over:
        stars = sum(each.stars or 0 for each in answers.values())
        seats = Seat.objects.filter(game=player.record_id).select_related("player")
        earned = list(map(earned_at, seats)) if player.record_id else []
        return Ended(stars, "" if player.is_guest else way_back(request), message, earned)
    if game.stage == game.Stage.GATHERING:
        return Gathering()
    sent = answers.get(game.hand_number)
    answer = sent.read(rules) if sent else None
    if game.stage != game.Stage.ANSWERING:
        best = best_play(game.hand, rules) if game.stage == game.Stage.BEST_SHOWN else None
        return Revealed(sent, _result(game.hand, answer, rules) if answer else None, best, message)
    if game.is_paused:
        return Paused()
    setup = Setup(rules, rounds=1, rolls=1, hint_cap=0, coach=False)
    table = Table(setup, (Player(),), turn=TurnState(game.hand, last_answer=answer))
    turn = turn_view(table, asks_for_each_step=True)
    user = signed_in_user(request)
    needs_leading = player.is_guest or bool(user and user.reads_aloud)
    return Answering(turn, str(sent or ""), needs_leading and not answers, message)


def _result(hand: Hand, answer: Answer, rules: Rules) -> Result:
    equation, verdict = answer.equation, judge(hand, answer, rules)
    why_not = why_it_does_not_count(equation, rules)
    if equation.divides_by_zero and not rules.dividing_by_zero_gives_zero:
        return Result(_("Not this time."), _("You cannot divide by 0."), [])
    steps = worked(equation, () if why_not else hand.left_over(equation.faces))
    match verdict.outcome:
        case Outcome.RIGHT:
            points = score(hand, equation, rules).points
            heading = _("Right! You got down to %(points)s.") % {"points": points}
            return Result(heading, "", steps, "right")
        case Outcome.WRONG_TOTAL:
            text = _("The total adds both dice that are left over. A sign counts 2.")
            return Result(_("Your equation is right!"), text, steps)
        case Outcome.DOES_NOT_COUNT:
            return Result(_("Your arithmetic is right!"), why_not, steps)
    said = what_went_wrong(verdict.missed_step or equation.steps[0], verdict.diagnosis)
    return Result(_("Not this time."), f"{said} {why_not}", steps)
