"""The lesson for a group, and giving its children the same work."""

from random import Random

import pytest
from django.utils import timezone

from gameplay.actions.trail import move_to_stop
from gameplay.engine import SCHOOL, best_play
from gameplay.engine.aims import needs_its_brackets
from gameplay.engine.facts import fact_in, read_fact
from gameplay.engine.focus import Focus
from gameplay.engine.learning import STOP_BY_KEY, STOPS, Knowledge, Wider, topic_of
from gameplay.engine.reach import EVERYTHING, WITHIN_20
from gameplay.engine.ways import ways_to
from gameplay.models import TrailMove, VisitItem
from gameplay.reports.children import Child
from gameplay.reports.group_lesson import group_lesson
from gameplay.reports.teaching_groups import TeachingGroup
from tests.cast import signed_in
from tests.gameplay.pages import send, url, words
from tests.gameplay.playing import roll, solo_game
from tests.gameplay.reports.answers import answers, facts_of

from .visiting import start_visit


@pytest.mark.parametrize("stop", ["subtract_over_10", "times_10", "times_7"])
def test_a_lesson_keeps_to_one_way_and_ends_on_two_hands_that_need_it(stop):
    child = Child(None, Knowledge(), timezone.localdate(), None)
    lesson = group_lesson(TeachingGroup(stop, {child: facts_of(stop)}))
    facts = {fact_in(way.fact) for way in lesson.ways}
    assert (len(facts), {way.key for way in lesson.ways}) == (6, {lesson.way.key})
    assert lesson.way.table == STOP_BY_KEY[stop].times_table
    assert len(lesson.hands) == 2
    for _hand, best in lesson.hands:
        steps = best.equation.steps
        assert lesson.way.key in {way.key for step in steps for way in ways_to(step)}


def test_making_ten_is_shown_on_a_sum_whose_parts_can_be_told_apart():
    child = Child(None, Knowledge(), timezone.localdate(), None)
    facts = [read_fact("3 + 8"), read_fact("4 + 8")]
    lesson = group_lesson(TeachingGroup("add_over_10", {child: facts}))
    assert (str(lesson.way.fact), lesson.way.crack.parts) == ("8 + 3", (2, 1))


def test_a_child_who_has_not_reached_the_stop_is_not_sent_ahead_to_it(teacher, classroom, ada):
    answers(ada, facts_of("times_7"), right=False)
    move_to_stop([ada], STOP_BY_KEY["add_within_10"])
    page = words(signed_in(teacher).get(url("teach_group", classroom, "times_7")))
    assert "Use paper for Ada" in page
    assert "On their next visits" not in page


def test_the_way_that_a_group_was_given_is_the_one_that_their_visits_teach(teacher, classroom, ada):
    def give(way):
        form = {"students": ada.pk, "stop": "times_9", "way": way}
        return words(signed_in(teacher).post(url("give_way", classroom), form, follow=True))

    assert "not one that the Trail teaches" in give("by_magic")
    assert not TrailMove.objects.exists()
    assert "1 child will practise" in give("split_9")
    game = start_visit(ada, "times_9")
    VisitItem.objects.update(faces="9 × 8", state={"way": "one_fewer_9"})
    assert "9 is 5 and 4." in words(send(signed_in(ada), game, "show"))


def test_home_and_the_table_follow_the_way_that_the_group_was_given(teacher, classroom, ada):
    move_to_stop([ada], STOP_BY_KEY["times_9"], "split_9")
    page = signed_in(teacher).get(url("student_for_parents", classroom, ada))
    assert "How they are being taught: Split it in two" in words(page)
    assert "way-picture" in page.text  # What a parent is to say speaks of the picture.
    game, client = solo_game(ada), signed_in(ada)
    roll(game, "9 8 3 × −")
    send(client, game, "check", equation="9 × 8", value="71", total="76")
    assert "9 is 5 and 4." in words(send(client, game, "show"))


@pytest.mark.parametrize("stop", [it for it in STOPS if it.topic and not it.is_endless], ids=repr)
def test_a_group_without_facts_is_assigned_hands_that_need_what_it_misses(stop):
    child = Child(None, Knowledge(), timezone.localdate(), None)
    focus, chance = Focus.parse(str(TeachingGroup(stop.key, {child: ()}).practice)), Random(1)
    for reach in (WITHIN_20, EVERYTHING) * 3:
        [aim] = focus.rota(reach, chance)
        best = best_play(focus.deal(aim, SCHOOL, chance, reach), SCHOOL).equation
        if stop.topic is Wider.BRACKETS:
            assert needs_its_brackets(best)
        else:
            assert stop.topic in map(topic_of, best.steps)


def test_a_group_that_has_gone_says_so(teacher, classroom):
    page = signed_in(teacher).get(url("teach_group", classroom, "times_7"))
    assert "This group has changed" in words(page)
