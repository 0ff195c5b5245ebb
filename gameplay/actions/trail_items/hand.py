"""Five dice that were made for a topic, and are played on the table."""

from collections.abc import Mapping

from classroom.models import User
from gameplay.actions import moves
from gameplay.engine.dice import Hand
from gameplay.engine.trail import DealtHand
from gameplay.models import VisitItem
from gameplay.models.state import GameState

from .kind import ItemInPlay, ItemKind, Played, nothing_to_answer


class HandKind(ItemKind):
    name = DealtHand.kind

    def row_for(self, item: DealtHand, player: User | None) -> VisitItem:
        row = super().row_for(item, player)
        row.dealt_for, row.supported = str(item.dealt_for), bool(player and player.dice_pictures)
        return row

    def begin(self, game_state: GameState) -> None:
        moves.roll(game_state, game_state.current_seat)

    def deal(self, row: VisitItem) -> Hand:
        return row.hand

    def play(self, at: ItemInPlay, posted: Mapping[str, str]) -> Played | None:
        """Go on from the hand's result. A roll before it has been played is left to the table."""
        if posted.get("move") == "answer":
            raise nothing_to_answer()
        is_played = at.so_far.hands_dealt <= at.game_state.current_seat.turns_played
        if posted.get("move") != "roll" or not is_played:
            return None
        turn = at.game_state.played_turns[0]
        row = at.answered(not turn.wrong_answers if turn.accurate is None else turn.accurate)
        row.helped = bool(turn.highest_hint)
        return Played(row, at.answers.to_a_tricky_hand(turn), goes_on=True)
