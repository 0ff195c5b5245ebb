"""The scored turns of a match: the robot's, which the child watches, and their own."""

from collections.abc import Mapping
from dataclasses import dataclass

from classroom.models import User
from gameplay.actions import moves
from gameplay.engine.dice import Hand
from gameplay.engine.equation import Equation
from gameplay.engine.faces import Face
from gameplay.engine.trail import OwnTurn, RobotsTurn
from gameplay.models import VisitItem
from gameplay.models.robots import Robot
from gameplay.models.running import Panel
from gameplay.models.state import GameState
from gameplay.player.match import Match

from .kind import ItemInPlay, ItemKind, Played, nothing_to_answer


@dataclass(frozen=True)
class RobotsTurnShown:
    round: int
    robot: Robot
    # For each roll, each face and whether it is new.
    rolls: list[list[tuple[Face, bool]]]
    # Both are empty if the dice had no equation.
    equation: str
    value: str
    left_over: str
    points: int
    # In the last round, the most that the child can score and still win, if they can.
    to_win: int | None


class RobotsTurnKind(ItemKind):
    name = RobotsTurn.kind

    def row_for(self, item: RobotsTurn, player: User | None) -> VisitItem:
        row = super().row_for(item, player)
        row.state = item.state
        return row

    def panel(self, at: ItemInPlay) -> Panel:
        turn, rules = at.row.item, at.game_state.game.rule_set
        assert isinstance(turn, RobotsTurn)
        match = Match.of(at.so_far, at.game_state.current_seat)
        equation = Equation.parse(turn.equation, rules) if turn.equation else None
        left_over = turn.rolls[-1].left_over(equation.faces if equation else ())
        shown = RobotsTurnShown(
            match.round,
            match.robot,
            _with_new_faces_marked(turn.rolls),
            equation=equation.shown(rules) if equation else "",
            value=str(equation.value) if equation else "",
            left_over=" ".join(map(str, left_over)),
            points=turn.points,
            to_win=match.to_win,
        )
        return Panel("gameplay/trail/_robots_turn.html", shown)

    def play(self, at: ItemInPlay, posted: Mapping[str, str]) -> Played:
        if posted.get("move") != "roll":
            raise nothing_to_answer()
        return Played(at.answered(True), goes_on=True)


class OwnTurnKind(ItemKind):
    name = OwnTurn.kind

    def row_for(self, item: OwnTurn, player: User | None) -> VisitItem:
        row = super().row_for(item, player)
        row.supported = bool(player and player.dice_pictures)
        return row

    def begin(self, game_state: GameState) -> None:
        moves.roll(game_state, game_state.current_seat)

    def play(self, at: ItemInPlay, posted: Mapping[str, str]) -> Played | None:
        """Go on from the turn's result. A roll before it has been played is left to the table."""
        if posted.get("move") == "answer":
            raise nothing_to_answer()
        turns_begun = 1 + sum(it.item.kind == self.name for it in at.so_far.earlier)
        if posted.get("move") != "roll" or turns_begun > at.game_state.current_seat.turns_played:
            return None
        turn = at.game_state.played_turns[0]
        row = at.answered(not turn.wrong_answers if turn.accurate is None else turn.accurate)
        row.faces, row.helped = turn.faces, bool(turn.highest_hint)
        return Played(row, goes_on=True)


def _with_new_faces_marked(rolls: tuple[Hand, ...]) -> list[list[tuple[Face, bool]]]:
    return [
        [
            (face, not number or face != rolls[number - 1].faces[die])
            for die, face in enumerate(hand.faces)
        ]
        for number, hand in enumerate(rolls)
    ]
