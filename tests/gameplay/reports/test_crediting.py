"""Moving a game to the right child, leaving it out and putting it back."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.actions.students import add_student
from gameplay.actions import moves
from gameplay.actions.games import start_assignment
from gameplay.engine.moves import CheckScore
from gameplay.models import Game
from gameplay.reports.figures import Share, figures_of
from gameplay.reports.scope import Scope
from gameplay.reports.standing import standings
from tests.cast import signed_in
from tests.gameplay.playing import answer, finish_turn, move, roll, state_of, versus_game
from tests.gameplay.standing.reading import report

from .turns import DIVIDING, divide, play_turn


@pytest.fixture
def press(classroom, teacher):
    def press(route, student, game, **fields):
        url = reverse(f"gameplay:{route}", args=[classroom.pk, student.pk, game.pk])
        return signed_in(teacher).post(url, fields, follow=True)

    return press


@pytest.fixture
def assignment(classroom):
    return classroom.assignments.create(title="Warm-up", rounds=3)


def figures(student):
    return figures_of(Scope(student.home_class, student))


def test_a_moved_game_counts_for_the_right_child_even_after_a_double_click(press, ada, omar):
    divide(ada, right=1)
    game = divide(ada, wrong=2)
    for _click in range(2):
        assert "moved from Ada to Omar" in press("move_game", ada, game, to=omar.pk).text
    assert (figures(ada).accuracy, figures(omar).accuracy) == (Share(1, 1), Share(0, 2))
    assert signed_in(ada).get(game.get_absolute_url()).status_code == 404


def test_a_moved_game_under_way_goes_on_under_the_right_name(press, assignment, ada, omar):
    game = start_assignment(assignment, ada)
    finish_turn(game)
    press("move_game", ada, game, to=omar.pk)
    assert start_assignment(assignment, omar) == game
    assert start_assignment(assignment, ada) != game
    finish_turn(game)
    assert (
        standings([assignment], [omar.pk])[assignment.pk][omar.pk].turns
        == figures(omar).finished_turns
        == 2
    )


def test_the_game_that_the_right_child_is_playing_goes_on(press, assignment, ada, omar):
    game, own = start_assignment(assignment, ada), start_assignment(assignment, omar)
    finish_turn(game)
    press("move_game", ada, game, to=omar.pk)
    assert start_assignment(assignment, omar) == own
    assert figures(omar).finished_turns == 1


def test_a_moved_seat_takes_its_score_checks_and_leaves_the_opponent_alone(press, ada, omar, mei):
    game = versus_game(ada, omar)
    finish_turn(game)
    finish_turn(game)
    assert "already has a seat" in press("move_game", omar, game, to=ada.pk).text
    press("move_game", omar, game, to=mei.pk)
    assert (figures(mei).score_checks, figures(omar).score_checks) == (Share(1, 1), Share())
    assert figures(ada).finished_turns == 1


def test_a_game_cannot_move_out_of_the_class(press, outsider, ada):
    stranger, game = add_student(outsider.classes_taught.get(), "Kim"), divide(ada, right=1)
    for to in (stranger.pk, "", "9" * 30, "\0"):
        assert "Choose the classmate" in press("move_game", ada, game, to=to).text
    assert figures(ada).accuracy == Share(1, 1)


def test_a_game_left_out_comes_back_as_it_was_with_skipped_turns_still_out(press, ada, omar):
    game = versus_game(ada, omar)
    for _ in range(2):
        play_turn(game, DIVIDING)
        move(game, CheckScore(1))
    roll(game, DIVIDING)
    answer(game, "4 - (6 / 2)", 0)
    Game.objects.update(moved_at=timezone.now() - timedelta(minutes=5))
    moves.skip(state_of(game))
    before, opponents = figures(ada), figures(omar)
    assert "left out of the figures" in press("leave_game_out", ada, game).text
    assert (figures(ada).played_turns, figures(ada).score_checks) == (0, Share())
    assert figures(omar) == opponents
    press("put_game_back", ada, game)
    assert figures(ada) == before
    assert before.score_checks


def test_an_assigned_game_left_out_can_be_played_afresh(press, assignment, ada):
    game = start_assignment(assignment, ada)
    finish_turn(game)
    press("leave_game_out", ada, game)
    assert state_of(game).game.is_over
    assert figures(ada).played_turns == 0
    afresh = start_assignment(assignment, ada)
    assert afresh != game
    press("put_game_back", ada, game)
    assert (figures(ada).finished_turns, start_assignment(assignment, ada)) == (1, afresh)


def test_the_turns_beside_an_accuracy_add_up_when_two_games_count(press, classroom, teacher, ada):
    assignment = classroom.assignments.create(rounds=2)
    first = start_assignment(assignment, ada)
    for _turn in range(2):
        roll(first, DIVIDING)
        answer(first, "4 - (6 / 2)", 0)
        finish_turn(first)
    press("leave_game_out", ada, first)
    afresh = start_assignment(assignment, ada)
    for _turn in range(2):
        play_turn(afresh, DIVIDING)
    assert report(signed_in(teacher), assignment) == {"Ada": "2 of 2"}

    press("put_game_back", ada, first)

    assert report(signed_in(teacher), assignment) == {"Ada": "2 of 2 and 2 turns in another game"}
    assert figures(ada).accuracy == Share(2, 4)
