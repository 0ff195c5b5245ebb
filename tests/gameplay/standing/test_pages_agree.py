"""The live board, the report, the list, the child's home and "teach next" say the same."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from classroom.actions.students import add_student
from classroom.models import User
from gameplay.actions import assignments, crediting, moves
from gameplay.actions.games import assigned_game, start_assignment, start_game
from gameplay.actions.versus import seating
from gameplay.engine import Hand
from gameplay.engine.moves import Skip
from gameplay.models import Assignment, Game, Turn
from tests.cast import signed_in
from tests.gameplay.lesson.assigning import assigned
from tests.gameplay.pages import url, words
from tests.gameplay.playing import finish_game, finish_turn, move, roll, solo_game, state_of
from tests.gameplay.reports.turns import DIVIDING, NO_EQUATION, TIMES_ZERO, divide, play_turn

from . import reading


@pytest.fixture
def devices(ada, omar, mei):
    return {child: signed_in(child) for child in (ada, omar, mei)}


@pytest.fixture
def pages(desk, classroom, devices):
    """What the board, the report and the child's home say of one child."""

    def pages(child, assignment):
        name = str(child)
        return (
            reading.board(desk, classroom, assignment).get(name),
            reading.report(desk, assignment).get(name),
            reading.home(devices[child])[0].get(str(assignment)),
        )

    return pages


def minutes_pass(minutes):
    gone = timedelta(minutes=minutes)
    for rows, fields in [
        (Game, "created_at moved_at finished_at"),
        (Turn, "finished_at"),
        (Assignment, "created_at opens_at reopened_at"),
        (User, "last_login"),
    ]:
        rows.objects.update(**{field: F(field) - gone for field in fields.split()})


def play(assignment, child, turns):
    game = start_assignment(assignment, child)
    for _ in range(turns):
        finish_turn(game)
    return game


def versus(classroom, **fields):
    return assigned(classroom, **{"mode": "versus", "rounds": 4, "score_checks": False, **fields})


def table(assignment, *children):
    return start_game(assigned_game(assignment), children)


@pytest.mark.usefixtures("devices")
class TestTheBoard:
    def test_a_forgotten_free_game_does_not_hide_that_a_child_is_done(self, desk, classroom, ada):
        assignment = assigned(classroom)
        finish_turn(solo_game(ada))
        assert reading.board(desk, classroom)["Ada"] == "Working 1 of 10 · Free play"
        play(assignment, ada, 3)
        minutes_pass(5)
        assert reading.board(desk, classroom)["Ada"] == "Done 3 of 3"

    @pytest.mark.parametrize("homework", [False, True])
    def test_after_the_lesson_children_are_done_or_stopped(
        self, desk, classroom, ada, omar, homework
    ):
        lesson = assigned(classroom)
        if homework:
            assigned(classroom, title="Homework", due_at=timezone.now() + timedelta(days=2))
        play(lesson, ada, 3), play(lesson, omar, 1)
        desk.post(url("end_lesson", classroom), {"sessions": lesson.pk})
        tiles = {"Ada": "Done 3 of 3", "Omar": "Stopped 1 of 3", "Mei": "Not started 0 of 3"}
        assert reading.board(desk, classroom) == tiles
        assert reading.board_heading(desk, classroom) == "Warm-up"

    def test_free_play_that_the_lesson_ended_is_stopped(self, desk, classroom, ada):
        finish_turn(solo_game(ada))
        desk.post(url("end_lesson", classroom), {"free_play": "on"})
        assert reading.board(desk, classroom)["Ada"] == "Stopped 1 of 10 · Free play"

    @pytest.mark.parametrize("open_again", [assignments.reopen, assignments.extend])
    @pytest.mark.parametrize("closed_for", [0, 10, 24 * 60])
    def test_only_a_childs_own_move_makes_them_active(
        self, desk, classroom, ada, omar, open_again, closed_for
    ):
        assignment = assigned(classroom, due_at=timezone.now() + timedelta(days=1))
        game = play(assignment, ada, 1)
        play(assignment, omar, 3)
        assignments.close(assignment)
        minutes_pass(closed_for)
        assignment.refresh_from_db()
        open_again(assignment)
        minutes_pass(5)
        assert reading.board(desk, classroom)["Ada"] == "Started 1 of 3"
        assert reading.ticked_to_end(desk, classroom) == set()
        finish_turn(game)
        assert reading.board(desk, classroom)["Ada"] == "Working 2 of 3"
        assert reading.ticked_to_end(desk, classroom) == {assignment.pk}

    def test_signing_in_is_not_a_move(self, desk, classroom, ada):
        play(assigned(classroom), ada, 1)
        signed_in(ada)
        assert reading.board(desk, classroom)["Ada"] == "Started 1 of 3"

    def test_newer_homework_does_not_hide_that_a_child_is_done(self, desk, classroom, ada):
        lesson = assigned(classroom)
        assigned(classroom, title="Homework")
        play(lesson, ada, 3)
        assigned(classroom, title="More homework", due_at=timezone.now() + timedelta(days=2))
        assert reading.board(desk, classroom)["Ada"] == "Done 3 of 3 · Warm-up To do: Homework"

    def test_the_next_assignment_of_a_lesson_is_to_do(self, desk, classroom, ada, omar):
        first = assigned(classroom)
        play(first, ada, 3), play(first, omar, 1)
        assigned(classroom, title="Next")
        tiles = reading.board(desk, classroom)
        assert tiles["Ada"] == "Done 3 of 3 · Warm-up To do: Next"
        assert tiles["Omar"] == "Working 1 of 3 · Warm-up"


class TestTables:
    def test_a_latecomer_is_credited_with_the_turns_that_they_played(
        self, pages, classroom, ada, omar, mei
    ):
        assignment = versus(classroom)
        game = table(assignment, ada, omar)
        for _ in range(6):
            finish_turn(game)
        seating.move_to_table(assignment, mei, game)
        finish_game(game)
        done = ("Done 1 of 4", "1 of 4 Finished", "1 of 4 turns ✓ Done Review")
        assert pages(mei, assignment) == done

    def test_a_moved_childs_turns_at_every_table_add_up(self, pages, classroom, ada, omar, mei):
        assignment = versus(classroom)
        first, second = (
            table(assignment, ada, omar),
            table(assignment, mei, add_student(classroom, "Kim")),
        )
        for _ in range(6):
            finish_turn(first), finish_turn(second)
        seating.move_to_table(assignment, ada, second)
        assert pages(ada, assignment) == (
            "Seated, no roll yet 3 of 4",
            "3 of 4 Started",
            "3 of 4 turns Carry on",
        )
        finish_game(second)
        assert pages(ada, assignment) == ("Done 4 of 4", "4 of 4", "4 of 4 turns ✓ Done Review")

    @pytest.mark.parametrize("how", ["skipped", "deserted"])
    def test_a_child_who_played_no_turn_has_not_finished(
        self, pages, desk, classroom, ada, omar, how
    ):
        assignment = versus(classroom, rounds=2)
        game = table(assignment, ada, omar)
        if how == "deserted":
            moves.leave(game, game.seats.get(player=omar))
        while not state_of(game).game.is_over:
            move(game, Skip(Hand.parse(NO_EQUATION)))
            finish_turn(game)
        stopped = ("Stopped Not at a table", "0 of 2 Stopped", "0 of 2 turns My next table")
        assert pages(ada, assignment) == stopped
        finished = 1 if how == "skipped" else 0
        assert reading.assignment_list(desk, classroom) == {"Warm-up": f"{finished} of 3 finished"}

    def test_being_seated_is_not_a_move(self, pages, classroom, ada, omar):
        assignment = versus(classroom)
        game = table(assignment, ada, omar)
        minutes_pass(5)
        assert pages(ada, assignment)[0] == "Seated, no roll yet 0 of 4"
        move(game, Skip(Hand.parse(NO_EQUATION)))
        roll(game)
        assert pages(ada, assignment)[0] == "Seated, no roll yet 0 of 4"
        assert pages(omar, assignment)[0] == "Working 0 of 4"

    @pytest.mark.parametrize(("rounds", "limit"), [(4, None), (None, 500)])
    def test_a_child_who_is_left_alone_early_needs_another_table(
        self, pages, classroom, ada, omar, rounds, limit
    ):
        assignment = versus(classroom, rounds=rounds, limit=limit)
        game = table(assignment, ada, omar)
        finish_turn(game)
        moves.leave(game, game.seats.get(player=omar))
        board, report, home = pages(ada, assignment)
        assert board == f"Stopped {'1 of 4' if rounds else '1 turn'} · Not at a table"
        assert report.endswith("Stopped")
        assert home.endswith("My next table")

    def test_the_last_one_in_has_finished_though_a_loser_leaves(
        self, pages, classroom, ada, omar, mei
    ):
        assignment = versus(classroom, limit=5)
        game = table(assignment, ada, omar, mei)
        play_turn(game, TIMES_ZERO), play_turn(game, "4 3 1 × 1")
        moves.leave(game, game.seats.get(player=mei))
        assert pages(ada, assignment)[0] == "Done 1 of 4"

    def test_a_child_who_is_out_stays_finished_when_the_lesson_ends(
        self, pages, classroom, ada, omar, mei
    ):
        assignment = versus(classroom, limit=5)
        play_turn(table(assignment, ada, omar, mei), "4 3 1 × 1")
        assignments.close(assignment)
        assert pages(ada, assignment) == ("Done 1 of 4", "1 of 4 Finished", None)

    def test_a_second_game_does_not_undo_the_first(self, pages, classroom, ada, omar):
        assignment = versus(classroom, rounds=1)
        finish_game(table(assignment, ada, omar))
        finish_turn(table(assignment, ada, omar))
        again = (
            "Done, playing again 2 turns",
            "2 turns Finished",
            "2 turns played ✓ Done Carry on",
        )
        assert pages(ada, assignment) == again


class TestTeachNext:
    @pytest.fixture
    def press(self, desk, classroom):
        def press(*children):
            fields = {"skill": "facts:6÷2", "students": " ".join(str(c.pk) for c in children)}
            return words(desk.post(url("assign_practice", classroom), fields, follow=True))

        return press

    def test_those_who_finished_badly_get_the_button(self, press, desk, classroom, ada, omar, mei):
        for child in (ada, omar, mei):
            divide(child, wrong=2)
        press(ada, omar, mei)
        Assignment.objects.update(rounds=1)
        for child in (ada, omar):
            game = start_assignment(Assignment.objects.get(), child)
            play_turn(game, DIVIDING, ("4 - (6 / 2)", 0))
        said, offered = reading.teach_next(desk, classroom)
        assert offered == {ada.pk, omar.pk}
        assert "Assign practice to the other 2" in said

    def test_nobody_gets_the_same_practice_twice(self, press, desk, classroom, ada, omar, mei):
        divide(ada, wrong=2), divide(omar, wrong=2)
        press(ada, omar)
        divide(mei, wrong=2)
        assert reading.teach_next(desk, classroom)[1] == {mei.pk}
        assert "on 1 student’s home page" in press(ada, omar, mei)
        minutes_pass(1)
        assert "nothing was assigned" in press(ada, omar, mei)
        given = [list(each.students()) for each in Assignment.objects.order_by("pk")]
        assert given == [[ada, omar], [mei]]


class TestCorrections:
    WORKING = ("Working 1 of 2", "1 of 2 Started", "1 of 2 turns Carry on")

    def way_in(self, device, assignment):
        return device.post(url("play_assignment", assignment)).url

    def test_an_unticked_child_keeps_their_game(self, pages, devices, desk, classroom, ada, omar):
        assignment = assigned(classroom, ada, omar, rounds=2)
        game = play(assignment, ada, 1)
        assignments.edit(assignment, [omar])
        assert pages(ada, assignment) == self.WORKING
        assert reading.assignment_list(desk, classroom) == {"Warm-up": "0 of 2 finished"}
        assert self.way_in(devices[ada], assignment) == game.get_absolute_url()

    def test_a_child_who_was_not_chosen_gets_a_moved_game(
        self, pages, devices, classroom, ada, omar
    ):
        assignment = assigned(classroom, ada, rounds=2)
        game = play(assignment, ada, 1)
        assert pages(omar, assignment) == (None, None, None)
        crediting.move_game(game, ada, omar)
        assert pages(omar, assignment) == self.WORKING
        assert pages(ada, assignment) == ("Not started 0 of 2", "Not started", "2 turns Start")
        assert self.way_in(devices[omar], assignment) == game.get_absolute_url()

    def test_a_finished_game_moved_to_a_child_with_their_own(
        self, pages, devices, classroom, ada, omar
    ):
        assignment = assigned(classroom, rounds=2)
        finished, own = play(assignment, ada, 2), play(assignment, omar, 1)
        crediting.move_game(finished, ada, omar)
        reported = "2 of 2 and 1 turn in another game"
        assert pages(omar, assignment) == ("Done 2 of 2", reported, "2 of 2 turns ✓ Done Review")
        assert reading.home(devices[omar])[1] == {own.pk}

    def test_a_game_put_back_after_reopening_goes_on(self, pages, devices, classroom, ada):
        assignment = assigned(classroom, rounds=5)
        game = play(assignment, ada, 2)
        crediting.leave_out(game, ada)
        assignments.close(assignment), assignments.reopen(assignment)
        crediting.put_back(game, ada)
        assert pages(ada, assignment) == (
            "Started 2 of 5",
            "2 of 5 Started",
            "2 of 5 turns Carry on",
        )
        assert self.way_in(devices[ada], assignment) == game.get_absolute_url()
        finish_turn(game)
        assert pages(ada, assignment)[0] == "Working 3 of 5"


def test_the_list_and_the_home_page_cost_the_same_however_much_is_assigned(desk, classroom, ada):
    device = signed_in(ada)

    def counts():
        found = []
        for client, address in [(desk, url("assignments", classroom)), (device, "/")]:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(address).status_code == 200
            found.append(len(queries))
        return found

    play(assigned(classroom, title=""), ada, 1)
    for_one = counts()
    for number in range(4):
        child = add_student(classroom, f"Child{number}")
        assignment = assigned(classroom, ada, child, title="")
        play(assignment, ada, number), play(assignment, child, 1)
    assert counts() == for_one
