"""The ways to each fact, and the choice of one for a child."""

from graphlib import TopologicalSorter
from random import Random

import pytest

from gameplay.engine.equation import Step
from gameplay.engine.faces import Sign
from gameplay.engine.facts import ALL_FACTS, fact_in, read_fact
from gameplay.engine.learning import STOP_BY_KEY, Evidence, Knowledge, Wider, topic_of
from gameplay.engine.trail.items import lay
from gameplay.engine.ways import Method, Working, best_way, way_named, ways_to
from gameplay.engine.ways.way import GONE, LEAVING

STARTS = {Method.COUNT, Method.BOND_TO_TEN, Method.TEN_AND_ONES, Method.COUNT_IN_ROWS}
TURNED = [Step(it.right, it.sign, it.left) for it in ALL_FACTS if it.sign in "+×"]
WAYS = [way for step in [*(it.step for it in ALL_FACTS), *TURNED] for way in ways_to(step)]


def assert_true_at_every_step(way):
    assert way.steps[-1].answer == way.fact.result, way
    for led in way.steps:
        assert topic_of(led.step), way
        assert "%" not in led.says % way.numbers
    if crack := way.crack:
        first, *others = crack.parts
        assert crack.die in (way.fact.left, way.fact.right), way
        assert Step(first, crack.sign, sum(others)).result == crack.die, way


def test_every_fact_has_a_true_way_or_is_a_start_that_is_counted():
    assert {fact_in(way.fact) for way in WAYS} == set(ALL_FACTS)
    for way in WAYS:
        assert_true_at_every_step(way)
        assert way.is_a_start == (way.method in STARTS), way
        assert all(led.picture.runs for led in way.steps), way


def test_no_fact_depends_on_itself_by_any_of_its_ways():
    needs = TopologicalSorter()
    for way in WAYS:
        if not way.is_a_start:
            needs.add(fact_in(way.fact), *filter(None, (fact_in(led.step) for led in way.steps)))
    order = list(needs.static_order())
    assert order.index(read_fact("8 × 10")) < order.index(read_fact("8 × 9"))


def test_every_picture_has_as_many_dots_as_its_fact_says():
    for way in WAYS:
        runs, in_a_row = way.picture
        dots = sum(run.how_many for run in runs if run.tone and run.doing not in (LEAVING, GONE))
        counts_up = way.steps[-1].has_a_gap
        assert dots * (in_a_row or 1) == (way.fact.left if counts_up else way.fact.result), way
        assert in_a_row or sum(run.how_many for run in runs) <= 20, way


@pytest.mark.parametrize(
    "topic", [Wider.ZERO_AND_ONE, Wider.TWO_DIGIT_ADDING, Wider.TWO_DIGIT_TIMES]
)
def test_steps_beyond_the_facts_have_a_true_way_too(topic):
    chance = Random(1)
    for _ in range(300):
        for way in ways_to(lay(topic, chance)):
            assert_true_at_every_step(way)


@pytest.mark.parametrize(
    ("fact", "key", "steps"),
    [
        ("2 + 7", "count_on", "7 + 1, 8 + 1"),
        ("5 + 8", "bridge_ten", "8 + 2, 10 + 3"),
        ("6 + 7", "near_double", "6 + 6, 12 + 1"),
        ("7 + 7", "double_the_fives", "5 + 5, 2 + 2, 10 + 4"),
        ("13 − 8", "think_of_the_sum", "8 + 5"),
        ("4 × 7", "double_4", "2 × 7, 14 + 14"),
        ("5 × 8", "halve_the_tens_5", "10 × 8, 80 ÷ 2"),
        ("7 × 12", "split_12", "10 × 7, 2 × 7, 70 + 14"),
        ("56 ÷ 7", "think_of_the_product", "7 × 8"),
    ],
)
def test_the_ways_that_teachers_use(fact, key, steps):
    way = way_named(read_fact(fact).step, key)
    assert (way.key, ", ".join(str(led.step) for led in way.steps)) == (key, steps)


def child_who_knows(*stops):
    knowledge = Knowledge()
    known = {fact for stop in stops for fact in STOP_BY_KEY[stop].facts}
    for fact in 3 * ALL_FACTS:
        knowledge.add(Evidence(fact, fact in known, day=1))
    return knowledge


def test_a_child_keeps_to_a_way_for_its_neighbours_unless_it_is_much_the_harder():
    sums = ("add_within_10", "subtract_within_10", "add_over_10", "subtract_over_10")
    child = child_who_knows(*sums, "times_10", "times_5", "times_4")
    step = read_fact("8 × 9").step
    assert best_way(step, child, 1).key == "one_fewer_9"
    child.add(Evidence(read_fact("8 × 9"), True, 1, helped=True, way="split_9"))
    assert best_way(step, child, 1).key == "split_9"
    assert Knowledge.load(child.dump()) == child

    only_tens = child_who_knows(*sums, "times_10")
    only_tens.add(Evidence(read_fact("6 × 9"), True, 1, helped=True, way="split_9"))
    assert best_way(step, only_tens, 1).key == "one_fewer_9"


def test_a_led_step_is_evidence_of_itself_once_and_never_of_its_fact():
    working, shown = Working(way_named(Step(9, Sign.MULTIPLY, 8), "one_fewer_9")), []
    for typed in (80, 70, 71, 72):
        shown += working.shown_by(typed)
        working = working.after(typed)
    assert working.is_finished
    assert [(str(it.step), it.right, it.helped) for it in shown] == [
        ("10 × 8", True, False),
        ("80 − 8", False, False),
        ("9 × 8", True, True),
    ]
