"""Requests that arrive at once, each on a thread and a database connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from gameplay.actions import moves
from gameplay.actions.versus import seating
from gameplay.engine.bot import Level
from gameplay.models import Attempt, Game, Roll, Seat, Turn
from gameplay.models.state import GameState
from tests.cast import HTMX, signed_in
from tests.gameplay.pages import next_move, url
from tests.gameplay.playing import finish_game, roll, state_of, versus_game
from tests.gameplay.versus.tables import (
    USUAL,
    let_time_pass,
    names_at,
    open_table,
    said,
    students,
    versus_assignment,
)

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*requests, method="post", headers=None):
    """Each request is who sends it, where to, and what."""
    clients = [signed_in(sender) for sender, _, _ in requests]
    ready = Barrier(len(requests))

    def send(client, request):
        try:
            ready.wait()
            return getattr(client, method)(*request[1:], headers=headers)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(send, clients, requests))


def test_one_of_those_who_race_for_the_last_seat_gets_it(classroom):
    class_list = students(classroom, 9)
    game = open_table(*class_list[:5])

    answers = at_once(*((racer, url("join_table", game), {}) for racer in class_list[5:]))

    assert sorted(map(said, answers)) == ["", *["This table is full."] * 3]
    assert sorted(game.seats.values_list("position", flat=True)) == list(range(6))


def test_a_move_out_of_turn_and_an_outsiders_change_nothing(ada, omar, mei):
    game = versus_game(ada, omar)
    move = url("move", game), next_move(game, "roll")
    own_seat = url("move", game), next_move(game, "roll", seat=game.seats.get(player=omar).pk)

    answers = at_once((omar, *move), (omar, *own_seat), (mei, *move), (mei, *move), headers=HTMX)

    assert [answer.status_code for answer in answers] == [200, 200, 404, 404]
    assert (Game.objects.get().version, Roll.objects.count()) == (0, 0)

    at_once((omar, *move), (mei, *move), (ada, *move), headers=HTMX)
    assert (Game.objects.get().version, Roll.objects.get().turn.student) == (1, ada)


def test_a_repeated_move_counts_once(ada, omar):
    game = versus_game(ada, omar)
    roll(game, "4 6 3 - /")
    check = next_move(game, "check", equation="4 - (6 / 3)", value=2)

    answers = at_once(*[(ada, url("move", game), check)] * 6, headers=HTMX)

    assert {answer.status_code for answer in answers} == {200}
    assert (Attempt.objects.count(), game.seats.get(player=ada).points) == (1, 2)


def test_two_who_skip_at_once_skip_one_turn(ada, omar, mei):
    game = versus_game(ada, omar, mei)
    let_time_pass(game, minutes=2)
    skip = url("move", game), next_move(game, "skip")

    at_once((omar, *skip), (mei, *skip), headers=HTMX)

    assert (Turn.objects.get().status, state_of(game).current_seat.player) == ("skipped", omar)


def test_many_watchers_do_not_hurry_a_computer(ada, omar, mei):
    game = versus_game(ada, omar, mei, Level.EASY, current=3)
    Game.objects.update(computer_moves_at=timezone.now() - timedelta(seconds=1))
    polls = ((student, url("poll", game), {}) for student in (ada, omar, mei))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gameplay.actions.moves.COMPUTER_PACE", timedelta(hours=1))
        at_once(*polls, method="get", headers=HTMX)

    assert Game.objects.get().version == Roll.objects.count() == 1


def test_a_poll_that_another_overtakes_does_not_hurry_a_computer(ada, monkeypatch):
    game = versus_game(ada, Level.EASY, current=1)
    Game.objects.update(computer_moves_at=timezone.now() - timedelta(seconds=1))
    monkeypatch.setattr(moves, "COMPUTER_PACE", timedelta(hours=1))
    read_state = GameState.of

    def overtaken(seen, coach):
        monkeypatch.setattr(GameState, "of", read_state)
        moves.play_for_computer(state_of(game))
        return read_state(seen, coach)

    monkeypatch.setattr(GameState, "of", overtaken)
    signed_in(ada).get(url("poll", game), headers=HTMX)

    assert Game.objects.get().version == 1


def test_everyone_asking_for_a_rematch_at_once_meets_at_one_table(ada, omar, mei):
    game = versus_game(ada, omar, mei, rounds=1)
    finish_game(game)

    answers = at_once(*((student, url("rematch", game), {}) for student in (ada, omar, mei, ada)))

    again = Game.objects.exclude(pk=game.pk).get()
    assert {answer.url for answer in answers} == {url("table", again)}
    assert sorted(names_at(again)) == ["Ada", "Mei", "Omar"]


def test_opening_a_table_twice_at_once_opens_one(ada):
    at_once(*[(ada, url("open_table"), USUAL)] * 3)

    assert Game.objects.count() == 1


def test_everyone_leaving_a_lobby_at_once_closes_it(ada, omar, mei):
    game = open_table(ada, omar, mei)

    at_once(*((who, url("change_lobby", game), {"do": "leave"}) for who in (ada, omar, mei)))

    assert not Game.objects.exists()


def test_two_teachers_seating_at_once_give_each_student_one_seat(classroom, teacher, colleague):
    assignment, present = versus_assignment(classroom), [s.pk for s in students(classroom, 6)]
    choices = {"present": present, "size": 2, "order": "random", "odd": "trio"}

    at_once(
        *((who, url("seating", classroom, assignment), choices) for who in (teacher, colleague))
    )

    assert sorted(Seat.objects.values_list("player", flat=True)) == present


def test_a_student_can_be_moved_in_the_middle_of_a_roll(classroom, teacher, ada, omar):
    assignment = versus_assignment(classroom)
    game = seating.move_to_new_table(assignment, ada, omar)

    at_once(
        (ada, url("move", game), next_move(game, "roll")),
        (teacher, url("move_student", classroom, assignment, ada), {"to": "computer"}),
    )

    assert ada.seats.get(playing=True).game != game
    assert state_of(game).current_seat.player == omar
    assert not Turn.objects.filter(status="open").exists()
