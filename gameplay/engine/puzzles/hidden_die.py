"""The hidden die: which of its faces lets these dice make 0?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log
from typing import Any, Self

from plumbing.refusals import gettext_noop

from ..dice import DICE, SIDES, Chance, Hand
from ..equation import Equation, Step
from ..faces import Face, Sign
from ..learning import STOP_BY_KEY, Stop
from ..refusals import Illegal
from ..typed import read_face
from .puzzle import (
    NOT_SOLVED,
    SHOW_ME,
    SOLVED_FIRST_TIME,
    SOLVED_IN_THE_END,
    TRYING_AGAIN,
    UNDECIDED,
    Marked,
    Puzzle,
)
from .zero import UNDOES, hardness_of_way, makes_zero, near_misses, ways_to_zero

HIDDEN = "?"
TRIES = 2
SHARE_THAT_HIDE_A_SIGN = 0.15
# What each of these adds to the hardness of the easiest way.
FOR_LOOSE_DICE, FOR_WORKING_BACKWARDS, FOR_EACH_DOUBLING_OF_WRONG_FACES = 0.6, 0.6, 0.7


@dataclass(frozen=True)
class HiddenDie(Puzzle):
    # None is the hidden one.
    dice: tuple[Face | None, ...]
    # The hidden die's faces. Any number could not be allowed, as 0 nearly always works with ×.
    choices: tuple[Face, ...]
    # For the youngest, the dice already lie in a line of + and − that is read from the left.
    is_laid: bool = False

    kind = "hidden_die"
    usual_seconds = 30
    usual_extra_hardness = 0.9

    @classmethod
    def made_from(cls, step: Step, stop: Stop, chance: Chance) -> Self:
        one, other, result = int(step.left), int(step.right), int(step.result)
        line: list[Face] = [one, step.sign, other, Sign.SUBTRACT, result]
        if stop.number > STOP_BY_KEY["add_within_10"].number and chance.random() < 0.5:
            line = [result, UNDOES[step.sign], other, Sign.SUBTRACT, one]
        is_laid = stop.number < STOP_BY_KEY["times_2"].number
        hides_a_sign = not is_laid and chance.random() < SHARE_THAT_HIDE_A_SIGN
        place = 1 if hides_a_sign else chance.choice((0, 2, 4))
        answer = line[place]
        dice = [None if at == place else face for at, face in enumerate(line)]
        if not is_laid:
            dice = chance.sample(dice, DICE)
        if isinstance(answer, Sign):
            return cls(tuple(dice), tuple(Sign))
        others = near_misses(step, answer)
        if is_laid:
            # A face that makes 0 only in another order would be right and look wrong.
            others = [it for it in others if not makes_zero(_filled(dice, it))]
        choices = sorted([answer, *chance.sample(others, min(SIDES - 1, len(others)))])
        return cls(tuple(dice), tuple(choices), is_laid)

    @classmethod
    def read(cls, faces: str, state: Mapping[str, Any]) -> Self:
        dice = tuple(None if it == HIDDEN else read_face(it) for it in faces.split())
        return cls(dice, tuple(map(read_face, state["choices"])), state["is_laid"])

    @property
    def faces(self) -> str:
        return " ".join(HIDDEN if face is None else str(face) for face in self.dice)

    @property
    def state(self) -> dict[str, Any]:
        return {"choices": list(map(str, self.choices)), "is_laid": self.is_laid}

    @property
    def hides_a_sign(self) -> bool:
        return isinstance(self.choices[0], Sign)

    def with_face(self, face: Face) -> Hand:
        return _filled(self.dice, face)

    @cached_property
    def right_faces(self) -> tuple[Face, ...]:
        return tuple(face for face in self.choices if makes_zero(self.with_face(face)))

    def way_with(self, face: Face) -> Equation:
        """Return the equation to show for a right face."""
        hand = self.with_face(face)
        return Equation(hand.faces) if self.is_laid else ways_to_zero(hand)[0]

    @cached_property
    def hardness(self) -> float:
        largest_shown = max(face for face in self.dice if isinstance(face, int))
        easiest = min(
            min(map(hardness_of_way, ways_to_zero(self.with_face(face))))
            + FOR_WORKING_BACKWARDS * (isinstance(face, int) and face < largest_shown)
            for face in self.right_faces
        )
        right = len(self.right_faces)
        wrong_for_each_right = max(len(self.choices) - right, 1) / right
        guessing = FOR_EACH_DOUBLING_OF_WRONG_FACES * log(wrong_for_each_right / (SIDES - 1), 2)
        return easiest + guessing + FOR_LOOSE_DICE * (not self.is_laid)

    @property
    def solution(self) -> list[str]:
        return [str(self.right_faces[0])]

    def read_answer(self, text: str, earlier: Sequence[str]) -> str:
        if text == SHOW_ME:
            return text
        if text not in map(str, self.choices):
            raise Illegal(gettext_noop("Tap one of the hidden die’s faces."))
        if text in earlier:
            raise Illegal(gettext_noop("You have tried that one. Try another."))
        return text

    def mark(self, answers: Sequence[str]) -> Marked:
        if not answers:
            return UNDECIDED
        if answers[-1] in map(str, self.right_faces):
            return SOLVED_FIRST_TIME if len(answers) == 1 else SOLVED_IN_THE_END
        return NOT_SOLVED if answers[-1] == SHOW_ME or len(answers) >= TRIES else TRYING_AGAIN


def _filled(dice: Sequence[Face | None], face: Face) -> Hand:
    return Hand(tuple(face if it is None else it for it in dice))
