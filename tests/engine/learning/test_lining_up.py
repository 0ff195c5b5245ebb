"""Quick facts are chosen a line at a time, for as long as the child is right."""

from random import Random

import pytest

from gameplay.engine import trail
from gameplay.engine.facts import ALL_FACTS
from gameplay.engine.learning import STOP_BY_KEY, Evidence, Knowledge, Wider

from .answering import TODAY, after, answers_to, random_answers

SEVENS = STOP_BY_KEY["times_7"]


def sure_child():
    return after(random_answers(400), answers_to(12 * list(Wider), True))


def next_item(knowledge, played, stop=SEVENS):
    return trail.next_item(knowledge, stop, played, today=TODAY + 1, chance=Random(len(played)))


def test_after_its_first_fact_a_round_with_no_miss_needs_no_model():
    first = next_item(sure_child(), [])
    played = [trail.Answered(first, True)]
    while not isinstance(played[-1].item, trail.OwnTurn):
        played.append(trail.Answered(next_item(None, played), True))
    assert [it.item.faces for it in played[1:-2]] == [faces for faces, _ in first.lined_up]
    assert len({it.item.topics for it in played[:-2]}) == 8
    assert isinstance(played[-2].item, trail.RobotsTurn)


def test_a_miss_has_the_line_chosen_afresh_with_that_fact_in_it():
    knowledge = sure_child()
    first = next_item(knowledge, [])
    assert first.faces not in dict(first.lined_up)
    knowledge.add(Evidence(first.step, False, TODAY + 1))
    second = next_item(knowledge, [trail.Answered(first, False)])
    line = [trail.QuickFact.read(faces, state) for faces, state in second.lined_up]
    assert first.topics in [item.topics for item in line]


def test_supposing_that_a_child_is_right_changes_nothing_that_is_known_of_them():
    knowledge = sure_child()
    before = knowledge.dump()
    assert next_item(knowledge, []).lined_up
    assert knowledge.dump() == before


def test_a_first_visit_chooses_one_fact_at_a_time():
    assert not next_item(after(random_answers(5)), [], stop=None).lined_up


@pytest.mark.parametrize(("seconds", "is_told"), [(1.2, True), (12.0, False)])
def test_only_a_real_quick_answer_is_announced_as_by_heart(seconds, is_told):
    knowledge = Knowledge().after(Evidence(it, True, TODAY, seconds=5.0) for it in ALL_FACTS)
    knowledge.add(Evidence(ALL_FACTS[0], True, TODAY, seconds=1.0))
    played = []
    while item := next_item(knowledge, played):
        played.append(trail.Answered(item, True))
        if isinstance(item, trail.QuickFact):
            knowledge.add(Evidence(item.step, True, TODAY + 1, seconds=seconds))
    facts = [it.item for it in played if isinstance(it.item, trail.QuickFact)]
    assert any(item.is_slow and item.lined_up for item in facts)
    assert any(item.just_by_heart for item in facts) is is_told
