"""Time the dealer: python -m benchmarks.dealer"""

from random import Random
from statistics import median
from time import process_time

from gameplay.engine.aims import Aim, Challenge
from gameplay.engine.dealer import deal
from gameplay.engine.diagnosis import Slip
from gameplay.engine.dice import CLASSIC
from gameplay.engine.facts import ALL_FACTS
from gameplay.engine.practice import Skill
from gameplay.engine.reach import ADD_AND_SUBTRACT, EVERYTHING, WITHIN_20, Reach, facts_within
from gameplay.engine.rules import RULE_SETS, Rules

REACHES = (EVERYTHING, Reach.of_dice(CLASSIC), WITHIN_20, Reach(ADD_AND_SUBTRACT, 10))
WIDER_AIMS: tuple[Aim, ...] = (*Skill, *Slip, *Challenge)


def cold_ms(aim: Aim, rules: Rules, reach: Reach, seed: int) -> float:
    facts_within.cache_clear()
    chance, began = Random(seed), process_time()
    deal(aim, rules, chance, reach)
    return (process_time() - began) * 1000


def measure(aims: tuple[Aim, ...], seeds: int) -> str:
    times = sorted(
        cold_ms(aim, rules, reach, seed)
        for aim in aims
        for rules in RULE_SETS.values()
        for reach in REACHES
        for seed in range(seeds)
    )
    p99, slow = times[len(times) * 99 // 100], sum(time >= 5 for time in times)
    return (
        f"median {median(times):.1f} ms of CPU, p99 {p99:.1f} ms, slowest {times[-1]:.1f} ms, "
        f"{slow} of {len(times)} at 5 ms or more"
    )


if __name__ == "__main__":
    print(f"facts: {measure(ALL_FACTS, 1)}")
    print(f"skills, mistakes and challenges: {measure(WIDER_AIMS, 20)}")
