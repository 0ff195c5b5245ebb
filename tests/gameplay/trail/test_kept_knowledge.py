"""The model that is kept for each child is always what their answers add up to."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

from gameplay.actions import learning
from gameplay.actions.crediting import leave_out, move_game, put_back
from gameplay.actions.learning import catch_up, keep, keep_everyone
from gameplay.engine.facts import read_fact
from gameplay.models import FirstAnswer, KeptKnowledge
from gameplay.reports.learning import answers_not_kept, knowledge_of, knowledge_of_each
from plumbing.heavy import MAY_STEP_ASIDE, SteppedAside
from tests.gameplay.playing import answer, finish_turn, hint, roll, solo_game

from .visiting import visit

pytestmark = pytest.mark.database
SEVEN_EIGHTS = read_fact("7 × 8")


def dealt(student):
    game = solo_game(student, mode="practice", skill="times_tables")
    roll(game, "7 8 53 × −")
    return game


@pytest.fixture
def played_right(clock):
    """Each game is on a new day, as the model takes an answer that is given again at once for an
    echo."""

    def play(student):
        clock.wait(days=1)
        game = dealt(student)
        answer(game, "(8 × 7) − 53", 3)
        return game

    return play


def rights(student):
    return knowledge_of(student).memory(SEVEN_EIGHTS).rights


def test_a_miss_that_no_step_explains_is_put_down_to_the_weaker_step(ada):
    for _ in range(3):
        answer(dealt(ada), "(7 × 8) − 53", 1, first=54)
    answer(dealt(ada), "(7 × 8) − 53", 40)
    assert knowledge_of(ada).memory(SEVEN_EIGHTS).recent == "0000"


def test_an_answer_after_a_hint_is_no_evidence_of_knowing(ada):
    game = dealt(ada)
    hint(game, 3)
    finish_turn(game)
    assert rights(ada) == 0


def test_a_lesson_with_the_clock_a_year_ahead_hides_no_later_answer(ada, clock, played_right):
    clock.wait(days=365)
    played_right(ada)
    keep(ada.pk)
    clock.wait(days=-364)
    answer(dealt(ada), "(7 × 8) − 53", 1, first=54)
    assert knowledge_of(ada).memory(SEVEN_EIGHTS).recent == "10"
    assert keep_everyone(rest_seconds=0) == 1
    assert knowledge_of(ada).memory(SEVEN_EIGHTS).recent == "10"


def test_moving_and_leaving_out_a_game_correct_what_was_kept(ada, omar, played_right):
    def both():
        now = [rights(ada), rights(omar)]
        keep_everyone(rest_seconds=0)
        assert [rights(ada), rights(omar)] == now
        return now

    game = played_right(ada)
    played_right(omar)
    assert both() == [1, 1]
    move_game(game, ada, omar)
    assert both() == [0, 2]
    leave_out(game, omar)
    assert both() == [0, 1]
    put_back(game, omar)
    assert both() == [0, 2]


def test_a_correction_that_crosses_keeping_is_not_undone(ada, monkeypatch, played_right):
    game, read = played_right(ada), learning.answers_since

    def read_and_then_correct(*arguments):
        found = read(*arguments)
        leave_out(game, ada)
        return found

    monkeypatch.setattr(learning, "answers_since", read_and_then_correct)
    keep(ada.pk)
    assert rights(ada) == 0


def test_an_answer_that_commits_after_a_later_one_is_not_lost(ada, played_right):
    played_right(ada)
    played_right(ada)
    late = FirstAnswer.objects.filter(pk=FirstAnswer.objects.earliest("pk").pk)
    late.update(counted=False)
    keep(ada.pk)
    late.update(counted=True)
    keep(ada.pk)
    assert rights(ada) == 2


def test_what_is_kept_equals_what_is_rebuilt(ada, clock):
    for _ in range(2):
        clock.wait(days=1)
        visit(ada, knows=lambda step: 7 not in (step.left, step.right))
    keep(ada.pk)
    kept = KeptKnowledge.objects.get().dumped
    assert len(json.loads(kept)["memories"]) > 10

    printed = StringIO()
    call_command("rebuild_knowledge", stdout=printed)
    assert KeptKnowledge.objects.get().dumped == kept
    assert printed.getvalue() == "Children worked out afresh: 1.\n"
    KeptKnowledge.objects.all().delete()
    assert knowledge_of(ada).dump() == json.loads(kept)


def test_a_page_that_would_add_many_answers_steps_aside_and_keeps_them(
    ada, rf, monkeypatch, played_right
):
    monkeypatch.setattr(learning, "MOST_ANSWERS_TO_ADD_AT_ONCE", 1)
    played_right(ada)
    under_serve = rf.get("/", **{MAY_STEP_ASIDE: True})
    under_serve.user = ada
    with pytest.raises(SteppedAside):
        catch_up(under_serve, [ada.pk])
    catch_up(rf.get("/"), [ada.pk])
    assert not answers_not_kept([ada.pk]).exists()
    catch_up(under_serve, [ada.pk])


def test_a_whole_class_takes_three_queries(ada, omar, mei, django_assert_num_queries, played_right):
    for child in (ada, omar):
        played_right(child)
        keep(child.pk)
        played_right(child)
    with django_assert_num_queries(3):
        known = knowledge_of_each([ada.pk, omar.pk, mei.pk])
    assert [each.memory(SEVEN_EIGHTS).rights for each in known.values()] == [2, 2, 0]
