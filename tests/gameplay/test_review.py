import re

import pytest
from django.urls import reverse

from gameplay.actions.games import start_assignment
from gameplay.models import Assignment, Attempt, Turn
from tests.cast import HTMX, signed_in
from tests.gameplay.pages import words
from tests.gameplay.playing import answer, finish_turn, roll, solo_game
from tests.gameplay.trail.visiting import answer_fact, finish_visit, put_right, start_visit


@pytest.fixture
def game(ada):
    game = solo_game(ada, rounds=2)
    roll(game, "4 6 3 - /")
    answer(game, "4 - 3", 1, 9)
    roll(game, "5 6 4 x 2")
    finish_turn(game)
    return game


def test_the_review_splits_the_total_into_forced_and_saveable_points(ada, game):
    page = words(signed_in(ada).get(reverse("gameplay:review", args=[game.pk])))
    assert "28 points in all 21 came from the dice 7 could be saved" in page
    assert "4 − 3 = 1 Left over: 6 ÷ Scores 9 points" in page
    assert page.partition("Turn 1")[2].count("Try again") == 1


def test_the_best_equation_is_folded_away_beside_try_again(ada, game):
    page = signed_in(ada).get(reverse("gameplay:review", args=[game.pk]))
    assert "4 − ( 6 ÷ 3 )" in words(page)
    page.content = re.sub(r"(?s)<details>.*?</details>", "", page.text)
    assert "4 − ( 6 ÷ 3 )" not in words(page)


def test_trying_again_changes_no_record(ada, game):
    before = list(Turn.objects.values()), Attempt.objects.count()
    url = reverse("gameplay:try_again", args=[game.pk, game.turns.get(number=1).pk])
    move = {"move": "check", "equation": "4 - (6 / 3)", "value": "2"}
    assert "That is the best" in words(signed_in(ada).post(url, move, headers=HTMX))
    assert (list(Turn.objects.values()), Attempt.objects.count()) == before


def test_a_turn_under_way_cannot_be_reviewed_or_tried(ada):
    game = solo_game(ada)
    roll(game)
    browser = signed_in(ada)
    assert browser.get(reverse("gameplay:review", args=[game.pk])).url == game.get_absolute_url()
    url = reverse("gameplay:try_again", args=[game.pk, game.turns.get().pk])
    assert browser.get(url).status_code == 404


def check_dice(dice, rules="box"):
    return reverse("gameplay:check_dice", query={"dice": dice, "rules": rules})


def test_anyone_can_check_real_dice_and_step_through_the_hints(client, db):
    url = check_dice("4 - 6 / 3")
    move = {"move": "check", "equation": "4 - (6 / 3)", "value": "1"}
    assert "What is 6 ÷ 3?" in words(client.post(url, move, headers=HTMX))
    assert "can score is 2" in words(client.post(url, {"move": "hint"}, headers=HTMX))
    last = client.post(url, {"move": "hint", "hint_level": 3}, headers=HTMX)
    assert "The best is 4 − (6 ÷ 3)" in words(last)
    assert not Turn.objects.exists()


def test_bad_dice_get_their_cause_and_stay_in_the_box(client, db):
    response = client.get(check_dice("4 - 6 <b>"))
    assert "not “<”" in words(response)
    assert 'value="4 - 6 &lt;b&gt;"' in response.text


def test_checking_dice_is_closed_during_an_assigned_turn(ada, classroom):
    assignment = Assignment.objects.create(classroom=classroom, title="Warm-up", rounds=2)
    game, browser, url = start_assignment(assignment, ada), signed_in(ada), check_dice("1 2 3 + -")
    assert browser.get(url).status_code == 200
    roll(game)
    assert browser.get(url).status_code == 403
    assert browser.post(url, {"move": "hint"}).status_code == 403
    finish_turn(game)
    assert browser.get(url).status_code == 200


def test_a_visits_review_has_its_quick_facts_and_the_stars_that_its_ending_gave(ada):
    visit = start_visit(ada)
    missed = answer_fact(visit, right=False)
    put_right(visit)
    right = answer_fact(visit)
    finish_visit(visit)
    url = reverse("gameplay:review", args=[visit.pk])
    ending = signed_in(ada).get(visit.get_absolute_url())
    assert url in ending.text
    facts_right, stars = re.search(r"(\d+ facts right) (\d+) new stars", words(ending)).groups()
    page = words(signed_in(ada).get(url))
    assert (
        f"{stars} stars Look at these again {missed} = {missed.result} "
        f"{facts_right} {right} = {right.result}"
    ) in page
