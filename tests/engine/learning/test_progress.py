import pytest

from gameplay.engine.facts import ALL_FACTS
from gameplay.engine.learning import STOP_BY_KEY, STOPS, Knowledge, Wider

from .answering import TODAY, after, answers_to, by_chance, random_answers

FIRST, ACROSS_TEN, TWOS = STOPS[0], STOP_BY_KEY["subtract_over_10"], STOP_BY_KEY["times_2"]
TWELVES = STOP_BY_KEY["times_12"]


def test_the_stored_keys_and_their_order_never_change():
    assert " ".join(STOP_BY_KEY) == (
        "add_within_10 subtract_within_10 add_over_10 subtract_over_10"
        " times_2 times_10 times_5 times_3 times_4 times_8 zero_and_one brackets"
        " times_6 times_9 times_7 times_11 times_12 two_digit_adding two_digit_times tricky"
    )
    assert [stop.number for stop in STOPS] == list(range(20))


def test_every_fact_has_a_stop():
    assert {fact for stop in STOPS for fact in stop.facts} == set(ALL_FACTS)


@pytest.mark.parametrize(
    ("facts", "days", "stars"), [(5, 1, 0), (7, 1, 1), (13, 1, 2), (25, 1, 2), (25, 2, 3)]
)
def test_stars_come_half_way_on_finishing_and_when_all_has_lasted(facts, days, stars):
    knowledge = after(*(answers_to(FIRST.facts[:facts], True, day) for day in range(days)))
    assert knowledge.stars(FIRST) == stars


@pytest.mark.parametrize(("each_day", "days", "stars"), [(6, 1, 1), (12, 1, 2), (4, 4, 3)])
def test_a_stop_without_facts_earns_stars_by_right_answers(each_day, days, stars):
    knowledge = after(*(answers_to([Wider.BRACKETS] * each_day, True, day) for day in range(days)))
    assert knowledge.stars(STOP_BY_KEY["brackets"]) == stars


def test_stars_and_finished_stops_are_never_lost():
    knowledge = after(answers_to(FIRST.facts, True), answers_to(FIRST.facts * 3, False, TODAY + 1))
    assert not knowledge.knows(FIRST.facts[0], TODAY + 1)
    assert (knowledge.stars(FIRST), knowledge.progress(FIRST, TODAY + 1)) == (2, 1)
    assert knowledge.current_stop(TODAY + 1) is STOPS[1]


def test_a_child_who_is_right_by_chance_stays_near_the_start():
    knowledge = after(random_answers(2000, by_chance(0.6)))
    assert knowledge.current_stop(TODAY).number <= 2


def test_stops_that_are_known_by_inference_are_passed_over_without_stars():
    knowledge = after(random_answers(60))
    assert knowledge.current_stop(TODAY).number >= TWELVES.number - 2
    assert not knowledge.is_finished(TWOS)


def test_a_child_goes_back_to_a_stop_that_was_passed_over_wrongly_but_not_for_a_slip():
    knowledge = after(random_answers(60))
    stop = knowledge.current_stop(TODAY)
    slipped = knowledge.after(answers_to(TWOS.facts[:1], False))
    assert slipped.current_stop(TODAY).number > TWOS.number < stop.number
    assert knowledge.after(answers_to(TWOS.facts[:10], False)).current_stop(TODAY) is TWOS


def test_a_child_who_is_moved_stays_until_they_know_the_stop_and_goes_on_from_there():
    knowledge = after(answers_to(FIRST.facts[:8], True))
    assert knowledge.current_stop(TODAY, TWOS) is TWOS
    knowledge = knowledge.after(answers_to(TWOS.facts, True))
    assert knowledge.current_stop(TODAY, TWOS, held=True) is TWOS
    assert knowledge.current_stop(TODAY, TWOS).number > TWOS.number


def test_a_child_moved_back_to_a_finished_stop_that_they_have_forgotten_stays_there():
    knowledge = after(answers_to(TWOS.facts, True), answers_to(TWOS.facts, False, TODAY + 50))
    assert knowledge.is_finished(TWOS)
    assert knowledge.current_stop(TODAY + 50, TWOS) is TWOS


def test_what_was_earned_before_an_upgrade_is_kept():
    knowledge = Knowledge()
    knowledge.keep({"times_2": 3, "times_10": 1}, reached=TWOS)
    knowledge = knowledge.after(answers_to(ACROSS_TEN.facts + TWOS.facts, False))
    tens = STOP_BY_KEY["times_10"]
    assert (knowledge.stars(TWOS), knowledge.progress(tens, TODAY)) == (3, 0.5)
    assert knowledge.current_stop(TODAY) is tens
