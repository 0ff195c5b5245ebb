"""Play simulated children through the model and the chooser, and print a row for each measure."""

import argparse
from math import inf
from statistics import mean
from typing import NamedTuple

from . import measures
from .measures import Measure


class Row(NamedTuple):
    measure: Measure
    words: str
    # The range that a child's figure should be in, if there is one.
    least: float = -inf
    most: float = inf


ROWS = {
    "knows_all": Row(measures.knows_all, "Known after 100: knows all 342", least=300),
    "all_but_division": Row(measures.all_but_division, "Known after 300: knows 221", 190, 240),
    "slow": Row(measures.slow, "By heart after 900: always takes 15 s", most=10),
    "quick": Row(measures.quick, "By heart after 300: has all by heart", least=300),
    "lucky": Row(measures.lucky, "Known after 900: right 60% by chance", most=40),
    "lucky_on_the_trail": Row(measures.lucky_on_the_trail, "Stops that child finishes", most=2),
    "learns": Row(measures.learns_division, "Known 300 after going from 221 to 342", least=300),
    "forgets": Row(measures.forgets_the_tables, "Known 300 after going from 342 to 155", 125, 185),
    "count_error": Row(measures.count_error, "Known less truly known, after 10 visits", -40, 40),
    "no_learning": Row(measures.no_learning, "Gain in ten weeks without learning", most=10),
    "learning": Row(measures.learning, "Gain on learning 60 by playing", 40, 80),
    "in_class": Row(measures.learning_in_class, "Gain on learning 60 in lessons", 40, 80),
    "missing_family": Row(measures.missing_family, "Missing family worked on in visit 2", least=1),
    "weak_facts": Row(measures.weak_facts, "Share of 3 weak facts found in 10 visits"),
    "summer": Row(measures.summer, "Misses in a row after the summer", most=4),
    "weak": Row(measures.weak, "Right first time, %: weak", 75, 90),
    "middling": Row(measures.middling, "Right first time, %: middling", 75, 90),
    "strong": Row(measures.strong, "Right first time, %: strong", 75, 90),
    "placing": Row(measures.placing, "Stops from their place after 2 visits", most=2),
    "choosing_time": Row(measures.choosing_time, "CPU to choose an item, ms"),
}


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.learners", description=__doc__)
    add = parser.add_argument
    add("measures", nargs="*", metavar="MEASURE", help=f"any of {', '.join(ROWS)}")
    add("--children", type=int, default=60, help="for each measure; 60 unless you say otherwise")
    add("--seed", default="figures", help="tune on any other")
    given = parser.parse_args()
    if unknown := set(given.measures) - set(ROWS):
        parser.error(f"there is no measure {min(unknown)!r}; choose from {', '.join(ROWS)}")
    if given.children < 1:
        parser.error("--children must be 1 or more")
    return given


def summary(row: Row, figures: list[float]) -> str:
    """The mean, the range of the middle eight children in ten, and how many were on target."""
    ranked = sorted(figures)
    tenth = len(ranked) // 10
    spread = f"{ranked[tenth]:.3g} to {ranked[-1 - tenth]:.3g}"
    line = f"{row.words:42}{mean(figures):8.2f}{spread:>16}"
    if (row.least, row.most) == (-inf, inf):
        return line
    on_target = mean(row.least <= figure <= row.most for figure in figures)
    return f"{line}   {on_target:4.0%} {_in_words(row.least, row.most)}"


def _in_words(least: float, most: float) -> str:
    if most == inf:
        return f"at {least} or more"
    return f"at {most} or fewer" if least == -inf else f"from {least} to {most}"


def main() -> None:
    given = read_arguments()
    print(f"{'':42}{'Mean':>8}{'8 in 10':>16}   Children on target")
    for name in given.measures or ROWS:
        row = ROWS[name]
        figures = [row.measure(f"{given.seed} {name} {it}", it) for it in range(given.children)]
        print(summary(row, figures), flush=True)
    print("These children are simulated, and show nothing about real ones.")


if __name__ == "__main__":
    main()
