"""Three dice that the robot laid, whose answer the child types."""

from collections.abc import Mapping
from dataclasses import dataclass

from classroom.models import User
from gameplay.actions.answers import read_time_taken
from gameplay.engine.equation import Step
from gameplay.engine.first_answers import dots_give_away
from gameplay.engine.trail import QuickFact
from gameplay.engine.typed import read_answer
from gameplay.models import FirstAnswer, VisitItem
from gameplay.models.running import Panel

from .kind import ItemInPlay, ItemKind, Played, answer_this_first, nothing_to_answer


@dataclass(frozen=True)
class QuickFactShown:
    number: int
    step: Step
    has_its_picture: bool
    # Only after a miss.
    typed_value: str
    follows_a_right_answer: bool


class QuickFactKind(ItemKind):
    name = QuickFact.kind

    def row_for(self, item: QuickFact, player: User | None) -> VisitItem:
        row = super().row_for(item, player)
        always_pictured = bool(player and player.picture_with_every_fact)
        can_count_dots = bool(player and player.dice_pictures) and dots_give_away(item.step)
        row.helped = item.picture or always_pictured
        row.supported = (always_pictured or can_count_dots) and not item.picture
        return row

    def panel(self, at: ItemInPlay) -> Panel:
        *earlier, row = at.so_far.items
        after_right = bool(earlier and earlier[-1].kind == self.name and earlier[-1].right)
        typed = row.state.get("typed", "")
        shown = QuickFactShown(row.number, row.step, row.helped, typed, after_right)
        if row.answered_at:
            return Panel("gameplay/trail/_missed.html", shown)
        return Panel("gameplay/trail/_quick_fact.html", shown)

    def play(self, at: ItemInPlay, posted: Mapping[str, str]) -> Played | None:
        """After a right answer the next item comes at once. A miss stays, to be looked at."""
        match posted.get("move"), bool(at.row.answered_at):
            case "answer", False:
                typed = read_answer(posted.get("value", ""))
                took_ms = read_time_taken(posted.get("took_ms", ""))
                answer = at.answers.to_a_quick_fact(at.row.step, typed, _help_with(at.row), took_ms)
                if answer.right:
                    return Played(at.answered(True), [answer], goes_on=True)
                return Played(at.answered(False, typed=answer.typed), [answer])
            case "answer", True:
                raise nothing_to_answer()
            case "roll", True:
                return Played(at.row, goes_on=True)
            case "roll", False:
                raise answer_this_first()
        return None


def _help_with(asked: VisitItem) -> str:
    if asked.supported:
        return FirstAnswer.Help.SUPPORT
    return FirstAnswer.Help.HINT if asked.helped else FirstAnswer.Help.NONE
