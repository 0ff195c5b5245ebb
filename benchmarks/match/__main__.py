"""Print each target of the match, for every stop with facts."""

import argparse
from collections.abc import Iterable
from statistics import mean

from gameplay.engine.learning import STOPS, Stop
from gameplay.engine.trail.stop_dice import DICE_AT, StopDice

from .odds import Odds, chance_of_winning
from .visits import MOST_VISITS, play_at

# Each column's heading and target.
COLUMNS = {
    "Stop, and set": "Target",
    "Need a fact": "80% or more",
    "Reach 0": "30% or more",
    "Wins: sensible": "55 to 75%",
    "best play": "",
    "no reroll": "",
    "Steps": "22 or more",
    "Minutes": "5 to 6",
    "Visits: knows": "4 or fewer",
    "knows half": "4 or fewer",
}
KNOWS_IT, KNOWS_HALF = 3, 0


def _line(cells: Iterable[str]) -> str:
    first, *others = cells
    return f"{first:22}" + "".join(f"{cell:>15}" for cell in others)


def _exact_figures(stop_dice: StopDice) -> list[str]:
    odds = Odds(stop_dice)
    well_played, robots = odds.last_hands(odds.well), odds.totals(odds.as_the_robot)
    styles = (odds.sensibly, odds.well, odds.never_again)
    shares = (
        odds.share(well_played, odds.needs_a_fact),
        odds.share(well_played, odds.is_zero),
        *(chance_of_winning(odds.totals(style), robots) for style in styles),
    )
    return [f"{share:.0%}" for share in shares]


def _simulated_figures(stop: Stop, children: int, seed: str) -> list[str]:
    groups = [
        [play_at(stop, f"{seed} {stop.key} {child}", ahead) for child in range(children)]
        for ahead in (KNOWS_IT, KNOWS_HALF)
    ]
    stays = [stay for group in groups for stay in group]
    steps = [count for stay in stays for count in stay.steps]
    visits = ([stay.visits_to_cover for stay in group] for group in groups)
    return [
        f"{mean(steps):.0f} (least {min(steps)})",
        f"{mean(seconds for stay in stays for seconds in stay.seconds) / 60:.1f}",
        *(f"{mean(counts):.1f} (most {max(counts)})" for counts in visits),
    ]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.match", description=__doc__)
    parser.add_argument("--children", type=int, default=6, help="of each kind, at each stop")
    parser.add_argument("--seed", default="report", help="tune on any other")
    given = parser.parse_args()
    if given.children < 1:
        parser.error("--children must be 1 or more")
    print(_line(COLUMNS), _line(COLUMNS.values()), sep="\n")
    for stop in (it for it in STOPS if it.facts):
        simulated = _simulated_figures(stop, given.children, given.seed)
        for number, stop_dice in enumerate(DICE_AT[stop], 1):
            cells = (*_exact_figures(stop_dice), *(simulated if number == 1 else ()))
            print(_line((f"{stop.key} {number}", *cells)), flush=True)
    print("The percentages are exact. The rest is from simulated children, not real ones.")
    print(f"Visits are counted up to {MOST_VISITS}.")


if __name__ == "__main__":
    main()
