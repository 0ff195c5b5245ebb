from itertools import groupby

import pytest
from django.test import Client
from django.utils import timezone

from gameplay.actions import pausing, trail
from gameplay.actions.crediting import leave_out, move_game
from gameplay.engine.facts import fact_in
from gameplay.engine.learning import STOP_BY_KEY, STOPS
from gameplay.models import ClassSettings, Game, Visit, VisitItem
from gameplay.reports.learning import knowledge_of
from gameplay.reports.trail import stop_of
from gameplay.trail_names import stop_name
from tests.cast import signed_in
from tests.gameplay.pages import hx_move, send, url, words
from tests.gameplay.playing import state_of

from .visiting import answer_fact, asked, finish_visit, play_one_item, start_visit, visit


def here(student):
    return stop_of(student, knowledge_of(student))


def press_play(client, **fields):
    response = client.post(url("visit_trail"), fields)
    return Game.objects.filter(pk=response.url.split("/")[-2] or 0).first()


def test_a_first_visit_places_a_child_by_what_they_know(ada, omar):
    assert here(ada) is None
    finish_visit(press_play(signed_in(ada)), knows=lambda step: step.sign in "+−")
    finish_visit(press_play(signed_in(omar)), knows=lambda step: False)
    assert (here(ada).key, here(omar).key) == ("times_2", "add_within_10")
    assert Visit.objects.get(seat__game=press_play(signed_in(ada))).stop == "times_2"


def test_a_placing_played_under_the_wrong_name_goes_with_its_game(ada, omar):
    game = visit(ada, stop=None)
    placed_at = here(ada)
    move_game(game, ada, omar)
    assert (here(ada), here(omar)) == (None, placed_at)
    leave_out(game, omar)
    assert here(omar) is None


def test_a_visit_is_three_rounds_of_a_warm_up_and_a_turn_each(ada):
    game = visit(ada)
    kinds = VisitItem.objects.order_by("number").values_list("kind", flat=True)
    assert [kind for kind, _ in groupby(kinds)] == ["quick_fact", "robots_turn", "hand"] * 3
    assert list(kinds).count("quick_fact") >= 20
    assert game.turns.filter(status="scored").count() == 3
    assert (game.status, game.rules) == ("finished", "school")
    assert "Round 3 of 3" in words(signed_in(ada).get(url("table", game)))


def test_a_right_answer_brings_the_next_fact_and_keeps_its_time(ada):
    game, client = start_visit(ada), signed_in(ada)
    first = asked(game)
    page = send(client, game, "answer", value=first.step.result, took_ms="7500")
    first.refresh_from_db()
    assert (first.right, ada.first_answers.get().took_ms, asked(game).number) == (True, 7500, 2)
    assert f"Right! {asked(game).step} =" in words(page)


def test_a_miss_is_named_and_shown_and_asked_again_later(ada):
    game, client = start_visit(ada), signed_in(ada)
    step = asked(game).step
    page = send(client, game, "answer", value=step.result + 1)
    for shown in (page, client.get(url("table", game))):
        assert f"Not {step.result + 1}." in words(shown)
    finish_visit(game)
    later = [item for item in VisitItem.objects.order_by("number") if item.is_quick_fact][1:]
    assert fact_in(step) != fact_in(later[0].step)
    assert fact_in(step) in [fact_in(item.step) for item in later[:8]]


def test_an_answer_sent_twice_counts_once(ada):
    game, client = start_visit(ada), signed_in(ada)
    move = hx_move(game, "answer", value=asked(game).step.result)
    client.post(**move)
    assert "data-stale" in client.post(**move).text
    assert list(VisitItem.objects.order_by("number").values_list("right", flat=True)) == [
        True,
        None,
    ]


@pytest.mark.parametrize("move", [{"move": "roll"}, {"move": "answer"}, {"move": "hint"}])
def test_a_fact_cannot_be_passed_over(ada, move):
    game = start_visit(ada)
    assert send(signed_in(ada), game, **move).status_code == 200
    assert (VisitItem.objects.get().right, game.turns.count()) == (None, 0)


@pytest.mark.parametrize("took_ms", ["", "-4", "soon", "9" * 40, "²"])
def test_an_answer_counts_though_its_time_makes_no_sense(ada, took_ms):
    game = start_visit(ada)
    send(signed_in(ada), game, "answer", value=asked(game).step.result, took_ms=took_ms)
    assert ada.first_answers.values_list("right", "took_ms").get() == (True, None)


def test_play_goes_back_to_todays_visit_but_not_to_yesterdays(ada, clock):
    trail.move_to_stop([ada], STOP_BY_KEY["times_4"])
    game = press_play(signed_in(ada))
    answer_fact(game)
    assert press_play(signed_in(ada)) == game
    clock.wait(days=1)
    assert press_play(signed_in(ada)) != game
    assert state_of(game).game.status == "stopped"
    assert VisitItem.objects.filter(right=True).count() == 1


def test_a_match_is_carried_on_though_its_answers_have_moved_the_child_to_the_next_stop(ada):
    visit(ada, stop=None, knows=lambda step: step.sign in "+−")
    client, twos = signed_in(ada), STOP_BY_KEY["times_2"]
    while here(ada) is twos:
        play_one_item(game := press_play(client))
    assert not state_of(game).game.is_over
    assert "Carry on" in words(client.get("/"))
    assert press_play(client) == game
    finish_visit(game)
    assert f"Next stop: {stop_name(here(ada))}" in words(client.get(url("table", game)))
    assert "Carry on" not in words(client.get("/"))
    assert Visit.objects.get(seat__game=press_play(client)).stop == here(ada).key


def test_a_teachers_move_comes_before_an_unfinished_match(ada):
    game, client = start_visit(ada, "times_4"), signed_in(ada)
    assert press_play(client) == game
    trail.move_to_stop([ada], STOP_BY_KEY["times_7"])
    assert "Carry on" not in words(client.get("/"))
    assert Visit.objects.get(seat__game=press_play(client)).stop == "times_7"


def test_a_child_at_the_tables_may_practise_any_of_them_and_keeps_their_place(ada, omar):
    trail.move_to_stop([ada], STOP_BY_KEY["times_2"])
    trail.move_to_stop([omar], STOP_BY_KEY["subtract_over_10"])
    game = finish_visit(press_play(signed_in(ada), stop="times_7"))
    assert (Visit.objects.get(seat__game=game).stop, here(ada).key) == ("times_7", "times_2")
    refused = signed_in(omar).post(url("visit_trail"), {"stop": "times_7"}, follow=True)
    assert "not reached that stop" in words(refused)


def test_a_land_that_was_passed_over_says_how_to_earn_its_certificate(ada):
    trail.move_to_stop([ada], STOP_BY_KEY["times_2"])
    lands = ("meadow", "woods")
    behind, own = (words(signed_in(ada).get("/", {"land": land})) for land in lands)
    assert "Two stars at every stop earn a certificate." in behind
    assert "certificate" not in own


def test_a_pause_holds_a_quick_fact_too(ada, classroom):
    game = start_visit(ada)
    pausing.pause(classroom)
    send(signed_in(ada), game, "answer", value=asked(game).step.result)
    assert VisitItem.objects.get().right is None


def test_a_child_may_go_back_to_a_stop_but_not_ahead(ada):
    trail.move_to_stop([ada], STOP_BY_KEY["times_4"])
    client = signed_in(ada)
    for stop, reason in (("brackets", "not reached that stop"), ("x", "no such stop")):
        assert reason in words(client.post(url("visit_trail"), {"stop": stop}, follow=True))
    assert Visit.objects.get(seat__game=press_play(client, stop="times_2")).stop == "times_2"


def test_a_child_moves_on_from_a_finished_stop_unless_their_teacher_sends_them_back(ada, clock):
    twos = STOP_BY_KEY["times_2"]
    trail.move_to_stop([ada], twos)
    for _day in range(8):
        if here(ada) is twos:
            visit(ada, "times_2")
            clock.wait(days=1)
    assert here(ada).number > twos.number
    trail.move_to_stop([ada], twos)
    assert here(ada) is twos
    visit(ada, "times_2")
    assert here(ada).number > twos.number


def test_this_weeks_tables_come_into_a_visit_until_the_week_ends(ada, classroom, clock):
    ClassSettings.objects.create(
        classroom=classroom, times_tables=[7], times_tables_until=timezone.localdate()
    )
    ada.refresh_from_db()
    visit(ada, "times_2")
    steps = [item.step for item in VisitItem.objects.all() if item.is_quick_fact]
    assert sum(7 in (step.left, step.right) for step in steps) >= 6
    clock.wait(days=1)
    assert Visit.objects.get(seat__game=start_visit(ada, "times_2")).times_tables == []


def test_a_visitor_can_try_the_first_stop(db):
    client = Client()
    game = press_play(client, stop="times_7")
    assert "data-guided" in client.get(url("table", game)).text
    game = finish_visit(game)
    assert Visit.objects.get().stop == STOPS[0].key
    assert "Adding up to 10" in words(client.get(url("table", game)))


def test_a_visit_cannot_be_started_as_a_plain_game(ada):
    game = visit(ada, stop=None)
    assert signed_in(ada).post(url("play_again", game)).url == url("table", game)
    assert Game.objects.count() == 1


def test_placing_ends_on_the_stop_that_a_teacher_chose_meanwhile(ada):
    game = start_visit(ada, stop=None)
    trail.move_to_stop([ada], STOP_BY_KEY["times_5"])
    finish_visit(game)
    assert stop_name(STOP_BY_KEY["times_5"]) in words(signed_in(ada).get(game.get_absolute_url()))


def test_a_visit_full_of_misses_ends_with_praise_for_trying(ada):
    ending = words(signed_in(ada).get(url("table", visit(ada, knows=lambda step: False))))
    assert "you kept going" in ending
    assert "finished this stop" not in ending
