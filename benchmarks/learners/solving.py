"""How a simulated child goes about a puzzle.

They never see its hardness. They work out its steps with their own facts, overlook things, and
judge odds by eye. The numbers are guesses, fixed before the puzzles were first measured.
"""

from gameplay.engine import Equation
from gameplay.engine.puzzles import EveryWay, HiddenDie, KeepOrRoll, Puzzle
from gameplay.engine.puzzles.every_way import THAT_IS_ALL
from gameplay.engine.puzzles.keep_or_roll import CHOICES
from gameplay.engine.puzzles.zero import ways_to_zero

from .children import Child

# The chance of thinking of a way at all: one read from the left, or one with its brackets last.
THINKS_OF_A_WAY, THINKS_OF_A_REVERSED_WAY = 0.95, 0.85
# The chance of taking a near miss for a way.
FOOLED_BY_A_NEAR_MISS = 0.15
# How far their sense of a choice's odds is out, as a log-normal spread, for each die rolled.
BLUR_FOR_EACH_DIE = 0.25


def answers_to(puzzle: Puzzle, child: Child) -> list[str]:
    """Return their answers, up to the one that decides whether it was solved first time."""
    if isinstance(puzzle, HiddenDie):
        return [_hidden_die(puzzle, child)]
    if isinstance(puzzle, EveryWay):
        return _every_way(puzzle, child)
    assert isinstance(puzzle, KeepOrRoll)
    return [_keep_or_roll(puzzle, child)]


def _finds(way: Equation, child: Child) -> bool:
    thinks_of_it = THINKS_OF_A_REVERSED_WAY if way.right_first else THINKS_OF_A_WAY
    return child.chance.random() < thinks_of_it and child.answers(way.steps[0]).right


def _hidden_die(puzzle: HiddenDie, child: Child) -> str:
    for face in puzzle.right_faces:
        if _finds(ways_to_zero(puzzle.with_face(face))[0], child):
            return str(face)
    return str(child.chance.choice(puzzle.choices))


def _every_way(puzzle: EveryWay, child: Child) -> list[str]:
    if not puzzle.ways and child.chance.random() < FOOLED_BY_A_NEAR_MISS:
        a, b, c, one, other = puzzle.dice.sorted().faces
        return [str(Equation((c, one, b, other, a)))]
    return [*(str(way) for way in puzzle.ways if _finds(way, child)), THAT_IS_ALL]


def _keep_or_roll(puzzle: KeepOrRoll, child: Child) -> str:
    """They weigh each choice of one or two dice, if they can see one roll that it would win on."""

    def seems(choice: tuple[int, ...]) -> float:
        way = next(puzzle.ways_after(choice), None)
        if way is None or not _finds(way, child):
            return 0
        blur = child.chance.lognormvariate(0, BLUR_FOR_EACH_DIE * len(choice))
        return float(puzzle.odds(choice).chance) * blur

    return "".join(map(str, max((it for it in CHOICES if len(it) <= 2), key=seems)))
