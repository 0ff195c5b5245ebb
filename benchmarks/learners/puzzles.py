"""Take simulated children who know all 342 facts through 100 visits, and count their puzzles.

Run it as `python -m benchmarks.learners.puzzles`.
"""

import argparse
from random import Random
from statistics import mean
from time import process_time

from gameplay.engine.learning import STOPS
from gameplay.engine.puzzles import PUZZLE_KINDS, Puzzle, set_puzzle

from .children import KnowsAllBut
from .playing import Playing

VISITS, LAST_VISITS, PUZZLES_TIMED = 100, 10, 200


def dice_of(puzzle: Puzzle) -> tuple[str, ...]:
    """A puzzle is new only if the child has not had this kind with these five faces."""
    return puzzle.kind, *sorted(puzzle.faces.split())


def follow(seed: str) -> dict[str, float]:
    playing = Playing(KnowsAllBut(seed))
    met: set[tuple[str, ...]] = set()
    puzzles: list[tuple[int, str, bool, bool]] = []
    for visit in range(1, VISITS + 1):
        for answered in playing.visit():
            if isinstance(item := answered.item, Puzzle):
                puzzles.append((visit, item.kind, answered.right, dice_of(item) not in met))
                met.add(dice_of(item))
    last = [is_new for visit, _, _, is_new in puzzles if visit > VISITS - LAST_VISITS]
    return {
        "First visit with a puzzle": puzzles[0][0],
        "Puzzles met": len(puzzles),
        f"New in the last {LAST_VISITS} visits, %": 100 * mean(last),
        "Solved first time, %": 100 * mean(right for _, _, right, _ in puzzles),
        **{
            f"  {kind.kind}": 100 * mean(right for _, of, right, _ in puzzles if of == kind.kind)
            for kind in PUZZLE_KINDS
        },
    }


def milliseconds_to_set(kind: type[Puzzle], seed: str) -> float:
    chance, began = Random(seed), process_time()
    for _ in range(PUZZLES_TIMED):
        set_puzzle(kind, chance.uniform(0, 6), STOPS[-1], chance)
    return 1000 * (process_time() - began) / PUZZLES_TIMED


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.learners.puzzles", description=__doc__)
    parser.add_argument("--children", type=int, default=5, choices=range(1, 101), metavar="N")
    parser.add_argument("--seed", default="report", help="tune on any other")
    given = parser.parse_args()
    children = [follow(f"{given.seed} puzzles {number}") for number in range(given.children)]
    print(f"{'':36}{'Mean':>8}{'Least':>8}{'Most':>8}")
    for measure in children[0]:
        figures = [child[measure] for child in children]
        print(f"{measure:36}{mean(figures):8.0f}{min(figures):8.0f}{max(figures):8.0f}")
    for kind in PUZZLE_KINDS:
        print(f"{f'CPU to set {kind.kind}, ms':36}{milliseconds_to_set(kind, given.seed):8.1f}")
    print("These children are simulated, and show nothing about real ones.")


if __name__ == "__main__":
    main()
