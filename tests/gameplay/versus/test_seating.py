from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from classroom.models import User
from gameplay.actions import moves
from gameplay.actions.assignments import close
from gameplay.actions.versus import seating
from gameplay.engine.bot import Level
from gameplay.models import Game, Seat, Turn
from tests.cast import HTMX, signed_in
from tests.gameplay.pages import url
from tests.gameplay.playing import answer, finish_game, finish_turn, roll, solo_game
from tests.gameplay.versus.tables import names_at, open_table, said, students, versus_assignment


@pytest.fixture
def assignment(classroom):
    return versus_assignment(classroom)


@pytest.fixture
def desk(teacher):
    return signed_in(teacher)


def seat(desk, assignment, present, **choices):
    fields = {"size": 2, "order": "random", "odd": "trio", **choices}
    page = url("seating", assignment.classroom, assignment)
    return desk.post(page, {"present": [student.pk for student in present], **fields})


def move(desk, assignment, student, **where):
    return desk.post(url("move_student", assignment.classroom, assignment, student), where)


def room(assignment):
    return sorted(sorted(names_at(game)) for game in assignment.games.filter(status="playing"))


@pytest.mark.parametrize("odd_meets_computer", [False, True])
@pytest.mark.parametrize("size", [2, 3, 4])
def test_any_class_gets_one_seat_each_at_tables_of_two_to_four(size, odd_meets_computer):
    for count in range(41):
        class_list = [User(pk=number) for number in range(count)]
        tables = seating.plan_tables(class_list, size, {}, odd_meets_computer, Random(count))

        people = [sitter.pk for table in tables for sitter in table if isinstance(sitter, User)]
        assert sorted(people) == list(range(count))
        assert all(2 <= len(table) <= max(size, 3) for table in tables)
        assert sum(len(table) > size for table in tables) <= 1
        needs_computer = count == 1 or (size == 2 and count % 2 == 1 and odd_meets_computer)
        assert sum(table.count(Level.EASY) for table in tables) == needs_computer


def test_the_absent_get_no_seat_and_a_double_click_no_second_one(desk, assignment, ada, omar, mei):
    seat(desk, assignment, [ada, omar])
    assert "at a table already" in said(seat(desk, assignment, [ada, omar]))

    assert room(assignment) == [["Ada", "Omar"]]
    page = desk.get(url("seating", assignment.classroom, assignment))
    assert page.context["room"].unseated == [mei]
    assert page.context["form"].initial["present"] == [ada.pk, omar.pk]


def test_similar_accuracy_seats_the_sure_with_the_sure(desk, assignment, classroom):
    class_list = students(classroom, 8)
    for number, student in enumerate(class_list):
        game = solo_game(student)
        roll(game, "4 - 6 / 2")
        answer(game, "4 - (6 / 2)", 1 if number % 2 else 9)

    seat(desk, assignment, class_list, order="accuracy", size=4)

    assert room(assignment) == [[str(s) for s in class_list[half::2]] for half in (0, 1)]


def test_a_late_student_joins_a_game_under_way(desk, assignment, ada, omar, mei):
    (game,) = seating.seat_class(assignment, [ada, omar])
    finish_turn(game)

    for _ in range(2):
        move(desk, assignment, mei, to="table", table=game.pk)

    assert room(assignment) == [["Ada", "Mei", "Omar"]]
    assert game.seats.get(player=mei).assignment == assignment


def test_the_result_shows_what_a_latecomer_came_in_on_and_not_who_never_played(
    assignment, ada, omar, mei
):
    game = seating.move_to_new_table(assignment, ada, omar)
    roll(game, "4 6 3 - /")
    answer(game, "4 - (6 / 3)", 2)
    seating.move_to_table(assignment, mei, game)
    seating.unseat(assignment, omar)
    roll(game, "4 6 6 * *")
    answer(game, "(4 * 6) * 6", 144)
    finish_game(game)

    page = signed_in(ada).get(url("table", game))
    lines = [
        (line.score.name, line.start, line.rounds) for line in page.context["screen"].felt.lines
    ]
    assert lines == [("Ada", 0, [2]), ("Mei", 2, [144])]
    assert "My next table" in page.text


def test_two_students_can_swap_tables_and_nobody_wins_by_it(desk, assignment, classroom):
    a, b, c, d = students(classroom, 4)
    (first,), (second,) = (
        seating.seat_class(assignment, [a, b]),
        seating.seat_class(assignment, [c, d]),
    )
    finish_turn(first)

    move(desk, assignment, a, to="table", table=second.pk)
    assert names_at(first) == [str(b), "Beep"]
    move(desk, assignment, c, to="table", table=first.pk)

    assert room(assignment) == [[str(a), str(d)], [str(b), str(c)]]
    assert not Seat.objects.filter(won=True).exists()
    assert Turn.objects.filter(status="scored", counted=True).count() == 1
    for game in (first, second):
        finish_game(game)
        assert game.seats.filter(won=True, left=False).count() == 1


def test_a_table_with_nobody_left_at_it_stops(desk, assignment, ada, omar):
    game = seating.move_to_new_table(assignment, ada, None)

    move(desk, assignment, ada, to="partner", partner=omar.pk)

    game.refresh_from_db()
    assert game.status == Game.Status.STOPPED
    assert room(assignment) == [["Ada", "Omar"]]


def test_a_refused_move_leaves_the_student_where_they_were(desk, assignment, classroom, ada, omar):
    (full,) = seating.seat_class(assignment, students(classroom, 4), size=4)
    (own,) = seating.seat_class(assignment, [ada, omar])

    assert "This table is full" in move(desk, assignment, ada, to="table", table=full.pk).text
    desk.post(url("end_table", classroom, assignment, full))
    assert "This game is over" in move(desk, assignment, ada, to="table", table=full.pk).text
    assert sorted(names_at(own)) == ["Ada", "Omar"]


def test_ending_the_tables_lets_the_class_be_seated_again_with_new_dice(desk, classroom):
    assignment, class_list = versus_assignment(classroom), students(classroom, 4)
    seat(desk, assignment, class_list)
    desk.post(url("end_tables", classroom, assignment))
    seat(desk, assignment, class_list)

    old, also_old, new, also_new = assignment.games.order_by("pk")
    assert (old.status, new.status) == (Game.Status.STOPPED, Game.Status.PLAYING)
    assert len({old.seed, also_old.seed, new.seed, also_new.seed}) == 4
    shown = desk.get(url("seating", classroom, assignment)).context["room"].tables
    assert [table.game for table in shown] == [new, also_new]


def test_a_teacher_can_end_a_table_that_students_opened(desk, assignment, classroom, ada):
    game = open_table(ada)
    assert (
        url("end_table", classroom, assignment, game)
        in desk.get(url("seating", classroom, assignment)).text
    )

    desk.post(url("end_table", classroom, assignment, game))

    assert "Your teacher closed it" in signed_in(ada).get(url("lobby", game)).text


def test_nobody_is_seated_in_a_closed_assignment(desk, assignment, ada, omar):
    close(assignment)

    assert "not open" in said(seat(desk, assignment, [ada, omar]))
    assert not Game.objects.exists()


def test_another_teacher_and_another_class_are_kept_out(desk, assignment, outsider, ada, omar):
    (stranger,) = students(outsider.classes_taught.get(), 1)
    (game,) = seating.seat_class(assignment, [ada, omar])
    theirs = versus_assignment(stranger.home_class)

    assert seat(signed_in(outsider), assignment, [ada]).status_code == 404
    assert move(desk, assignment, stranger, to="computer").status_code == 404
    assert move(desk, assignment, ada, to="partner", partner=stranger.pk).status_code == 404
    assert "class list has changed" in seat(desk, assignment, [stranger]).text
    ending = url("end_table", stranger.home_class, theirs, game)
    assert signed_in(outsider).post(ending).status_code == 404
    assert room(assignment) == [["Ada", "Omar"]]


def test_the_room_takes_as_many_queries_for_a_class_as_for_a_pair(desk, classroom):
    def queries(count):
        assignment = versus_assignment(classroom)
        seating.seat_class(assignment, students(classroom, count))
        with CaptureQueriesContext(connection) as made:
            assert desk.get(url("seating", classroom, assignment), headers=HTMX).status_code == 200
        return len(made)

    assert queries(2) == queries(28) == 7


def test_a_waiting_student_is_taken_to_their_table(assignment, ada, omar):
    client, page = signed_in(ada), url("find_my_table", assignment)
    assert "Your teacher is setting the tables" in client.get(page).text

    (game,) = seating.seat_class(assignment, [ada, omar])

    assert client.get(page, {"seen": 1}, headers=HTMX)["HX-Redirect"] == url("table", game)


def test_a_student_in_a_lobby_is_fetched_from_it(assignment, ada, omar, mei):
    lobby, client = open_table(ada, mei), signed_in(ada)

    (game,) = seating.seat_class(assignment, [ada, omar])

    assert client.get(url("lobby", lobby), headers=HTMX)["HX-Redirect"] == url("table", game)
    assert names_at(lobby) == ["Mei"]


def test_home_takes_a_student_to_their_table_once_and_then_offers_it(assignment, ada, omar):
    (game,), client = seating.seat_class(assignment, [ada, omar]), signed_in(ada)

    assert client.get(url("home_tables"), headers=HTMX)["HX-Redirect"] == url("table", game)
    client.get(url("table", game))
    assert "Go to my table" in client.get(url("home_tables"), headers=HTMX).text


def test_home_does_not_send_back_a_student_who_has_left(assignment, ada, omar, mei):
    (game,) = seating.seat_class(assignment, [ada, omar, mei])
    moves.leave(game, game.seats.get(player=ada))

    response = signed_in(ada).get(url("home_tables"), headers=HTMX)

    assert "HX-Redirect" not in response
    assert "Go to my table" not in response.text
