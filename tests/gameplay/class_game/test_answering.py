import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.actions.students import add_student, move_student, remove_student
from gameplay.actions import crediting
from gameplay.actions.class_game import leading
from gameplay.actions.erasing import erase_student
from gameplay.engine.facts import read_fact
from gameplay.models import ClassGame, ClassGameAnswer, Game, Turn
from gameplay.player.stars import stars_of
from gameplay.reports.exports import attempt_rows, yes_or_no
from gameplay.reports.figures import Share, figures_of
from gameplay.reports.learning import knowledge_of
from gameplay.reports.scope import Scope
from gameplay.reports.student_data import student_data
from tests.cast import HTMX, make_class
from tests.gameplay.pages import send

from .lesson import BELOW_ZERO, BEST, FAR, SLIP, WRONG_TOTAL, Child, answered, words

pytestmark = pytest.mark.database
SECOND_BEST = {"equation": "(7 × 8) − 50", "first": "56", "value": "6"}


def test_a_right_and_a_wrong_answer_look_alike_until_the_reveal(game, ada):
    child = Child(game, ada)
    right, wrong = (re.sub("[0-9]+", "", child.send(typed).text) for typed in (BEST, SLIP))
    assert "Sent:" in right
    assert right == wrong
    assert not Game.objects.exists()
    assert not knowledge_of(ada).memories
    assert ClassGameAnswer.objects.get().stars is None


@pytest.mark.parametrize("typed", [WRONG_TOTAL, BELOW_ZERO])
def test_a_total_is_asked_for_whether_or_not_the_equation_counts(game, ada, typed):
    assert "type your total" in words(Child(game, ada).send(typed | {"total": ""}))
    assert not ClassGameAnswer.objects.exists()


def test_show_me_never_opens_in_a_class_game(game, leader, ada):
    child = Child(game, ada)
    pages = [child.send(SLIP), child.send(SLIP | {"move": "show"})]
    leader.press("next")
    pages += [child.open(), send(child.client, Game.objects.get(), "show")]
    for page in pages:
        assert "Show me" not in page.text
        assert "led-step" not in page.text
    assert Turn.objects.get().highest_hint == 0


def test_only_the_last_answer_counts_in_figures_and_facts(game, leader, ada, omar):
    for student, answers in ((ada, [SLIP, BEST]), (omar, [BEST, SLIP])):
        child = Child(game, student)
        for typed in answers:
            child.send(typed)
    leader.press("next")
    assert figures_of(Scope(game.classroom, ada)).accuracy == Share(1, 1)
    assert figures_of(Scope(game.classroom, ada)).best_found == Share(1, 1)
    assert figures_of(Scope(game.classroom, omar)).accuracy == Share(0, 1)
    assert knowledge_of(ada).memory(read_fact("6x8")).just_right
    assert knowledge_of(omar).memory(read_fact("6x8")).just_missed


@pytest.mark.parametrize(
    ("typed", "stars", "told"),
    [
        (BEST, 3, "Right! You got down to 3."),
        (FAR, 1, "Right! You got down to 90."),
        (SLIP, 0, "It looks as if you worked out 6 × 9, one row away. 6 × 8 = 48"),
        (WRONG_TOTAL, 1, "Total: 2 + 45 + 2 = 49"),
        (BELOW_ZERO, 0, "This equation is not allowed. The answer is below 0."),
    ],
)
def test_the_reveal_shows_a_child_their_own_result(game, leader, ada, typed, stars, told):
    child = Child(game, ada)
    child.send(typed)
    leader.press("next")
    assert told in words(child.poll())
    assert "The best was" not in words(child.poll())
    assert game.stars == stars


def test_an_answer_after_the_reveal_is_told_that_it_was_late(game, leader, ada, omar):
    slow, changed = Child(game, ada), Child(game, omar)
    changed.send(SLIP)
    leader.press("next")
    assert "missed the reveal, so it was not counted" in words(slow.send(BEST))
    assert "The one before counts" in words(changed.send(BEST))
    assert "late" not in words(changed.send(SLIP))
    leader.press("next", "next")
    assert "Your answer to hand 1 missed the reveal" in words(slow.send(BEST))
    assert Turn.objects.get().typed_first == "54"


def test_an_answer_that_the_network_lost_is_told_so_with_the_next_hand(game, leader, ada, omar):
    lost, arrived = Child(game, ada), Child(game, omar)
    arrived.send(BEST)
    leader.press("next", "next", "next")
    assert "Your answer to hand 1 missed the reveal" in words(lost.poll(unheard=1))
    assert "missed" not in words(arrived.poll(unheard=1))


def test_a_hand_still_to_come_can_be_neither_seen_nor_answered(game, ada):
    child = Child(game, ada)
    assert ">50<" not in child.open().text
    assert "not counted" in words(child.send(SECOND_BEST, hand=2))


def test_a_latecomer_gets_the_current_hand(game, leader, ada):
    leader.press("next", "next", "next")
    late = Child(game, ada)
    assert "Hand 2 of 2" in words(late.open())
    assert "late" in words(late.send(BEST))
    assert "Sent:" in words(late.send(SECOND_BEST, hand=2))


def test_an_answer_is_no_news_for_a_classmate(game, ada, omar):
    waiting = Child(game, ada)
    seen = waiting.open().context["screen"].sync.stamp
    Child(game, omar).send(BEST)
    assert waiting.poll(seen).status_code == 204


def test_an_answer_and_a_new_hand_take_few_queries(game, ada, django_assert_max_num_queries):
    child = Child(game, ada)
    with django_assert_max_num_queries(8):
        child.send(BEST)
    with django_assert_max_num_queries(4):
        child.poll()


def test_a_reveal_takes_as_many_queries_for_any_class(classroom, game):
    def queries_to_reveal(children):
        for number in range(children):
            answered(game, add_student(classroom, f"Child {children} {number}", ""), BEST)
        with CaptureQueriesContext(connection) as queries:
            leading.go_on(game, game.place)
        ClassGame.objects.update(stage="answering", hands_revealed=0, target=0)
        game.players.all().delete()
        game.refresh_from_db()
        return len(queries)

    assert queries_to_reveal(2) == queries_to_reveal(12)


def test_a_game_moved_midway_leaves_later_hands_with_the_signed_in_child(game, leader, ada, omar):
    answered(game, ada, BEST)
    leader.press("next", "next", "next")
    crediting.move_game(Game.objects.get(), ada, omar)
    answered(game, ada, SECOND_BEST)
    leader.press("next")
    assert set(Turn.objects.values_list("number", "student")) == {(1, omar.pk), (2, ada.pk)}


def test_a_game_that_is_left_out_stays_out(game, leader, ada):
    answered(game, ada, BEST)
    leader.press("next", "next", "next")
    crediting.leave_out(Game.objects.get(), ada)
    answered(game, ada, SECOND_BEST)
    leader.press("next")
    assert list(Turn.objects.values_list("counted", flat=True)) == [False, False]


def test_a_childs_record_can_be_read_but_not_played_on(game, leader, ada):
    child = Child(game, ada)
    child.send(SLIP)
    leader.press("end")
    record = Game.objects.get()
    for name in ("table", "review"):
        assert child.client.get(reverse(f"gameplay:{name}", args=[record.pk])).status_code == 200
    move = {"move": "roll", "version": record.version, "seat": record.seats.get().pk}
    child.client.post(reverse("gameplay:move", args=[record.pk]), move, headers=HTMX)
    assert Turn.objects.count() == 1
    report = reverse("gameplay:student_game", args=[game.classroom_id, ada.pk, record.pk])
    assert "Wrong first time" in words(leader.client.get(report))


def test_a_child_who_leaves_the_class_is_out_of_the_game(game, leader, ada):
    child = Child(game, ada)
    child.send(BEST)
    remove_student(game.classroom, ada)
    assert child.send(FAR)["HX-Redirect"] == "/sign-in/"
    leader.press("next")
    assert not Turn.objects.exists()


def test_a_child_who_moves_to_another_class_is_sent_home_at_once(game, teacher, ada):
    child, version = Child(game, ada), game.version
    move_student(game.classroom, ada, make_class(teacher, "5C"))
    game.refresh_from_db()
    assert game.version > version  # This wakes a poll that the server is holding.
    assert child.poll()["HX-Redirect"] == child.send(BEST)["HX-Redirect"] == "/"
    assert "You have moved from 4B to 5C" in words(child.client.get("/"))


def test_answers_are_in_a_childs_download_and_go_when_they_are_erased(game, leader, ada, omar):
    answered(game, ada, SLIP)
    answered(game, omar, BEST)
    [place] = student_data(ada)["recent_class_games"]
    assert place["answers"][0]["typed_first"] == "54"
    leader.press("next")
    erase_student(ada)
    assert ClassGameAnswer.objects.get().player.student == Turn.objects.get().student == omar
    assert "54" not in leader.reads()


def test_a_day_later_only_the_students_own_games_are_left(clock, game, leader, ada):
    answered(game, ada, BEST)
    leader.press("end")
    leading.clear_old_class_games()
    assert ClassGame.objects.exists()
    clock.wait(days=1, minutes=1)
    leading.clear_old_class_games()
    assert not ClassGameAnswer.objects.exists()
    assert figures_of(Scope(game.classroom)).accuracy == Share(1, 1)


@pytest.mark.parametrize(("typed", "stars"), [(SLIP, 0), (BELOW_ZERO, 0), (WRONG_TOTAL, 1)])
def test_a_wrong_answer_is_a_finished_turn_on_every_page(game, leader, ada, typed, stars):
    child = Child(game, ada)
    child.send(typed)
    leader.press("end")
    record, scope = Game.objects.get(), Scope(game.classroom)

    assert figures_of(scope).finished_turns == 1
    headings, row = attempt_rows(scope)
    assert row[headings.index("Turn finished")] == yes_or_no(True)
    report = reverse("gameplay:student_game", args=[game.classroom_id, ada.pk, record.pk])
    assert "no second try" in words(leader.client.get(report))
    review = words(child.client.get(reverse("gameplay:review", args=[record.pk])))
    assert "Turn 1" in review
    assert f"{stars} star" in review
    assert stars_of(ada, knowledge_of(ada)) == game.stars == stars
