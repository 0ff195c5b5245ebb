"""Print each target of the match, for every stop with facts."""

import argparse
from statistics import mean

from gameplay.engine.learning import STOPS, Stop
from gameplay.engine.trail.stop_dice import DICE_AT, StopDice

from .odds import Odds, chance_of_winning
from .visits import play_at

COLUMNS = (
    "Stop, and set",
    "Need a fact",
    "Reach 0",
    "Wins: sensible",
    "best play",
    "no reroll",
    "Steps",
    "Minutes",
    "Visits",
)
TARGETS = (
    "Target",
    "80% or more",
    "30% or more",
    "55 to 75%",
    "",
    "",
    "22+",
    "5 to 6",
    "4 or fewer",
)


def _line(cells: tuple[str, ...]) -> str:
    return f"{cells[0]:22}" + "".join(f"{cell:>15}" for cell in cells[1:])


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
    stays = [play_at(stop, f"{seed} {stop.key} {child}") for child in range(children)]
    steps = [count for stay in stays for count in stay.steps]
    visits = [stay.visits_to_cover for stay in stays]
    return [
        f"{mean(steps):.0f} (least {min(steps)})",
        f"{mean(seconds for stay in stays for seconds in stay.seconds) / 60:.1f}",
        f"{mean(visits):.1f} (most {max(visits)})",
    ]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.match", description=__doc__)
    parser.add_argument("--children", type=int, default=10, help="at each stop")
    parser.add_argument("--seed", default="report", help="tune on any other")
    given = parser.parse_args()
    if given.children < 1:
        parser.error("--children must be 1 or more")
    print(_line(COLUMNS), _line(TARGETS), sep="\n")
    for stop in (it for it in STOPS if it.facts):
        simulated = _simulated_figures(stop, given.children, given.seed)
        for number, stop_dice in enumerate(DICE_AT[stop], 1):
            cells = (*_exact_figures(stop_dice), *(simulated if number == 1 else ()))
            print(_line((f"{stop.key} {number}", *cells)), flush=True)
    print("The percentages are exact. The rest is from simulated children, not real ones.")


if __name__ == "__main__":
    main()
