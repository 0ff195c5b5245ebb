"""How much help comes with a quick fact, and when a fact comes back."""

from dataclasses import replace
from random import Random

import pytest

from gameplay.engine.facts import fact_in
from gameplay.engine.learning import STOP_BY_KEY, STOPS, Evidence, Knowledge
from gameplay.engine.trail import Answered, Help
from gameplay.engine.trail.scores import Moment
from gameplay.engine.trail.warm_up import MOST_NEW_FACTS, just_by_heart, next_warm_up, shortlist

OVER_TEN = STOP_BY_KEY["add_over_10"]


def child_with(known, missed=(), seconds=2.0):
    knowledge = Knowledge()
    for fact in (*known, *missed):
        knowledge.add(Evidence(fact, fact in known, day=1, seconds=seconds))
    return knowledge


def warm_up(knowledge, stop, is_right, day=2, items=24, seconds=2.0):
    visit, chance = [], Random(day)
    for _ in range(items):
        moment = Moment(knowledge, stop, visit, day)
        item = next_warm_up(moment, shortlist(moment), chance)
        item = replace(item, just_by_heart=just_by_heart(knowledge, visit, day))
        right = item.help is Help.STEPS or is_right(item)
        if item.help is not Help.STEPS:
            knowledge.add(Evidence(item.step, right, day, item.had_help, seconds=seconds))
        item = replace(item, led_after_a_miss=not right)
        if item.was_led:
            knowledge.add(Evidence(item.step, True, day, helped=True, way=item.way))
        visit.append(Answered(item, right))
    return [it.item for it in visit]


def new_to_crossing_ten():
    within_ten = (*STOPS[0].facts, *STOPS[1].facts)
    missed = (*OVER_TEN.facts[-8:], *STOP_BY_KEY["subtract_over_10"].facts[-8:])
    return child_with(within_ten, missed)


def test_a_new_kind_of_fact_is_taught_then_cracked_then_asked_bare():
    items = warm_up(new_to_crossing_ten(), OVER_TEN, lambda item: True)
    taught = next(item for item in items if item.help is Help.STEPS)
    helps = [item.help for item in items if item.topics == taught.topics]
    assert helps == [Help.STEPS, Help.CRACK, Help.NONE]


def test_a_child_who_knows_the_facts_is_never_taught_them():
    knows_them = child_with([fact for stop in STOPS[:4] for fact in stop.facts[::2]])
    assert not any(item.had_help for item in warm_up(knows_them, OVER_TEN, lambda item: True))


def test_a_visit_takes_on_only_a_few_new_facts():
    child = new_to_crossing_ten()
    expected_misses = {fact for fact in OVER_TEN.facts if child.outlook(fact, 2).belief < 0.3}
    items = warm_up(
        child, OVER_TEN, lambda item: item.had_help or fact_in(item.step) not in expected_misses
    )
    assert len({item.topics for item in items if item.had_help}) == MOST_NEW_FACTS


def knows_nothing_past_five(item):
    return max(item.step.left, item.step.right) <= 5 and item.step.sign in "+−"


def test_a_child_who_knows_nothing_past_five_is_mostly_right_in_a_first_visit_and_starts_low():
    child = Knowledge()
    items = warm_up(child, None, knows_nothing_past_five, items=20)
    assert sum(item.led_after_a_miss for item in items) < len(items) / 2
    assert child.current_stop(2) is STOPS[0]


def test_a_child_who_knows_nothing_past_five_meets_few_new_facts_and_is_not_left_to_guess():
    child = Knowledge()
    for day in range(1, 5):
        items = warm_up(child, STOPS[0], knows_nothing_past_five, day, items=20)
        _first, *later = helped = [item for item in items if item.had_help]
        assert len({item.topics for item in helped}) <= MOST_NEW_FACTS + 2
        assert not any(item.is_trusted for item in later)
        assert not any(item.step.sign in "×÷" for item in items)


@pytest.mark.parametrize("stop", [None, STOPS[0]])
def test_a_fact_that_was_led_after_a_miss_never_comes_straight_back_bare(stop):
    child = Knowledge()
    latest = {}
    for day in (1, 2) if stop else (1,):
        for number, item in enumerate(warm_up(child, stop, knows_nothing_past_five, day)):
            before, its_day = latest.get(item.topics, (None, 0))
            if before and before.was_led and (its_day == day or number < MOST_NEW_FACTS):
                assert item.help is Help.CRACK
            latest[item.topics] = item, day
    assert any(item.help is Help.CRACK for item, _day in latest.values())


def test_slow_facts_come_back_among_quick_ones_until_they_are_by_heart():
    slow = STOPS[0].facts[-3:]
    child = child_with([fact for stop in STOPS[:3] for fact in stop.facts if fact not in slow])
    for fact in 3 * slow:
        child.answers += 20
        child.add(Evidence(fact, True, day=1, seconds=12.0))
    assert all(child.estimate(fact, 1).is_slow for fact in slow)
    days = [warm_up(child, OVER_TEN, lambda item: True, day) for day in range(2, 10)]
    assert set(slow) <= {fact_in(item.step) for item in days[0]}
    assert not any(child.estimate(fact, 10).is_slow for fact in slow)
    told = [items[at - 1] for items in days for at, it in enumerate(items) if it.just_by_heart]
    assert set(slow) & {fact_in(item.step) for item in told}
    assert all(item.is_slow for item in told)
