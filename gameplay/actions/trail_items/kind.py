"""What a visit asks of each kind of item."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext_noop

from classroom.models import User
from gameplay.actions.answers import Answers
from gameplay.models import FirstAnswer, VisitItem
from gameplay.models.running import Panel
from gameplay.models.state import GameState
from gameplay.player.trail import VisitSoFar
from plumbing.refusals import Refusal


@dataclass(frozen=True)
class ItemInPlay:
    """A visit's latest item. It stays in play, answered or not, until the next one is chosen."""

    game_state: GameState
    so_far: VisitSoFar

    @property
    def row(self) -> VisitItem:
        assert self.so_far.latest is not None
        return self.so_far.latest

    @property
    def answers(self) -> Answers:
        return Answers(self.game_state.game, self.game_state.current_seat, self.so_far.today)

    def changed(self, **state: object) -> VisitItem:
        """Return an unsaved copy of the row, with these keys of its own state replaced."""
        row = copy(self.row)
        row.state = {**row.state, **state}
        return row

    def answered(self, right: bool, **state: object) -> VisitItem:
        """Return a copy as `changed` does, marked with the verdict on its first answer."""
        row = self.changed(**state)
        row.right, row.answered_at = right, timezone.now()
        return row


class Played(NamedTuple):
    """What a post did. The visit saves it all at once, guarded by the game's version."""

    row: VisitItem
    answers: Sequence[FirstAnswer] = ()
    # Whether the next item comes now. If so, the row must have been marked as answered.
    goes_on: bool = False


class ItemKind:
    # The `kind` of its item in the engine.
    name: ClassVar[str]

    def row_for(self, item: Any, player: User | None) -> VisitItem:
        """Return the unsaved row that stores a newly chosen item, without its visit or number."""
        return VisitItem(kind=self.name, faces=item.faces)

    def begin(self, game_state: GameState) -> None:
        """Do what must follow once the new row has been saved."""

    def panel(self, at: ItemInPlay) -> Panel | None:
        """Return what fills the felt while no dice are on it."""
        return None

    def play(self, at: ItemInPlay, posted: Mapping[str, str]) -> Played | None:
        """Judge a post, and write nothing. Returns None if it is no move of this kind's."""
        raise NotImplementedError


def answer_this_first() -> Refusal:
    return Refusal(gettext_noop("Answer this one first."))


def nothing_to_answer() -> Refusal:
    return Refusal(gettext_noop("There is nothing to answer just now."))
