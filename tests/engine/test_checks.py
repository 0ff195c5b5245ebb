from collections import Counter
from itertools import pairwise
from math import exp
from random import Random

import pytest

from gameplay.engine.checks import MOST_BY_CHANCE, change_by_chance, hardness_of, paper_named
from gameplay.engine.facts import ALL_FACTS, fact_in, read_fact
from gameplay.engine.learning import Evidence, Knowledge, Status
from gameplay.engine.years import YEAR_BY_KEY

PAPERS = ["tables", "year_1", "year_2", "year_3", "year_4", "grade_2", "grade_3"]


def sittings(key, count=12):
    """One child's marked questions, at each of several sittings."""
    chance, marked = Random(0), []
    for _ in range(count):
        marked = paper_named(key).questions(chance, marked)[3:]
        yield marked


def test_a_rehearsal_keeps_to_the_published_ranges():
    fewest = {2: 0, 3: 1, 4: 1, 5: 1, 6: 2, 7: 2, 8: 2, 9: 2, 10: 0, 11: 1, 12: 2}
    for marked in sittings("tables"):
        for tables in (Counter(it.left for it in marked), Counter(it.right for it in marked)):
            assert all(least <= tables[table] <= least + 2 for table, least in fewest.items())
            assert 3 <= tables[2] + tables[5] + tables[10] <= 7
            assert sum(tables[table] for table in (6, 7, 8, 9, 12)) > 12


@pytest.mark.parametrize("key", PAPERS)
def test_sittings_are_equally_hard_and_share_no_question(key):
    drawn = list(sittings(key))
    hardness = [hardness_of(marked) for marked in drawn]
    # Near a middling child, 0.05 in log-odds is a third of a mark.
    assert max(hardness) - min(hardness) < 0.05
    for before, after in pairwise(drawn):
        assert not set(before) & set(after)
        assert len({fact_in(question) for question in after}) == 25


@pytest.mark.parametrize("key", PAPERS[1:])
def test_a_year_is_asked_only_its_own_facts_and_practises_on_others(key):
    facts = {fact_in(question) for question in paper_named(key).questions(Random(0))}
    assert len(facts) == 28
    assert facts <= set(YEAR_BY_KEY[key].facts)


def test_a_child_who_has_not_changed_seldom_seems_to_have():
    chance, drawn = Random(0), list(sittings("tables"))

    def mark(skill):
        odds = (exp(skill - hardness_of([it])) for it in chance.choice(drawn))
        return sum(chance.random() < it / (1 + it) for it in odds)

    pairs = [(mark(skill), mark(skill)) for skill in (-1, 0, 0.5, 1, 3) * 80]
    beyond = sum(abs(pair[1] - pair[0]) > change_by_chance([pair]) for pair in pairs)
    assert 0 < beyond <= len(pairs) / 20
    assert MOST_BY_CHANCE == 6


def test_running_out_of_time_says_only_that_a_fact_is_not_yet_by_heart():
    quick = Knowledge().after(Evidence(it, True, day=1, seconds=1.5) for it in ALL_FACTS[::3])
    fact = read_fact("7 × 8")
    later = quick.after([Evidence(fact, False, day=1, out_of_time=True)])

    assert quick.estimate(fact, 1).status is Status.BY_HEART
    assert later.estimate(fact, 1).status is Status.WORKED_OUT
    assert later.chance(fact, 1) == quick.chance(fact, 1)
    assert all(later.estimate(it, 1) == quick.estimate(it, 1) for it in ALL_FACTS if it != fact)


def test_a_child_who_only_ran_out_of_time_has_still_played_that_day():
    ran_out = Evidence(read_fact("7 × 8"), False, day=9, out_of_time=True)
    assert Knowledge().after([ran_out]).day == 9
