"""A class's year steers a first visit, until the child's own answers outweigh it."""

from gameplay.engine.facts import ALL_FACTS, read_fact
from gameplay.engine.learning import STOPS, Evidence, Knowledge
from gameplay.engine.trail.first_visit import expected_in
from gameplay.engine.years import YEAR_BY_KEY, YEARS

YOUNG, OLD = YEAR_BY_KEY["year_1"], YEAR_BY_KEY["year_7"]
ONE_RIGHT = Knowledge().after([Evidence(read_fact("1 + 2"), True, 1)])


def stop_in(year, knowledge):
    return expected_in(year, knowledge, 1).current_stop(1)


def test_every_year_starts_with_the_easiest_sums():
    assert {stop_in(year, Knowledge()) for year in YEARS} == {STOPS[0]}


def test_one_right_answer_takes_only_an_older_child_on_to_the_tables():
    assert stop_in(YOUNG, ONE_RIGHT).times_table is None
    assert stop_in(OLD, ONE_RIGHT).number > STOPS[4].number


def test_thirty_answers_outweigh_the_year():
    def gap(knowledge):
        young, old = (expected_in(year, knowledge, 1) for year in (YOUNG, OLD))
        return max(old.chance(fact, 1) - young.chance(fact, 1) for fact in ALL_FACTS)

    only_sums = (Evidence(fact, fact.sign in "+−", 1) for fact in ALL_FACTS[::11][:30])
    later = Knowledge().after(only_sums)
    assert gap(later) < gap(ONE_RIGHT) / 3
    assert stop_in(OLD, later).number <= STOPS[4].number


def test_the_year_leaves_what_is_known_of_the_child_alone():
    before = ONE_RIGHT.dump()
    expected_in(OLD, ONE_RIGHT, 1)
    assert ONE_RIGHT.dump() == before
