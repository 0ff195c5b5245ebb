from dataclasses import replace
from itertools import groupby
from random import Random

import pytest

from gameplay.engine import trail
from gameplay.engine.facts import ALL_FACTS, read_fact
from gameplay.engine.learning import (
    FIRST_STOP,
    STOP_BY_KEY,
    STOPS,
    Evidence,
    Knowledge,
    Wider,
    topic_of,
)
from gameplay.engine.trail.items import lay
from gameplay.engine.trail.warm_up import GAP_AFTER_THE_STEPS

from .answering import DIVISIONS, TODAY, after, answers_to, random_answers

ACROSS_TEN, TWOS = STOP_BY_KEY["subtract_over_10"], STOP_BY_KEY["times_2"]
THREES, SEVENS, TWELVES = (STOP_BY_KEY[f"times_{table}"] for table in (3, 7, 12))


def visit(knowledge, stop, gets_right=lambda topic: True, *, day=TODAY + 1, tables=()):
    """Plays a visit, adding its answers to `knowledge`, and returns its warm-ups."""
    played, warm_ups, chance = [], [], Random(day)
    while item := trail.next_item(knowledge, stop, played, today=day, chance=chance, tables=tables):
        is_a_warm_up = isinstance(item, trail.QuickFact | trail.Bracketed)
        right = not is_a_warm_up or gets_right(item.topics[0])
        if isinstance(item, trail.QuickFact) and not (right or item.is_trusted):
            item = replace(item, led_after_a_miss=True)
        played.append(trail.Answered(item, right))
        if is_a_warm_up:
            knowledge.add(Evidence(item.topics[0], right, day, helped=item.had_help))
            warm_ups.append(played[-1])
    return warm_ups


def topics(answered):
    return [it.item.topics[0] for it in answered]


def share(answered, of):
    return sum(topic in of for topic in topics(answered)) / len(answered)


def up_to(stop):
    return lambda topic: FIRST_STOP[topic].number < stop.number


def child_at(stop):
    return after(random_answers(400, up_to(stop)))


@pytest.mark.parametrize("stop", STOPS[:-1], ids=repr)
def test_a_child_who_is_always_right_finishes_any_stop_in_a_few_visits(stop):
    knowledge = child_at(stop)
    for day in range(1, 10):
        if not knowledge.is_finished(stop):
            visit(knowledge, stop, day=TODAY + day)
    assert knowledge.is_finished(stop)


def test_a_child_who_gets_nothing_right_is_led_and_kept_to_the_sums():
    answered = visit(Knowledge(), None, lambda topic: False)
    assert any(it.item.had_help for it in answered)
    assert all(map(up_to(TWOS), topics(answered)))


@pytest.mark.parametrize("stop", [STOPS[0], STOPS[2], TWOS, THREES, SEVENS], ids=repr)
def test_the_first_visits_start_easy_and_find_the_childs_place(stop):
    """Most children are at their very stop, and the others within two of it.

    No table is passed without a right answer from it or beyond, so the 7s take a third visit.
    """
    found = []
    for day in range(TODAY + 1, TODAY + 6):
        knowledge = Knowledge()
        first = visit(knowledge, None, up_to(stop), day=day)
        assert topics(first)[0] in STOPS[0].facts
        for later in range(day + 1, day + (3 if stop is SEVENS else 2)):
            visit(knowledge, knowledge.current_stop(later), up_to(stop), day=later)
        found.append(knowledge.current_stop(later))
    assert found.count(stop) >= 3
    for it in found:
        assert abs(it.number - stop.number) <= 2


@pytest.mark.parametrize("family", [DIVISIONS, ACROSS_TEN.facts], ids=["dividing", "across ten"])
def test_a_missing_family_is_worked_on_in_the_second_visit(family):
    knowledge = Knowledge()
    visit(knowledge, None, lambda topic: topic not in family)
    stop = knowledge.current_stop(TODAY + 2)
    second = visit(knowledge, stop, lambda topic: topic not in family, day=TODAY + 2)
    assert sum(topic in family for topic in topics(second)) >= 5


def test_a_child_who_cannot_subtract_across_ten_is_not_passed_on_11_take_away_1():
    crossing = {fact for fact in ACROSS_TEN.facts if fact.left % 10 < fact.right % 10}
    knowledge = Knowledge()
    visit(knowledge, None, lambda topic: topic not in crossing)
    assert knowledge.current_stop(TODAY + 1) is ACROSS_TEN


def test_a_miss_comes_back_a_little_later_with_its_crack_and_again_next_time():
    weak = read_fact("7 x 8")
    knowledge = after(random_answers(300), answers_to([weak], False))
    answered = visit(knowledge, SEVENS, lambda topic: topic != weak)
    places = [place for place, topic in enumerate(topics(answered)) if topic == weak]
    assert [answered[place].item.help for place in places] == ["", "crack", "crack"]
    assert min(places[1] - places[0], places[2] - places[1]) > GAP_AFTER_THE_STEPS
    assert weak in topics(visit(knowledge, SEVENS, day=TODAY + 2))[:3]


def test_a_child_who_has_forgotten_a_table_is_given_successes_between_misses():
    answered = visit(after(random_answers(900)), TWOS, lambda topic: topic not in TWOS.facts)
    runs = [len(list(run)) for right, run in groupby(it.right for it in answered) if not right]
    assert max(runs) <= 3
    assert 4 <= sum(runs) <= 0.4 * len(answered)


@pytest.mark.parametrize("gets_right", [True, False])
@pytest.mark.parametrize("history", [0, 300])
def test_nobody_at_the_twelves_is_asked_the_easiest_sums(gets_right, history):
    knowledge = after(random_answers(history))
    for day in (1, 2):
        answered = visit(knowledge, TWELVES, lambda topic: gets_right, day=TODAY + day)
        assert share(answered, STOPS[0].facts[:12]) == 0


def test_a_child_who_is_moved_back_gets_that_stop():
    assert share(visit(after(random_answers(900)), THREES), THREES.facts) >= 0.45


def test_this_weeks_tables_get_a_share_and_so_does_the_childs_own_stop():
    answered = visit(child_at(THREES), THREES, tables=[7])
    assert 0.25 <= share(answered, SEVENS.facts) <= 0.5
    assert share(answered, THREES.facts) >= 0.4


def test_a_child_who_is_not_ready_for_this_weeks_tables_keeps_their_own_work():
    stop = STOPS[1]
    assert visit(child_at(stop), stop, tables=[7]) == visit(child_at(stop), stop)


def test_the_hardest_facts_never_asked_are_checked_first():
    hard = {read_fact(fact) for fact in ("56 / 7", "84 / 12", "96 / 8", "63 / 7")}
    knowledge = after(answers_to([fact for fact in ALL_FACTS if fact not in hard], True))
    assert hard <= set(topics(visit(knowledge, STOPS[-2])))


@pytest.mark.parametrize(
    "topic", [Wider.ZERO_AND_ONE, Wider.TWO_DIGIT_ADDING, Wider.TWO_DIGIT_TIMES]
)
def test_what_is_laid_for_a_wider_topic_is_evidence_of_it(topic):
    assert {topic_of(lay(topic, Random(seed))) for seed in range(100)} == {topic}
