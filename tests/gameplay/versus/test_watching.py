"""What the other players are shown, and what it costs to keep them up to date."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from gameplay.actions.games import stop_games
from gameplay.actions.versus import seating
from gameplay.models import Game, ScoreCheck, Turn
from tests.cast import HTMX, signed_in
from tests.gameplay.pages import send, url
from tests.gameplay.playing import answer, hint, loaded_dice, roll, versus_game
from tests.gameplay.versus.tables import USUAL, join, let_time_pass, open_table, versus_assignment


def everything_shown(client, game):
    """The words of every page that a player can reach, and the values of their progress bars."""
    pages = [client.get(url(name, game), follow=True) for name in ("table", "poll", "review")]
    pages += [client.get("/"), client.get(url("my_progress"))]
    html = " ".join(page.text for page in pages)
    return " ".join([strip_tags(html), *re.findall(r'<progress[^>]* value="(\d+)"', html)])


def assert_quiet(client, page, most_queries=4, **query):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(page, query or None, headers=HTMX).status_code == 204
    assert len(queries) <= most_queries
    assert all(query["sql"].startswith("SELECT") for query in queries)


def polled_by(html, name):
    return re.search(rf'hx-get="({re.escape(name)}\?seen=[^"]*)"', html)[1]


def test_an_unchanged_table_is_a_204_with_four_queries_and_no_write(ada, omar):
    game, client = versus_game(ada, omar), signed_in(omar)
    roll(game)
    seen = client.get(url("table", game)).context["screen"].sync.stamp

    assert_quiet(client, url("poll", game), seen=seen)
    roll(game)
    assert client.get(url("poll", game), {"seen": seen}, headers=HTMX).status_code == 200


def test_so_are_an_unchanged_lobby_home_page_and_wait_for_a_seat(classroom, ada, omar, mei):
    game, assignment, client = open_table(ada), versus_assignment(classroom), signed_in(ada)
    lobby, waiting = url("lobby", game), url("find_my_table", assignment)
    polls = [
        polled_by(client.get(page).text, poll)
        for page, poll in [(lobby, lobby), ("/", url("home_tables")), (waiting, waiting)]
    ]
    for poll, most_queries in zip(polls, [4, 4, 4], strict=True):
        assert_quiet(client, poll, most_queries)

    join(omar, game)
    assert all("Omar" in client.get(poll, headers=HTMX).text for poll in polls[:2])


def test_a_watcher_polls_each_second_and_the_mover_less_often(ada, omar):
    page = versus_game(ada, omar).get_absolute_url()
    assert 'data-poll-ms="4000"' in signed_in(ada).get(page).text
    assert 'data-poll-ms="1000"' in signed_in(omar).get(page).text


def test_polling_stops_when_a_visitors_game_ends(db):
    device = Client()
    device.post(url("one_device"), USUAL | {"seat_1": "guest", "seat_2": "guest"})
    stop_games(Game.objects.all())

    assert device.get(url("poll", Game.objects.get()), headers=HTMX).status_code == 286


def test_opponents_see_the_dice_but_no_wrong_answer_or_hint(ada, omar):
    game, client = versus_game(ada, omar), signed_in(omar)
    roll(game, "4 6 3 - /")
    before = client.get(url("table", game)).context["screen"]
    answer(game, "4 - (6 / 3)", 977)
    assert "977" in signed_in(ada).get(url("table", game)).text
    hint(game, 4)

    page = client.get(url("table", game))
    assert [die.face for die in page.context["screen"].felt.dice] == ["4", "6", "3", "−", "÷"]
    assert page.context["screen"].key == before.key
    assert 'data-layout="null"' in page.text
    assert not re.search(r"\b977\b|Hint \d|Not yet|The best is", everything_shown(client, game))

    stop_games(Game.objects.all())
    assert "977" not in everything_shown(client, game)


def test_no_page_gives_the_checker_the_points_or_says_who_is_out(ada, omar, mei):
    game, client = versus_game(ada, omar, mei), signed_in(omar)
    roll(game, "4 6 6 * *")
    answer(game, "(4 * 6) * 6", 144)

    assert not re.search(r"\b144\b|Ada\s+out", everything_shown(client, game))
    assert "144" not in strip_tags(send(client, game, "check_score", total=100).text)
    repeated = strip_tags(send(client, game, "check_score", total=100).text)
    assert "You have tried that number" in repeated
    assert "144" not in repeated
    send(client, game, "check_score", total=144)
    assert re.search(r"Ada\s+out\s+144", everything_shown(client, game))
    assert list(ScoreCheck.objects.order_by("pk").values_list("right", flat=True)) == [False, True]


def test_on_one_device_a_hand_over_comes_before_the_check_and_shows_no_points(db):
    device = Client()
    device.post(url("one_device"), USUAL | {"seat_1": "guest", "seat_2": "guest"})
    game = Game.objects.get()
    with loaded_dice("4 6 6 * *"):
        send(device, game, "roll")

    handing_over = send(device, game, "check", equation="(4 * 6) * 6", value=144).text
    assert "Pass the device to Player 2" in handing_over
    assert not re.search(r"\b144\b", strip_tags(handing_over) + everything_shown(device, game))
    assert "How many points for Player 1" in send(device, game, "ready").text
    assert not re.search(r"\b144\b", everything_shown(device, game))


def test_an_absent_player_is_skipped_after_two_minutes_and_plays_the_next_turn(ada, omar):
    game, client = versus_game(ada, omar, score_checks=False), signed_in(omar)
    roll(game, "4 6 3 - /")
    let_time_pass(game, seconds=90)
    send(client, game, "skip")
    assert Turn.objects.get().status == "open"

    let_time_pass(game, seconds=30)
    assert "Skip Ada’s turn" in client.get(url("poll", game), headers=HTMX).text
    send(client, game, "skip")
    skipped = Turn.objects.get()
    assert (skipped.points, skipped.counted) == (17, False)

    roll(game, "4 6 3 - /")
    answer(game, "4 - (6 / 3)", 2)
    assert "Roll the dice" in signed_in(ada).get(url("table", game)).text


@pytest.mark.parametrize("out_first", [False, True])
def test_a_page_follows_its_student_to_the_table_that_the_teacher_gives_them(
    classroom, ada, omar, mei, out_first
):
    assignment = versus_assignment(classroom)
    (game,) = seating.seat_class(assignment, [ada, omar, mei])
    student = game.seats.get(position=0).player
    if out_first:
        roll(game, "4 6 6 * *")
        answer(game, "(4 * 6) * 6", 144)
    client = signed_in(student)
    seen = client.get(url("table", game)).context["screen"].sync.stamp

    new = seating.move_to_new_table(assignment, student, None)

    poll = client.get(url("poll", game), {"seen": seen}, headers=HTMX)
    assert poll["HX-Redirect"] == url("table", new)
