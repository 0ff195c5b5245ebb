"""vectors.tsv comes from an independent implementation of the rules."""

import csv
from pathlib import Path

import pytest

from gameplay.engine import BOX, CLASSIC, SCHOOL, Equation, Hand, Refusal, best_play, score
from gameplay.engine.coach import coach_for

with Path(__file__).with_name("vectors.tsv").open(encoding="utf-8") as file:
    VECTORS = list(csv.DictReader(file, delimiter="\t"))


def outcome(row, rules):
    hand, rolls_left = Hand.parse(row["dice"]), int(row["rolls_left"])
    if rolls_left:
        return f"{float(coach_for(CLASSIC, rules).advise(hand, rolls_left).expected):.6f}"
    if not row["equation"]:
        return str(best_play(hand, rules).points)
    try:
        return str(score(hand, Equation.parse(row["equation"], rules), rules).points)
    except Refusal:
        return "refused"


@pytest.mark.parametrize("rules", [BOX, SCHOOL], ids=["box", "school"])
def test_every_reference_row_agrees(rules):
    assert len(VECTORS) == 247
    assert [row for row in VECTORS if outcome(row, rules) != row[rules.name]] == []


@pytest.mark.parametrize(
    ("rules", "zeros", "expected"),
    [(BOX, 931, [6.917567, 3.162387, 1.650227]), (SCHOOL, 911, [6.921425, 3.170757, 1.663572])],
)
def test_the_classic_dice_have_their_known_totals(rules, zeros, expected):
    odds = coach_for(CLASSIC, rules).odds
    assert (odds.rolls, odds.rolls - odds.rolls_with_an_equation) == (7776, 1239)
    assert odds.rolls_that_can_score_zero == zeros
    assert [round(float(points), 6) for points in odds.expected] == expected
