from types import SimpleNamespace

import pytest

from gameplay.actions import games
from gameplay.actions.games import stop_games
from gameplay.actions.versus import lobbies
from gameplay.models import Game
from tests.cast import HTMX, signed_in
from tests.gameplay.pages import url, words
from tests.gameplay.playing import versus_game
from tests.gameplay.versus.tables import (
    USUAL,
    join,
    let_time_pass,
    names_at,
    open_table,
    press,
    said,
    students,
    switch_tables_off,
)


@pytest.fixture
def stranger(outsider):
    return students(outsider.classes_taught.get(), 1)[0]


def listed_for(student):
    return words(signed_in(student).get(url("home_tables"), headers=HTMX))


def test_the_host_sets_how_the_game_is_played(ada):
    game = open_table(ada, limit=50, rounds=6, hint_cap=0, score_checks="")

    assert (game.limit, game.rounds, game.hint_cap) == (50, 6, 0)
    assert (game.coach, game.score_checks) == (False, False)
    assert game.code in signed_in(ada).get(url("lobby", game)).text


@pytest.mark.parametrize(
    "bad", [{"limit": 4}, {"limit": "9" * 30}, {"rounds": 51}, {"hint_cap": 5}, {"first": "\0"}]
)
def test_an_option_out_of_range_is_named_and_opens_nothing(ada, bad):
    response = signed_in(ada).post(url("open_table"), USUAL | bad)

    assert list(response.context["form"].errors) == list(bad)
    assert "errorlist" in response.text
    assert not Game.objects.exists()


def test_a_double_click_opens_one_table(ada):
    assert open_table(ada) == open_table(ada)


def test_a_code_is_read_whatever_its_case_and_spaces(ada, omar):
    game = open_table(ada)

    response = signed_in(omar).post(url("join_by_code"), {"code": " ".join(game.code.lower())})

    assert response.url == url("lobby", game)
    assert names_at(game) == ["Ada", "Omar"]


@pytest.mark.parametrize("code", ["", "--", "ZZZZ", "\0", "X" * 500])
def test_a_wrong_code_finds_no_table(ada, omar, code):
    game = open_table(ada)

    response = signed_in(omar).post(url("join_by_code"), {"code": code})

    assert "No table in your class" in response.text
    assert names_at(game) == ["Ada"]


def test_a_code_in_use_is_not_given_twice(ada, omar, monkeypatch):
    codes = iter(["CCCC", "CCCC", "FFFF"])
    monkeypatch.setattr(lobbies, "new_code", lambda length: next(codes))

    assert [open_table(ada).code, open_table(omar).code] == ["CCCC", "FFFF"]


def test_only_classmates_see_or_join_a_table(ada, omar, stranger):
    game = open_table(ada)

    assert "Ada" in listed_for(omar)
    assert "Ada" not in listed_for(stranger)
    assert join(stranger, game).status_code == 404
    assert signed_in(stranger).get(url("lobby", game)).status_code == 404
    signed_in(stranger).post(url("join_by_code"), {"code": game.code})
    assert names_at(game) == ["Ada"]


def test_a_teacher_can_switch_tables_off(classroom, ada, omar, mei):
    game = open_table(ada, omar)
    switch_tables_off(classroom)

    assert "Ada" not in listed_for(mei)
    for response in (
        join(mei, game),
        press(ada, game, "start"),
        signed_in(mei).post(url("open_table"), USUAL),
    ):
        assert "Your teacher sets the tables" in said(response)
    assert Game.objects.get().status == Game.Status.WAITING
    assert names_at(game) == ["Ada", "Omar"]


def test_a_student_waits_at_one_table_at_a_time(ada, omar, mei):
    first, second = open_table(ada, mei), open_table(omar)

    join(mei, second)
    join(mei, second)

    assert (names_at(first), names_at(second)) == (["Ada"], ["Omar", "Mei"])


def test_the_host_picks_who_starts_and_it_may_be_a_computer(ada, omar):
    game = open_table(ada, omar)
    for _ in range(2):
        press(ada, game, "add", level="hard", seat=2)
    press(ada, game, "first", seat=game.seats.get(level="hard").pk)
    press(omar, game, "leave")
    press(ada, game, "start")

    game.refresh_from_db()
    assert names_at(game) == ["Ada", "Turbo"]
    assert (game.status, game.current, game.code) == (Game.Status.PLAYING, 1, "")
    assert game.computer_moves_at is not None


def test_a_random_start_is_drawn_from_everyone(ada, omar, mei, monkeypatch):
    monkeypatch.setattr(games, "secrets", SimpleNamespace(choice=lambda among: among[-1]))
    game = open_table(ada, omar, mei, first="random")

    press(ada, game, "start")

    assert Game.objects.get().current == 2


def test_only_the_host_changes_the_table_and_only_computers_can_be_removed(ada, omar):
    game = open_table(ada, omar)
    press(ada, game, "add", level="easy", seat=2)
    robot = game.seats.get(level="easy")

    assert "Only the host" in said(press(omar, game, "remove", seat=robot.pk))
    assert "The host starts" in said(press(omar, game, "start"))
    press(ada, game, "remove", seat=game.seats.get(player=omar).pk)
    press(ada, game, "remove", seat=robot.pk)
    assert names_at(game) == ["Ada", "Omar"]


def test_a_game_needs_two(ada):
    assert "Wait for a classmate" in said(press(ada, open_table(ada), "start"))


def test_the_next_student_takes_over_from_a_host_who_leaves_and_the_last_closes_it(ada, omar):
    game = open_table(ada, omar)

    press(ada, game, "leave")
    assert Game.objects.get().host == omar
    assert game.seats.get().position == 0

    press(omar, game, "leave")
    assert not Game.objects.exists()
    assert signed_in(omar).get(url("lobby", game), headers=HTMX)["HX-Redirect"] == "/"


def test_anyone_can_start_once_the_host_has_been_idle_for_two_minutes(ada, omar):
    game, client = open_table(ada, omar), signed_in(omar)
    seen = client.get(url("lobby", game)).context["seen"]
    let_time_pass(game, minutes=2)

    assert "Start the game" in client.get(url("lobby", game), {"seen": seen}, headers=HTMX).text
    press(omar, game, "start")
    assert client.get(url("lobby", game), headers=HTMX)["HX-Redirect"] == url("table", game)


def test_a_forgotten_table_leaves_the_list_and_then_the_database(ada, omar, mei):
    game, under_way = open_table(ada), versus_game(omar, mei)
    let_time_pass(game, minutes=10)

    assert "Ada" not in listed_for(omar)
    assert "has closed" in said(join(omar, game))
    page = signed_in(ada).get(url("lobby", game), headers=HTMX).text
    assert "has closed" in page
    assert url("lobby", game) not in page

    let_time_pass(game, hours=1)
    let_time_pass(under_way, hours=2)
    lobbies.clear_forgotten_lobbies()
    assert Game.objects.get() == under_way


def test_a_table_that_has_started_or_been_stopped_takes_nobody(ada, omar, mei):
    game = open_table(ada, omar)
    press(ada, game, "start")
    assert "already started" in said(join(mei, game))

    stop_games(Game.objects.all())
    assert "has closed" in said(join(mei, game))
    assert names_at(game) == ["Ada", "Omar"]


@pytest.mark.parametrize(
    "sent", [{"do": "x"}, {"do": "add"}, {"do": "add", "level": "x"}, {"do": "first", "seat": "x"}]
)
def test_a_button_that_the_lobby_does_not_have_is_refused(ada, sent):
    assert signed_in(ada).post(url("change_lobby", open_table(ada)), sent).status_code == 400
