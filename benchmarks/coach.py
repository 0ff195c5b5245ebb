"""Time the roll coach: python -m benchmarks.coach"""

import tracemalloc
from random import Random
from time import perf_counter

from gameplay.engine.coach import Coach
from gameplay.engine.dice import DICE_SETS, DiceSet
from gameplay.engine.rules import BOX

# Few of their hands are alike, and most have many equations to try.
HARD_SETS = {
    "mixed": "1 2 3 4 + − | 7 8 9 10 × ÷ | 13 14 15 16 + × | 30 31 32 − ÷ × | × ÷ + − 20 21",
    "sorted": "1 2 3 4 5 6 | 7 8 9 10 11 12 | 13 14 15 16 17 18 | + − × ÷ 97 98 | × ÷ + − 20 21",
}
ADVICE_ASKED = 2000


def measure(dice: DiceSet) -> str:
    began = perf_counter()
    coach = Coach(dice, BOX)
    warming = perf_counter() - began
    chance, times = Random(1), []
    for _ in range(ADVICE_ASKED):
        hand, began = dice.roll(chance), perf_counter()
        coach.advise(hand, 2)
        times.append(perf_counter() - began)
    tracemalloc.start()
    kept = Coach(dice, BOX)
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    del kept
    p99 = sorted(times)[ADVICE_ASKED * 99 // 100]
    return f"warms in {warming:.2f} s, keeps {size / 1e6:.1f} MB, advice p99 {p99 * 1000:.2f} ms"


if __name__ == "__main__":
    sets = DICE_SETS | {name: DiceSet.parse(faces) for name, faces in HARD_SETS.items()}
    for name, dice in sets.items():
        print(f"{name}: {measure(dice)}")
