"""Simulate each computer level through the engine: python -m benchmarks.computer_players"""

import argparse
from itertools import combinations
from math import sqrt
from random import Random
from statistics import fmean, stdev

from gameplay.engine import moves
from gameplay.engine.bot import Level, next_move
from gameplay.engine.coach import Coach, coach_for
from gameplay.engine.dice import CLASSIC
from gameplay.engine.rules import BOX, RULE_SETS, USUAL_LIMIT
from gameplay.engine.table import Player, Setup, Table

# A 95% confidence interval reaches this many standard errors each way.
STANDARD_ERRORS = 1.96


def play_out(table: Table, levels: list[Level], coach: Coach, chance: Random) -> Table:
    # The seats are not marked as computers', as a game with only computers left is over.
    while not table.is_over:
        move = next_move(table, levels[table.current], coach, chance)
        table = moves.play(table, table.current, move).table
    return table


def points_of_a_turn(level: Level, coach: Coach, chance: Random) -> int:
    one_turn = Table(Setup(coach.rules, rounds=1), (Player(),))
    return play_out(one_turn, [level], coach, chance).players[0].points


def share_won(levels: list[Level], games: int, coach: Coach, chance: Random) -> float:
    """The share of games that the first of two levels wins. They take turns to start."""
    setup = Setup(coach.rules, limit=USUAL_LIMIT, score_checks=False)
    tables = (Table(setup, (Player(), Player()), current=game % 2) for game in range(games))
    return fmean(play_out(table, levels, coach, chance).leaders == [0] for table in tables)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=50_000, help="for each level and rule set")
    parser.add_argument("--games", type=int, default=2_000, help="for each pair of levels")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    if asked.turns < 2 or asked.games < 1:
        parser.error("it takes at least 2 turns and 1 game")
    chance = Random(asked.seed)

    print(f"Points per turn over {asked.turns} turns, with a 95% confidence interval")
    for rules in RULE_SETS.values():
        coach = coach_for(CLASSIC, rules)
        for level in Level:
            points = [points_of_a_turn(level, coach, chance) for _ in range(asked.turns)]
            margin = STANDARD_ERRORS * stdev(points) / sqrt(len(points))
            print(f"  {rules.name:7}{level:7}{fmean(points):6.2f} ± {margin:.2f}")

    print(f"Games won out of {asked.games}, to {USUAL_LIMIT} points under {BOX.name} rules")
    for weaker, stronger in combinations(Level, 2):
        won = share_won([stronger, weaker], asked.games, coach_for(CLASSIC, BOX), chance)
        print(f"  {stronger} against {weaker}: {won:.0%}")


if __name__ == "__main__":
    main()
