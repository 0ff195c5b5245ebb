"""Dice sets, and the hands that they roll."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Protocol, TypeVar

from plumbing.refusals import gettext_noop

from .faces import HIGHEST_IN_A_SET, Face, Sign, face_value
from .refusals import Illegal, Unreadable
from .typed import read_faces

DICE = 5
SIDES = 6
ALL_DICE = tuple(range(DICE))

Option = TypeVar("Option")


class Chance(Protocol):
    """A source of randomness that the caller supplies, such as `random.Random`."""

    def random(self) -> float: ...

    def choice(self, seq: Sequence[Option]) -> Option: ...

    def sample(self, population: Sequence[Option], k: int) -> list[Option]: ...


@dataclass(frozen=True)
class Hand:
    """Five faces as they lie, die 1 first."""

    faces: tuple[Face, ...]

    @staticmethod
    @lru_cache(maxsize=2048)
    def parse(text: str) -> "Hand":
        """
        >>> str(Hand.parse("3+2 05 x"))
        '3 + 2 5 ×'
        """
        faces = read_faces(text, DICE)
        if len(faces) != DICE:
            raise Unreadable(
                gettext_noop("I need five dice, and I see %(count)s. Put a space between dice."),
                count=len(faces),
            )
        return Hand(faces)

    def __str__(self) -> str:
        return " ".join(map(str, self.faces))

    @property
    def face_total(self) -> int:
        return sum(map(face_value, self.faces))

    def sorted(self) -> "Hand":
        """Return the same faces in a fixed order, so that hands with the same faces are equal."""
        numbers = sorted(face for face in self.faces if isinstance(face, int))
        signs = sorted(face for face in self.faces if isinstance(face, Sign))
        return Hand((*numbers, *signs))

    def find(self, faces: Iterable[Face]) -> tuple[int, ...]:
        """Return the position of a different die for each of these faces. Raises `Illegal`."""
        found: list[int] = []
        for face in faces:
            free = [die for die in ALL_DICE if self.faces[die] == face and die not in found]
            if not free:
                raise Illegal(
                    gettext_noop("Each die can be used once, and there is no other %(face)s.")
                    if face in self.faces
                    else gettext_noop("There is no %(face)s on these dice."),
                    face=face,
                )
            found.append(free[0])
        return tuple(found)

    def after_rolling(self, dice: Sequence[int], thrown: "Hand") -> "Hand":
        """Return the hand after `dice` have taken their faces from `thrown`.

        The others don't change.
        """
        return Hand(tuple((thrown if die in dice else self).faces[die] for die in ALL_DICE))

    def left_over(self, faces: Iterable[Face]) -> tuple[Face, ...]:
        used = self.find(faces)
        return tuple(face for die, face in enumerate(self.faces) if die not in used)


@dataclass(frozen=True)
class DiceSet:
    """Five dice of six faces, written with `|` between the dice."""

    dice: tuple[tuple[Face, ...], ...]

    @staticmethod
    @lru_cache(maxsize=256)
    def parse(text: str) -> "DiceSet":
        dice = tuple(read_die(die) for die in text.split("|"))
        if len(dice) != DICE:
            raise Unreadable(
                gettext_noop("A set has five dice, and this one has %(count)s."), count=len(dice)
            )
        return DiceSet(dice)

    def __str__(self) -> str:
        return " | ".join(" ".join(map(str, die)) for die in self.dice)

    def hands(self) -> Iterator[Hand]:
        """Every equally likely roll, the last die changing fastest."""
        return map(Hand, product(*self.dice))

    def roll(self, chance: Chance) -> Hand:
        return Hand(tuple(chance.choice(die) for die in self.dice))

    def check(self, hand: Hand) -> None:
        """Raise `Illegal` if these dice can't show the hand."""
        for number, (die, face) in enumerate(zip(self.dice, hand.faces, strict=True), 1):
            if face not in die:
                raise Illegal(
                    gettext_noop("Die %(number)s has no %(face)s. Its faces are %(faces)s."),
                    number=number,
                    face=face,
                    faces=" ".join(map(str, die)),
                )


def read_die(text: str) -> tuple[Face, ...]:
    faces = read_faces(text, SIDES, HIGHEST_IN_A_SET)
    if len(faces) != SIDES:
        raise Unreadable(
            gettext_noop("A die has six faces, and this one has %(count)s."), count=len(faces)
        )
    return faces


CLASSIC = DiceSet.parse("0 1 4 5 + × | 2 3 5 6 − ÷ | 1 3 4 6 + − | 0 2 3 × ÷ − | 1 2 4 + × ÷")
STARTER = DiceSet.parse("1 2 3 4 5 + | 0 2 4 6 7 − | 1 3 5 6 8 9 | 2 3 + − − − | 1 4 + + − −")
TIMES_TABLES = DiceSet.parse(
    "2 3 4 6 8 12 | 3 5 7 9 10 11 | 2 4 6 7 8 9 | 12 × × × × ÷ | 5 × ÷ ÷ − −"
)
DICE_SETS = {"classic": CLASSIC, "starter": STARTER, "times_tables": TIMES_TABLES}
