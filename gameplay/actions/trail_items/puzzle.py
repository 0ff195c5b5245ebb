"""The three kinds of puzzle. A row keeps its puzzle, the answers so far, and the stars earned."""

from collections.abc import Mapping

from classroom.models import User
from gameplay.engine.dice import ALL_DICE
from gameplay.engine.puzzles import SHOW_ME, EveryWay, HiddenDie, KeepOrRoll, Puzzle
from gameplay.engine.puzzles.every_way import THAT_IS_ALL
from gameplay.models import VisitItem
from gameplay.models.running import Panel
from gameplay.player import puzzles

from .kind import ItemInPlay, ItemKind, Played, answer_this_first, nothing_to_answer


class PuzzleKind(ItemKind):
    def answer_in(self, posted: Mapping[str, str]) -> str:
        """Return what the child had picked or laid when they pressed Check."""
        raise NotImplementedError

    def row_for(self, item: Puzzle, player: User | None) -> VisitItem:
        row = super().row_for(item, player)
        row.state = {**item.state, "answers": [], "stars": 0}
        return row

    def panel(self, at: ItemInPlay) -> Panel:
        shown = puzzles.shown(at.row, at.game_state.current_seat, at.so_far.robot)
        return Panel(f"gameplay/puzzles/_{self.name}.html", shown)

    def play(self, at: ItemInPlay, posted: Mapping[str, str]) -> Played | None:
        """Once a puzzle is over, its solution stays on the felt until the child goes on."""
        move, is_over = posted.get("move"), bool(at.row.answered_at)
        if move == "roll":
            if not is_over:
                raise answer_this_first()
            return Played(at.row, goes_on=True)
        if move not in ("answer", SHOW_ME, THAT_IS_ALL):
            return None
        if is_over:
            raise nothing_to_answer()
        return self._judge(at, self.answer_in(posted) if move == "answer" else move)

    def _judge(self, at: ItemInPlay, text: str) -> Played:
        puzzle, earlier = puzzles.puzzle_in(at.row), at.row.state["answers"]
        answers = [*earlier, puzzle.read_answer(text, earlier)]
        marked = puzzle.mark(answers)
        first_answers = []
        if marked.right is not None and puzzle.mark(earlier).right is None:
            first_answers = [at.answers.to_a_puzzle(puzzle, marked.right, answers[-1])]
        if not marked.is_over:
            return Played(at.changed(answers=answers), first_answers)
        row = at.answered(bool(marked.right), answers=answers, stars=marked.stars)
        return Played(row, first_answers)


class HiddenDieKind(PuzzleKind):
    name = HiddenDie.kind

    def answer_in(self, posted: Mapping[str, str]) -> str:
        return posted.get("face", "")


class EveryWayKind(PuzzleKind):
    name = EveryWay.kind

    def answer_in(self, posted: Mapping[str, str]) -> str:
        return posted.get("way", "")


class KeepOrRollKind(PuzzleKind):
    name = KeepOrRoll.kind

    def answer_in(self, posted: Mapping[str, str]) -> str:
        return "".join(str(die) for die in ALL_DICE if f"roll_{die}" in posted)
