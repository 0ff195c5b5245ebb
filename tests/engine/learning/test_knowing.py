import json

import pytest

from gameplay.engine import Sign
from gameplay.engine.equation import Step
from gameplay.engine.facts import ALL_FACTS, read_fact
from gameplay.engine.learning import (
    STOP_BY_KEY,
    Evidence,
    Knowledge,
    Status,
    Wider,
    missed_families,
    often_missed,
    slow_families,
)

from .answering import DIVISIONS, PRODUCTS, TODAY, after, answers_to, by_chance, random_answers

HARD = read_fact("54 / 9")
SEVENS = STOP_BY_KEY["times_7"]


def all_but_division(fact):
    return fact.sign is not Sign.DIVIDE


def test_a_child_who_has_not_answered_knows_nothing_yet():
    assert Knowledge().counts(TODAY) == (0, 0, 0)


def test_facts_never_asked_are_inferred_and_marked_as_such():
    answers = random_answers(100)
    knowledge = after(answers)
    assert knowledge.counts(TODAY).known >= 300
    asked = {fact for fact in ALL_FACTS if knowledge.estimate(fact, TODAY).asked}
    assert asked == {answer.about for answer in answers}


def test_nothing_is_inferred_about_a_sign_or_a_table_further_on_than_was_asked():
    twos = [fact for fact in STOP_BY_KEY["times_2"].facts if fact in PRODUCTS]
    knowledge = after(answers_to(twos * 5, True))
    assert {fact for fact in ALL_FACTS if knowledge.knows(fact, TODAY)} == set(twos)


def test_a_miss_at_a_much_harder_table_adds_no_known_fact():
    twos = [fact for fact in STOP_BY_KEY["times_2"].facts if fact in PRODUCTS]
    knowledge = after(answers_to(twos * 5, True), answers_to([read_fact("11 x 12")], False))
    assert {fact for fact in ALL_FACTS if knowledge.knows(fact, TODAY)} <= set(twos)


def test_a_missing_sign_is_not_counted():
    assert 200 <= after(random_answers(300, all_but_division)).counts(TODAY).known <= 221


@pytest.mark.parametrize("seed", range(3))
def test_being_right_by_chance_is_not_knowing(seed):
    assert after(random_answers(900, by_chance(0.6, seed))).counts(TODAY).known <= 40


def test_counts_follow_a_child_who_learns_and_then_forgets():
    knowledge = after(random_answers(600, all_but_division), random_answers(300, seed=2))
    assert knowledge.counts(TODAY).known >= 300
    knowledge = knowledge.after(random_answers(300, all_but_division, seed=3))
    assert 200 <= knowledge.counts(TODAY).known <= 235


def test_one_slip_leaves_a_fact_known_and_a_second_miss_does_not():
    once = after(random_answers(200), answers_to([HARD], False))
    twice = once.after(answers_to([HARD], False, TODAY + 1))
    assert (once.knows(HARD, TODAY), often_missed(once, TODAY)) == (True, [])
    assert (twice.knows(HARD, TODAY + 1), often_missed(twice, TODAY + 1)) == (False, [HARD])
    assert twice.counts(TODAY + 1).known >= 330


def test_answers_make_the_model_surer():
    before, later = (after(random_answers(it)).estimate(HARD, TODAY) for it in (0, 200))
    assert before.sureness < 0.5 < later.sureness


def test_a_right_answer_with_help_proves_nothing_but_a_miss_with_help_counts():
    chance = Knowledge().chance(PRODUCTS[0], TODAY)
    helped = after(answers_to(PRODUCTS[1:], True, helped=True))
    missed = after(answers_to(PRODUCTS[1:], False, helped=True))
    assert missed.chance(PRODUCTS[0], TODAY) < chance == helped.chance(PRODUCTS[0], TODAY)


def test_what_is_known_with_a_support_is_counted_apart():
    counts = after(random_answers(200, supported=True, seconds=2)).counts(TODAY)
    assert (counts.with_picture, counts.by_heart) == (counts.known, 0)
    assert counts.known >= 300


def test_steps_beyond_the_facts_are_judged_by_their_family():
    steps = [Step(tens, Sign.SUBTRACT, 8) for tens in (80, 70, 60, 50, 40, 30)]
    history = random_answers(100)
    assert after(history, answers_to(steps, True)).knows(Wider.TENS_AND_ONES, TODAY)
    assert not after(history, answers_to(steps, False)).knows(Wider.TENS_AND_ONES, TODAY)


def test_a_step_with_a_fraction_is_no_evidence():
    assert after([Evidence(Step(7, Sign.DIVIDE, 2), False, TODAY)]) == Knowledge()


def test_what_was_learnt_lately_fades_until_it_is_asked_again():
    knowledge = after(
        random_answers(300, all_but_division),
        *(answers_to([HARD], True, TODAY + day) for day in (1, 2, 3)),
    )
    assert knowledge.chance(HARD, TODAY + 300) < knowledge.chance(HARD, TODAY + 4) - 0.05


def test_stopping_to_store_the_model_changes_nothing():
    answers = [
        answer
        for day in range(6)
        for answer in random_answers(60, by_chance(0.85, day), day=day, seed=day, seconds=2 + day)
    ]
    stored = Knowledge.load(json.loads(json.dumps(after(answers[:200]).dump())))
    assert stored.after(answers[200:]) == after(answers)


@pytest.mark.parametrize("wrong_by", [365, -365])
def test_one_lesson_with_the_wrong_date_hides_no_answer(wrong_by):
    def with_a_lesson_on(day):
        return after(
            random_answers(300, all_but_division),
            random_answers(30, all_but_division, day=day, seed=2),
            *(answers_to(DIVISIONS[:40], True, TODAY + later) for later in (2, 3, 4, 5)),
        )

    right, wrong = with_a_lesson_on(TODAY + 1), with_a_lesson_on(TODAY + wrong_by)
    assert all(wrong.knows(fact, TODAY + 5) for fact in DIVISIONS[:40])
    assert wrong.counts(TODAY + 5).known == pytest.approx(right.counts(TODAY + 5).known, abs=15)


class TestSpeed:
    @pytest.mark.parametrize(("seconds", "by_heart"), [(2, True), (4.2, True), (15, False)])
    def test_by_heart_allows_for_slow_typing_but_not_for_slow_thinking(self, seconds, by_heart):
        counts = after(random_answers(400, seconds=seconds)).counts(TODAY)
        assert counts.known == 342
        assert counts.by_heart >= 300 if by_heart else counts.by_heart == 0

    def test_the_same_time_is_slow_for_a_child_who_types_quickly(self):
        def status(usual):
            own = [answers_to([HARD], True, TODAY + day, seconds=4.5) for day in (1, 2, 3, 4)]
            return after(random_answers(400, seconds=usual), *own).estimate(HARD, TODAY + 4).status

        assert (status(1.5), status(4.5)) == (Status.WORKED_OUT, Status.BY_HEART)

    @pytest.mark.parametrize("seconds", [None, 0, 600])
    def test_with_no_real_times_nothing_is_slow(self, seconds):
        knowledge = after(random_answers(300, seconds=seconds))
        assert not knowledge.is_timed
        assert not any(knowledge.estimate(fact, TODAY).is_slow for fact in ALL_FACTS)
        assert slow_families(knowledge, TODAY) == []

    def test_old_times_stop_counting_once_timing_is_switched_off(self):
        slow = after(random_answers(300, seconds=12))
        assert slow.estimate(HARD, TODAY).is_slow
        assert not slow.after(random_answers(200, seed=2)).estimate(HARD, TODAY).is_slow

    def test_time_changes_neither_chances_nor_stars(self):
        quick, slow = (after(random_answers(500, by_chance(0.93), seconds=it)) for it in (1, 40))
        assert quick.earned == slow.earned != {}
        assert all(quick.chance(fact, TODAY) == slow.chance(fact, TODAY) for fact in ALL_FACTS)


class TestGains:
    def learns_twenty_divisions(self, last_day=TODAY + 14):
        return after(
            random_answers(300, all_but_division),
            answers_to(DIVISIONS[:20], False),
            *(answers_to(DIVISIONS[:20], True, day) for day in (TODAY + 10, TODAY + 12, last_day)),
        )

    def test_finding_out_what_was_known_is_no_gain(self):
        knowledge = after(
            *(random_answers(90, by_chance(0.95, day), day=day, seed=day) for day in range(1, 11))
        )
        assert knowledge.counts(10).known >= 330
        assert len(knowledge.learnt_since(0, 10)) <= 3

    def test_a_fact_that_was_missed_and_is_now_known_is_a_gain_from_that_day(self):
        knowledge = self.learns_twenty_divisions()
        assert knowledge.learnt_since(TODAY + 1, TODAY + 14) == DIVISIONS[:20]
        assert knowledge.learnt_since(TODAY + 15, TODAY + 15) == []

    def test_a_gain_that_is_forgotten_is_no_longer_shown(self):
        knowledge = self.learns_twenty_divisions()
        for day in (20, 21):
            knowledge = knowledge.after(answers_to(DIVISIONS[:20], False, TODAY + day))
        assert knowledge.learnt_since(TODAY, TODAY + 21) == []

    def test_repeating_an_answer_just_seen_is_no_gain(self):
        knowledge = after(
            random_answers(200), answers_to([HARD] * 3, False), answers_to([HARD] * 6, True)
        )
        assert knowledge.learnt_since(0, TODAY) == []

    def test_a_gain_dated_next_year_is_not_shown_again_every_week(self):
        knowledge = self.learns_twenty_divisions(last_day=TODAY + 365)
        knowledge.add(Evidence(PRODUCTS[0], True, TODAY + 15))
        assert knowledge.learnt_since(TODAY, TODAY + 30) == DIVISIONS[:20]
        assert knowledge.learnt_since(TODAY + 23, TODAY + 30) == []


class TestNeeds:
    def test_a_missed_family_comes_with_the_facts_that_show_it(self):
        family = STOP_BY_KEY["subtract_over_10"]
        answers = random_answers(300, lambda fact: fact not in family.facts)
        (need,) = missed_families(after(answers), TODAY)
        assert (need.stop, need.asked) == (family, len(need.facts))
        assert set(need.facts) == {answer.about for answer in answers if not answer.right}

    def test_missing_division_is_one_need_and_not_one_for_each_table(self):
        (need,) = missed_families(after(random_answers(400, all_but_division)), TODAY)
        assert need.stop is None

    def test_a_table_that_is_right_but_slow_is_a_need(self):
        knowledge = after(
            random_answers(300, seconds=2),
            *(answers_to(SEVENS.facts, True, TODAY + day, seconds=12) for day in (1, 2)),
        )
        assert SEVENS in [need.stop for need in slow_families(knowledge, TODAY + 2)]
