import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from classroom.actions.students import add_student
from classroom.models import User
from gameplay.actions import assignments, moves, pausing
from gameplay.actions.class_game import leading
from gameplay.actions.games import start_assignment
from gameplay.actions.trials import try_assignment
from gameplay.actions.versions import Stale
from gameplay.lesson.live import live_tiles
from gameplay.models import Assignment, Game
from plumbing.refusals import Refusal
from tests.cast import HTMX, signed_in
from tests.gameplay.class_game import lesson as class_game
from tests.gameplay.lesson.assigning import assigned
from tests.gameplay.pages import url
from tests.gameplay.playing import (
    answer,
    finish_game,
    finish_turn,
    roll,
    solo_game,
    state_of,
    versus_game,
)
from tests.gameplay.standing import reading
from tests.gameplay.trail.visiting import finish_visit


def states(classroom, only=None):
    return {tile.name: tile.state for tile in live_tiles(classroom, only)}


def fall_silent(game, minutes):
    then = timezone.now() - timedelta(minutes=minutes)
    Game.objects.filter(pk=game.pk).update(moved_at=then)
    Assignment.objects.filter(games=game).update(opens_at=then)
    User.objects.filter(seats__game=game).update(last_login=then)


def go_wrong(game, times):
    roll(game, "4 − 6 ÷ 2")
    for guess in range(times):
        answer(game, "4 - (6 / 2)", 7 + guess)


def test_a_child_goes_through_every_state(classroom, ada):
    assignment = assigned(classroom)
    seen = [states(classroom)["Ada"]]
    signed_in(ada)
    seen.append(states(classroom)["Ada"])
    game = start_assignment(assignment, ada)
    go_wrong(game, 2)
    seen.append(states(classroom)["Ada"])
    answer(game, "4 - (6 / 2)", 0)
    seen.append(states(classroom)["Ada"])
    finish_turn(game)
    seen.append(states(classroom)["Ada"])
    finish_game(game)
    seen.append(states(classroom)["Ada"])
    assert seen == ["not-signed-in", "not-started", "working", "stuck", "working", "done"]


@pytest.mark.parametrize(("minutes", "state"), [(2, "working"), (4, "stuck"), (90, "started")])
def test_a_long_silence_is_stuck_but_yesterdays_game_is_not(classroom, ada, minutes, state):
    signed_in(ada)
    fall_silent(start_assignment(assigned(classroom), ada), minutes)
    assert states(classroom) == {"Ada": state}


def test_nobody_is_stuck_for_being_paused(classroom, ada):
    signed_in(ada)
    fall_silent(start_assignment(assigned(classroom), ada), 10)
    for change in (pausing.pause, pausing.unpause):
        change(classroom)
        assert states(classroom) == {"Ada": "working"}


def test_at_a_table_only_the_child_whose_move_it_is_can_be_stuck(classroom, ada, omar):
    signed_in(ada), signed_in(omar)
    fall_silent(versus_game(ada, omar), 5)
    assert states(classroom) == {"Ada": "stuck", "Omar": "working"}


def said(desk, classroom):
    return reading.board(desk, classroom)["Ada"]


@pytest.fixture
def homework(classroom):
    return assigned(classroom, title="Homework", due_at=timezone.now() + timedelta(days=3))


def test_a_child_who_finishes_a_free_game_is_done_though_homework_is_open(desk, homework, ada):
    signed_in(ada)
    finish_game(solo_game(ada, rounds=1))
    assert said(desk, homework.classroom) == "Done 1 of 1 · Free play"


def test_a_child_on_the_trail_is_done_or_stopped_though_homework_is_open(desk, homework, ada, omar):
    for child in (ada, omar):
        signed_in(child).post(url("visit_trail"))
    finish_visit(Game.objects.get(host=ada))
    assert states(homework.classroom) == {"Ada": "done", "Omar": "working"}
    desk.post(url("end_lesson", homework.classroom), {"free_play": "on"})
    assert states(homework.classroom) == {"Ada": "done", "Omar": "stopped"}


def test_the_board_of_one_session_says_who_played_something_else(clock, classroom, ada, omar, mei):
    session = assigned(classroom)
    for child in (ada, omar, mei):
        signed_in(child)
    finish_game(solo_game(ada, rounds=1))
    signed_in(omar).post(url("visit_trail"))
    expected = {"Ada": "played-another", "Mei": "not-started", "Omar": "played-another"}
    assert states(classroom, session) == expected
    start_assignment(session, ada)
    assert states(classroom, session)["Ada"] == "working"
    clock.wait(minutes=61)
    signed_in(omar)
    assert states(classroom, session)["Omar"] == "not-started"


def test_a_new_session_is_named_beside_what_a_child_has_done(desk, classroom, ada):
    signed_in(ada)
    finish_game(start_assignment(assigned(classroom, rounds=1), ada))
    following = assigned(classroom, title="Next up")
    assert said(desk, classroom) == "Done 1 of 1 To do: Next up"
    start_assignment(following, ada)
    assert said(desk, classroom) == "Working 0 of 3"


def test_nobody_is_not_started_during_a_class_game_or_after_it(desk, homework, ada):
    classroom = homework.classroom
    signed_in(ada)
    game = class_game.started(classroom)
    assert said(desk, classroom) == "Not in the game"
    class_game.answered(game, ada, class_game.SLIP)
    leading.end(game)
    assert states(classroom) == {"Ada": "done"}
    assert reading.board_heading(desk, classroom) == "Class game"


@pytest.mark.parametrize("kind", ["session", "free", "versus"])
def test_a_child_who_is_browsing_is_not_stuck(clock, teacher, classroom, ada, omar, kind):
    desk, device = signed_in(teacher), signed_in(ada)
    game = {
        "session": lambda: start_assignment(assigned(classroom), ada),
        "free": lambda: solo_game(ada),
        "versus": lambda: versus_game(ada, omar),
    }[kind]()
    device.get(url("table", game))
    device.get(url("my_things"))
    device.get(url("follow"), headers=HTMX)
    clock.wait(minutes=5)
    assert said(desk, classroom).startswith("On another page")
    device.get(url("table", game))
    assert states(classroom)["Ada"] == "working"
    clock.wait(minutes=3)
    assert states(classroom)["Ada"] == "stuck"


def test_each_group_is_shown_with_its_own_assignment(classroom, ada, omar):
    assigned(classroom, title="All")
    group = assigned(classroom, omar, title="Group")
    assert [tile.title for tile in live_tiles(classroom)] == ["All", "Group"]
    assert list(states(classroom, group)) == ["Omar"]


def test_a_stuck_tile_opens_the_childs_dice_and_answers(desk, classroom, ada):
    signed_in(ada)
    go_wrong(start_assignment(assigned(classroom), ada), 3)
    link = url("live_student", classroom, ada)
    board = " ".join(desk.get(url("live_board", classroom)).text.split())
    assert f'class="tile stuck" href="{link}"' in board
    page = desk.get(link)
    assert page.context["turn"].faces == "4 − 6 ÷ 2"
    assert [attempt.typed_value for attempt in page.context["attempts"]] == ["9", "8", "7"]


def test_an_unchanged_poll_is_empty_and_costs_the_same_for_any_class(desk, classroom, ada):
    assignment, board = assigned(classroom), url("live_board", classroom)

    def poll_twice():
        seen = re.search('name="seen" value="(\\w+)"', desk.get(board).text)[1]
        with CaptureQueriesContext(connection) as queries:
            assert desk.get(board, {"seen": seen}, headers=HTMX).status_code == 204
        assert all(query["sql"].startswith("SELECT") for query in queries)
        return seen, len(queries)

    seen, for_one = poll_twice()
    for number in range(5):
        roll(start_assignment(assignment, add_student(classroom, f"Child{number}")))
    assert desk.get(board, {"seen": seen}, headers=HTMX).status_code == 200
    assert poll_twice()[1] == for_one == 10


def test_a_pause_refuses_moves_at_once_even_one_on_its_way(desk, classroom, ada, omar):
    game = solo_game(ada)
    read_before = state_of(game)
    desk.post(url("pause", classroom))
    with pytest.raises(Stale):
        moves.roll(read_before, read_before.current_seat)
    for paused in (game, solo_game(User.objects.get(pk=omar.pk))):
        with pytest.raises(Refusal, match="paused"):
            roll(paused)
    desk.post(url("unpause", classroom))
    assert roll(game).turn.rolls == 1


def test_a_forgotten_pause_runs_out(classroom, ada, monkeypatch):
    game = solo_game(ada)
    pausing.pause(classroom)
    later = timezone.now() + pausing.LONGEST_PAUSE
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert roll(game).turn.rolls == 1


def test_the_teacher_can_try_a_session_while_the_class_is_paused(classroom, teacher):
    game = try_assignment(assigned(classroom), teacher)
    pausing.pause(classroom)
    assert roll(game).turn.rolls == 1


def test_a_game_reopened_during_a_pause_is_paused(classroom, ada):
    assignment = assigned(classroom)
    game = start_assignment(assignment, ada)
    assignments.close(assignment)
    pausing.pause(classroom)
    assignments.reopen(assignment)
    assert state_of(game).game.is_paused


def test_ending_the_lesson_keeps_partial_work_and_spares_homework(desk, classroom, ada, omar):
    lesson, homework = assigned(classroom), assigned(classroom, title="Homework")
    game, free = start_assignment(lesson, ada), solo_game(omar)
    finish_turn(game)
    desk.post(url("pause", classroom))
    assert desk.get(url("end_lesson", classroom)).context["ticked"] == {lesson.pk}

    desk.post(url("end_lesson", classroom), {"sessions": [lesson.pk, "x"], "free_play": "on"})
    assert list(Assignment.objects.open()) == [homework]
    assert {state_of(game).game.status, state_of(free).game.status} == {Game.Status.STOPPED}
    assert game.turns.filter(counted=True, status="scored").count() == 1
    lesson.refresh_from_db()
    assert states(classroom, lesson)["Ada"] == "stopped"
    assert roll(start_assignment(Assignment.objects.get(pk=homework.pk), ada)).turn.rolls == 1


def test_a_lesson_ends_on_a_report_that_has_its_work(desk, classroom, ada):
    played, untouched = assigned(classroom), assigned(classroom, title="Untouched")
    finish_turn(start_assignment(played, ada))

    def end(*sessions):
        return desk.post(url("end_lesson", classroom), {"sessions": [s.pk for s in sessions]}).url

    assert end(played) == url("assignment_report", classroom, played)
    assert end(untouched) == end() == url("class_home", classroom)
    assert "Watch live" not in desk.get(url("assignment_report", classroom, untouched)).text


@pytest.mark.parametrize("picked", ["x", "-1", "9" * 5000, "²", "\0", "123456"])
def test_an_odd_assignment_to_watch_is_not_found(desk, classroom, picked):
    assert desk.get(url("live_board", classroom), {"assignment": picked}).status_code == 404
