"""A game whose turns are all played has its winner, whatever happens next."""

import pytest
from django.urls import reverse

from classroom.actions.students import remove_students
from gameplay.actions import assignments, moves
from gameplay.actions.erasing import erase_student
from gameplay.actions.games import stop_games
from gameplay.actions.versus import seating
from gameplay.engine.moves import CheckScore
from gameplay.models import Game
from gameplay.reports.standing import standings
from tests.cast import HTMX, signed_in
from tests.gameplay.pages import send, url
from tests.gameplay.playing import answer, move, roll
from tests.gameplay.versus.tables import names_at, versus_assignment

WHAT_HAPPENS = {
    "moved": lambda game, leader: seating.move_to_new_table(game.assignment, leader, None),
    "unseated": lambda game, leader: seating.unseat(game.assignment, leader),
    "leaves": lambda game, leader: moves.leave(game, game.seats.get(player=leader)),
    "removed": lambda game, leader: remove_students(game.classroom, [leader]),
    "erased": lambda game, leader: erase_student(leader),
    "table ended": lambda game, leader: stop_games(Game.objects.all()),
    "session closed": lambda game, leader: assignments.close(game.assignment),
    "lesson ended": lambda game, leader: signed_in(game.classroom.teachers.first()).post(
        url("end_lesson", game.classroom), {"sessions": [game.assignment_id]}
    ),
}


@pytest.fixture
def game(classroom, ada, omar):
    """One round, of which Ada has played her turn and Omar has checked it."""
    game = seating.move_to_new_table(versus_assignment(classroom, rounds=1), ada, omar)
    roll(game, "4 6 3 - /")
    answer(game, "4 - (6 / 3)", 2)
    move(game, CheckScore(2))
    return game


@pytest.mark.parametrize("what", WHAT_HAPPENS)
def test_the_leader_wins_when_only_the_last_score_check_is_left(game, ada, what):
    roll(game, "4 5 1 * *")
    answer(game, "(4 * 5) * 1", 20)

    WHAT_HAPPENS[what](game, ada)

    game.refresh_from_db()
    assert game.status == Game.Status.FINISHED
    seats = game.seats.order_by("position").values_list("won", "left", "playing")
    assert list(seats) == [(True, False, False), (False, False, False)]


def test_nobody_wins_a_game_that_is_ended_with_a_turn_to_play(classroom, ada, omar):
    game = seating.move_to_new_table(versus_assignment(classroom, rounds=1), ada, omar)
    roll(game, "4 6 3 - /")
    answer(game, "4 - (6 / 3)", 2)

    stop_games(Game.objects.all())

    assert Game.objects.get().status == Game.Status.STOPPED
    assert not game.seats.filter(won=True).exists()


def test_a_child_removed_from_the_class_is_signed_out_and_plays_no_more(game, classroom, omar):
    client = signed_in(omar)
    signed_in(classroom.teachers.first()).post(
        reverse("classroom:remove_student", args=[classroom.pk, omar.pk])
    )

    assert names_at(game) == ["Ada", "Beep"]
    assert "HX-Redirect" in client.get(url("poll", game), headers=HTMX)
    send(client, game, "roll")
    assert game.turns.count() == 1
    assert not client.get("/").wsgi_request.user.is_authenticated


@pytest.mark.parametrize(("rounds", "told"), [(4, "stopped early"), (1, "You win!")])
def test_a_child_who_is_left_alone_hears_what_the_teacher_does(classroom, ada, omar, rounds, told):
    game = seating.move_to_new_table(versus_assignment(classroom, rounds=rounds), ada, omar)
    roll(game, "4 6 3 - /")
    answer(game, "4 - (6 / 3)", 2)

    moves.leave(game, game.seats.get(player=omar))
    game.refresh_from_db()

    page = signed_in(ada).get(game.get_absolute_url()).text
    assert [words for words in ("stopped early", "You win!") if words in page] == [told]
    standing = standings([game.assignment], [ada.pk])[game.assignment_id][ada.pk]
    assert standing.finished == (told == "You win!")
