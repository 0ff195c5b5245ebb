"""A visit to the Trail: a match against a robot, with quick facts in its warm-ups."""

from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from gameplay.actions import dealing, trail
from gameplay.actions.trail_items import ITEM_KINDS, ItemInPlay
from gameplay.actions.trail_items.kind import answer_this_first
from gameplay.engine.rules import ROLLS_IN_A_TURN
from gameplay.engine.table import Setup
from gameplay.engine.trail import OwnTurn
from gameplay.engine.trail.stop_dice import STOP_DICE
from gameplay.models import Game, Seat, Visit
from gameplay.models.formats import Mode
from gameplay.models.running import Deal, Panel, RunningFormat, way_to_play
from gameplay.models.state import GameState
from gameplay.player.match import Match
from gameplay.player.puzzle_visits import is_for_puzzles, puzzles_result
from gameplay.player.trail import VisitSoFar
from gameplay.player.visit_result import visit_result
from gameplay.trail_names import match_name


@way_to_play
class Trail(RunningFormat):
    mode = Mode.TRAIL
    place = 4
    name = pgettext_lazy("way to play", "Trail")
    marks_each_hand = True
    gives_stars_for_each_hand = True
    can_be_assigned = False
    has_its_own_way_in = True
    next_turn_button = gettext_lazy("Next")
    head = "gameplay/trail/_head.html"

    def title(self, skill: str) -> str:
        return gettext("The Trail")

    def heading(self, game: Game) -> str:
        return match_name(VisitSoFar.of(game).visit) or str(game)

    def opponents_picture(self, game: Game) -> str:
        return VisitSoFar.of(game).robot.picture

    def setup_on(self, dice: str, usual: Setup) -> Setup:
        """Give a match the printed game's three rolls, and have the child call a die."""
        if it := STOP_DICE.get(dice):
            return replace(usual, rules=it.rules, rolls=ROLLS_IN_A_TURN, dice_to_call=it.dice)
        return usual

    def lays_the_signs(self, dice: str) -> bool:
        return dice in STOP_DICE and STOP_DICE[dice].has_its_signs_laid

    def deal(self, game: Game, seat: Seat, roll_number: int) -> Deal:
        asked = VisitSoFar.of(game).asked
        if asked is None or asked.kind != OwnTurn.kind:
            raise answer_this_first()
        return Deal(dealing.throw(game, seat, roll_number))

    def between_turns(self, state: GameState) -> Panel | None:
        at = ItemInPlay(state, VisitSoFar.at(state))
        return ITEM_KINDS[at.row.kind].panel(at) if at.so_far.latest else None

    def play_between_turns(self, state: GameState, posted: Mapping[str, str]) -> bool:
        return trail.play_item(state, posted)

    def side_panel(self, state: GameState) -> Panel | None:
        so_far = VisitSoFar.at(state)
        if state.game.dice in STOP_DICE:
            return Panel("gameplay/trail/_scoreboard.html", Match.of(so_far, state.current_seat))
        return Panel("gameplay/trail/_progress.html", so_far.progress(state.game))

    def ending(self, game: Game) -> Panel | None:
        visit = Visit.objects.select_related("seat__player").get(seat__game=game)
        if is_for_puzzles(visit):
            return Panel("gameplay/puzzles/_ending.html", puzzles_result(visit, game))
        return Panel("gameplay/trail/_ending.html", visit_result(game))
