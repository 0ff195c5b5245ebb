from gameplay.engine.facts import ALL_FACTS, read_fact
from gameplay.engine.years import YEAR_BY_KEY, YEARS


def facts_of(key):
    return set(YEAR_BY_KEY[key].facts)


def test_england_asks_for_every_fact_by_the_end_of_year_4():
    assert read_fact("7 × 8") in facts_of("year_3")
    assert read_fact("6 × 7") not in facts_of("year_3")
    assert facts_of("year_4") == facts_of("year_9") == set(ALL_FACTS)


def test_the_common_core_never_asks_for_the_elevens_or_twelves():
    assert read_fact("9 × 9") in facts_of("grade_3") - facts_of("grade_2")
    assert not {read_fact("2 × 11"), read_fact("36 ÷ 3")} & facts_of("grade_8")


def test_each_year_is_followed_by_one_that_exists_and_keeps_its_facts():
    for year in YEARS:
        assert year.next in YEARS
        assert set(year.facts) <= set(year.next.facts)
