"""A child's pages follow the teacher, wherever the child is waiting."""

import re
from html import unescape

import pytest

from gameplay.actions import pausing
from gameplay.actions.games import stop_games
from gameplay.actions.versus import seating
from gameplay.models import Game
from gameplay.views.following import way_back
from plumbing.news import WAIT
from tests.cast import HTMX, signed_in
from tests.gameplay.class_game.lesson import started
from tests.gameplay.pages import url
from tests.gameplay.playing import finish_game, solo_game, versus_game
from tests.gameplay.versus.tables import let_time_pass, open_table, versus_assignment

PAUSED = "Your teacher has paused"


@pytest.fixture
def assignment(classroom):
    return versus_assignment(classroom, rounds=1)


@pytest.fixture(
    params=["result", "ended table", "solo", "lobby", "closed lobby", "wait", "home", "menu"]
)
def page(request, assignment, ada, omar):
    """Somewhere that Ada might be."""
    match request.param:
        case "result":
            finish_game(game := versus_game(ada, omar, rounds=1))
            return url("table", game)
        case "ended table":
            (game,) = seating.seat_class(assignment, [ada, omar])
            stop_games(Game.objects.all())
            return url("table", game)
        case "solo":
            return url("table", solo_game(ada))
        case "lobby":
            return url("lobby", open_table(ada))
        case "closed lobby":
            let_time_pass(game := open_table(ada), minutes=11)
            return url("lobby", game)
        case "wait":
            return url("find_my_table", assignment)
    return "/" if request.param == "home" else url("one_device")


def poll_of(response):
    """What the page's one live part asks for."""
    (poll,) = re.findall(r'hx-get="([^"]*)"\s+hx-trigger="live"', response.text)
    if "seen=" in poll:
        return unescape(poll)
    sync = response.context["screen"].sync
    assert sync.poll_ms
    return f"{poll}?seen={sync.stamp}"


def test_every_page_waits_for_the_teacher_and_goes_to_the_new_table(page, assignment, ada, omar):
    client = signed_in(ada)
    poll = poll_of(client.get(page))
    quiet = client.get(poll, headers=HTMX)
    assert quiet.status_code == 204
    waits_for = {(t.source.version, t.key) for t in quiet.wsgi_request.META[WAIT].topics}
    assert ("news_stamp", assignment.classroom_id) in waits_for

    (game,) = seating.seat_class(assignment, [ada, omar])

    # Twice, as the first answer may never arrive.
    for _ in range(2):
        assert client.get(poll, headers=HTMX)["HX-Redirect"] == url("table", game)


def test_every_page_shows_a_pause(page, classroom, ada):
    client = signed_in(ada)
    shown = client.get(page)
    assert PAUSED not in shown.text

    pausing.pause(classroom)

    news = client.get(poll_of(shown), headers=HTMX)
    assert PAUSED in (client.get(page) if "HX-Redirect" in news else news).text


def test_the_end_of_a_game_sends_nobody_back_to_an_older_table(classroom, assignment, ada, omar):
    seating.seat_class(versus_assignment(classroom), [ada, omar])
    (game,) = seating.seat_class(assignment, [ada, omar])
    finish_game(game)

    assert signed_in(ada).get(url("table", game)).status_code == 200


def test_a_table_left_over_from_another_lesson_calls_nobody(assignment, ada, omar):
    let_time_pass(seating.seat_class(assignment, [ada, omar])[0], minutes=31)

    assert "HX-Redirect" not in signed_in(ada).get(url("follow"), headers=HTMX)


@pytest.mark.parametrize(
    ("address", "back"),
    [("http://testserver/a/?b=1", "/a/?b=1"), ("http://testserver/\\a", "/"), ("http://[", "/")],
)
def test_the_way_back_is_the_page_that_was_left(classroom, ada, address, back):
    started(classroom)

    called = signed_in(ada).get(url("follow"), headers=HTMX | {"HX-Current-URL": address})

    assert way_back(called.wsgi_request) == back
