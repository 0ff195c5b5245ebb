"""A visit to the Trail: quick facts, and hands that are made for the same facts."""

from collections.abc import Mapping

from django.utils.translation import gettext, gettext_lazy, gettext_noop, pgettext_lazy

from gameplay.actions import trail
from gameplay.actions.answers import read_time_taken
from gameplay.engine.typed import read_answer
from gameplay.models import Game, Seat
from gameplay.models.formats import Mode
from gameplay.models.running import Deal, Panel, RunningFormat, way_to_play
from gameplay.models.state import GameState
from gameplay.player.trail import VisitSoFar
from gameplay.player.visit_result import visit_result
from plumbing.refusals import Refusal


@way_to_play
class Trail(RunningFormat):
    mode = Mode.TRAIL
    place = 4
    name = pgettext_lazy("way to play", "Trail")
    deals_chosen_hands = True
    can_be_assigned = False
    has_its_own_way_in = True
    next_turn_button = gettext_lazy("Next")
    head = "gameplay/trail/_head.html"

    def title(self, skill: str) -> str:
        return gettext("The Trail")

    def deal(self, game: Game, seat: Seat, roll_number: int) -> Deal:
        asked = VisitSoFar.of(game).asked
        if asked is None or asked.is_quick_fact:
            raise Refusal(gettext_noop("Answer this one first."))
        return Deal(asked.hand)

    def between_turns(self, state: GameState) -> Panel | None:
        so_far = VisitSoFar.of(state.game)
        if not so_far.items or not so_far.items[-1].is_quick_fact:
            return None
        if so_far.asked:
            return Panel("gameplay/trail/_quick_fact.html", so_far.quick_fact)
        return Panel("gameplay/trail/_missed.html", so_far.quick_fact)

    def play_between_turns(self, state: GameState, posted: Mapping[str, str]) -> bool:
        match posted.get("move"):
            case "roll":
                trail.go_on(state)
            case "answer":
                typed = read_answer(posted.get("value", ""))
                trail.answer_quick_fact(state, typed, read_time_taken(posted.get("took_ms", "")))
            case _:
                return False
        return True

    def side_panel(self, game: Game) -> Panel | None:
        return Panel("gameplay/trail/_progress.html", VisitSoFar.of(game).progress(game))

    def ending(self, game: Game) -> Panel | None:
        return Panel("gameplay/trail/_ending.html", visit_result(game))
