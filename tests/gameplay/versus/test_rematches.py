from types import SimpleNamespace

import pytest

from gameplay.actions import games
from gameplay.actions.versus import seating
from gameplay.engine.bot import Level
from gameplay.models import Game
from tests.cast import HTMX, signed_in
from tests.gameplay.pages import url
from tests.gameplay.playing import finish_game, finish_turn, versus_game
from tests.gameplay.versus.tables import (
    USUAL,
    join,
    let_time_pass,
    names_at,
    open_table,
    press,
    said,
    switch_tables_off,
    versus_assignment,
)


@pytest.fixture
def finished(ada, omar, mei):
    game = versus_game(ada, omar, mei, rounds=1, limit=200, hint_cap=2)
    finish_game(game)
    return game


def ask_again(student, game):
    return signed_in(student).post(url("rematch", game))


def test_everyone_who_asks_comes_to_one_table_and_nobody_else(finished, ada, omar):
    pages = {ask_again(student, finished).url for student in (omar, ada, omar)}

    again = Game.objects.exclude(pk=finished.pk).get()
    assert pages == {url("table", again)}
    assert names_at(again) == ["Omar", "Ada"]
    assert again.options() == finished.options()
    assert again.seed != finished.seed


def test_someone_who_asks_after_the_start_joins_in_level_with_the_last(finished, ada, omar, mei):
    ask_again(ada, finished)
    ask_again(omar, finished)
    again = Game.objects.latest("pk")
    press(ada, again, "start")
    finish_turn(again)

    assert ask_again(mei, finished).url == url("table", again)
    *others, late = again.seats.order_by("position")
    assert (late.player, late.points) == (mei, max(seat.points for seat in others))


@pytest.mark.parametrize("what_happened", ["left", "forgotten"])
def test_a_rematch_that_came_to_nothing_can_be_asked_for_afresh(finished, ada, omar, what_happened):
    ask_again(ada, finished)
    first = Game.objects.latest("pk")
    if what_happened == "left":
        press(ada, first, "leave")
    else:
        let_time_pass(first, minutes=10)

    ask_again(omar, finished)

    finished.refresh_from_db()
    assert finished.rematch.takes_players
    assert names_at(finished.rematch) == ["Omar"]


def test_a_rematch_against_computers_starts_at_once(ada):
    game = versus_game(ada, Level.HARD, rounds=1)
    finish_game(game)

    ask_again(ada, game)

    again = Game.objects.latest("pk")
    assert (again.status, names_at(again)) == (Game.Status.PLAYING, ["Ada", "Turbo"])


def test_there_is_no_rematch_before_the_end(ada, omar):
    assert "Finish this game" in said(ask_again(ada, versus_game(ada, omar)))
    assert Game.objects.count() == 1


def test_a_rematch_is_a_student_made_table(finished, classroom, ada):
    switch_tables_off(classroom)

    assert "Your teacher sets the tables" in said(ask_again(ada, finished))
    assert Game.objects.count() == 1


@pytest.mark.parametrize("lot", [0, 1])
def test_a_rematch_against_computers_draws_lots(ada, monkeypatch, lot):
    finish_game(game := versus_game(ada, Level.EASY, rounds=1))
    monkeypatch.setattr(games, "secrets", SimpleNamespace(choice=lambda seats: seats[lot]))

    ask_again(ada, game)

    again = Game.objects.latest("pk")
    assert (again.current, again.computer_moves_at is not None) == (lot, lot == 1)


def test_a_result_page_hears_of_a_rematch_and_of_what_becomes_of_it(finished, ada, omar, mei):
    client = signed_in(mei)
    seen = client.get(url("table", finished)).context["screen"].sync.stamp

    def news():
        nonlocal seen
        answer = client.get(url("poll", finished), {"seen": seen}, headers=HTMX)
        if answer.status_code == 200:
            seen = answer.context["screen"].sync.stamp
        return answer.text

    ask_again(ada, finished)
    assert "Ada wants a rematch!" in news()
    press(ada, Game.objects.latest("pk"), "leave")
    assert "Rematch" in news()
    for student in (omar, ada):
        ask_again(student, finished)
    assert "Omar and Ada want a rematch!" in news()
    press(omar, again := Game.objects.latest("pk"), "start")
    assert "The rematch has started" in news()
    finish_turn(again)
    assert news() == ""


def test_being_seated_takes_a_child_from_a_rematch(finished, classroom, ada, omar, mei):
    for student in (ada, omar):
        ask_again(student, finished)
    press(ada, again := Game.objects.latest("pk"), "start")

    (given,) = seating.seat_class(versus_assignment(classroom), [ada, mei])

    assert [seat.game for seat in ada.seats.filter(playing=True)] == [given]
    assert names_at(again) == ["Omar", "Beep"]


def test_a_child_who_is_seated_gets_no_second_table(finished, classroom, ada, omar, mei):
    (given,) = seating.seat_class(versus_assignment(classroom), [ada, mei])
    lobby, client = open_table(omar), signed_in(ada)

    for asked in (
        ask_again(ada, finished),
        join(ada, lobby),
        client.post(url("open_table"), USUAL),
    ):
        assert "Your teacher has given you a game" in said(asked)
    assert [seat.game for seat in ada.seats.filter(playing=True)] == [given]
