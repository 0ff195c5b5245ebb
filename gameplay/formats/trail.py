"""A visit to the Trail: quick facts, and hands that are made for the same facts."""

from collections.abc import Mapping

from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from gameplay.actions import trail
from gameplay.actions.trail_items import ITEM_KINDS, ItemInPlay
from gameplay.actions.trail_items.kind import answer_this_first
from gameplay.models import Game, Seat, Visit
from gameplay.models.formats import Mode
from gameplay.models.running import Deal, Panel, RunningFormat, way_to_play
from gameplay.models.state import GameState
from gameplay.player.puzzle_visits import is_for_puzzles, puzzles_result
from gameplay.player.trail import VisitSoFar
from gameplay.player.visit_result import visit_result


@way_to_play
class Trail(RunningFormat):
    mode = Mode.TRAIL
    place = 4
    name = pgettext_lazy("way to play", "Trail")
    deals_chosen_hands = True
    gives_stars_for_each_hand = True
    can_be_assigned = False
    has_its_own_way_in = True
    next_turn_button = gettext_lazy("Next")
    head = "gameplay/trail/_head.html"

    def title(self, skill: str) -> str:
        return gettext("The Trail")

    def deal(self, game: Game, seat: Seat, roll_number: int) -> Deal:
        asked = VisitSoFar.of(game).asked
        if asked is None:
            raise answer_this_first()
        return Deal(ITEM_KINDS[asked.kind].deal(asked))

    def between_turns(self, state: GameState) -> Panel | None:
        at = ItemInPlay(state, VisitSoFar.of(state.game))
        return ITEM_KINDS[at.row.kind].panel(at) if at.so_far.items else None

    def play_between_turns(self, state: GameState, posted: Mapping[str, str]) -> bool:
        return trail.play_item(state, posted)

    def side_panel(self, game: Game) -> Panel | None:
        return Panel("gameplay/trail/_progress.html", VisitSoFar.of(game).progress(game))

    def ending(self, game: Game) -> Panel | None:
        visit = Visit.objects.select_related("seat__player").get(seat__game=game)
        if is_for_puzzles(visit):
            return Panel("gameplay/puzzles/_ending.html", puzzles_result(visit, game))
        return Panel("gameplay/trail/_ending.html", visit_result(game))
