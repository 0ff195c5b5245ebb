"""Polls that wait for their news, in a front that runs in this process."""

import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from classroom.news import announce, class_news, class_sign_ins
from gameplay.engine.bot import Level
from gameplay.lesson.live import LONG_SILENCE
from gameplay.models import Game
from gameplay.models.news import class_lobbies, class_play, game_news, whole_class
from gameplay.views.table.screen import stamp
from nodice_site.serving import gateway, renewals, watching
from plumbing.news import WAIT, read_versions
from tests.cast import HTMX, make_class, make_teacher, signed_in
from tests.gameplay.pages import url
from tests.gameplay.playing import finish_game, finish_turn, roll, solo_game, versus_game
from tests.gameplay.versus.tables import join, open_table, students, versus_assignment
from tests.serving.fronts import CONNECTIONS, running_front

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def front(monkeypatch):
    monkeypatch.setattr(watching, "SECONDS_BETWEEN_LOOKS", 0.005)
    for source in class_lobbies, class_play, class_sign_ins:
        monkeypatch.setattr(source, "every", 0)
    with running_front() as running:
        yield running


@pytest.fixture
def teacher():
    return make_teacher("ines")


@pytest.fixture
def classroom(teacher):
    return make_class(teacher)


def table_poll(game):
    game.refresh_from_db()
    return f"{url('poll', game)}?seen={stamp(game)}"


def test_an_opponent_s_poll_is_answered_with_the_move(front, classroom):
    mover, watcher = students(classroom, 2)
    game = versus_game(mover, watcher)
    poll = front.held(table_poll(game), watcher)
    roll(game)
    answer = poll.answer()
    assert (answer.status, answer.header("Preference-Applied")) == (200, "wait=50")
    assert b'name="version" value="1"' in answer.body


def test_a_poll_waits_only_if_it_asks_to_and_only_as_long(front, classroom):
    mover, watcher = students(classroom, 2)
    path = table_poll(versus_game(mover, watcher))
    at_once = front.ask(path, watcher).answer()
    assert (at_once.status, at_once.header("Preference-Applied")) == (204, None)
    assert front.ask(path, watcher, prefer="wait=1").answer().status == 204
    assert signed_in(watcher).get(path, headers=HTMX | {"Prefer": "wait=50"}).status_code == 204


class TestAPollThatRanOut:
    @pytest.fixture
    def views_run(self, monkeypatch):
        runs, call = [], gateway.call
        monkeypatch.setattr(gateway, "call", lambda *given: runs.append(1) or call(*given))
        return runs

    @pytest.fixture
    def table(self, front, classroom):
        """A game, and a way to send its opponent's poll, which has run out once already."""
        mover, watcher = students(classroom, 2)
        game = versus_game(mover, watcher)
        path, session = table_poll(game), signed_in(watcher).session.session_key

        def poll(cookie=f"sessionid={session}"):
            return front.ask(path, prefer="wait=1", cookie=cookie).answer()

        assert poll().status == 204
        return game, poll

    def test_waits_on_without_its_view_and_misses_no_news_from_the_gap(self, table, views_run):
        game, poll = table
        again = poll()
        assert (again.status, views_run) == (204, [])
        assert again.headers.count(("Preference-Applied", "wait=1")) == 1
        roll(game)
        assert poll().status == 200

    def test_lends_nothing_to_another_browser(self, table):
        _, poll = table
        assert poll(cookie="sessionid=other").header("HX-Redirect")

    def test_notices_an_ended_sign_in_in_the_end(self, table, monkeypatch):
        _, poll = table
        monkeypatch.setattr(renewals, "SECONDS_TRUSTED", 0)
        Session.objects.all().delete()
        assert poll().status == 204
        assert poll().header("HX-Redirect")


def test_an_outsider_is_not_held(front, classroom):
    mover, watcher, outsider = students(classroom, 3)
    path = table_poll(versus_game(mover, watcher))
    assert front.ask(path, outsider, prefer="wait=50").answer().status == 404


def test_held_polls_take_no_thread_and_are_let_go_when_their_pages_leave(front, classroom):
    mover, watcher = students(classroom, 2)
    game = versus_game(mover, watcher)
    polls = [front.held(table_poll(game), watcher) for _ in range(CONNECTIONS // 2)]
    one_too_many = front.ask(table_poll(game), watcher, prefer="wait=50").answer()
    assert (one_too_many.status, one_too_many.header("Preference-Applied")) == (204, None)
    assert front.ask("/health").answer().status == 200
    for poll in polls:
        poll.hang_up()
        poll.answer()
    assert front.polls_held() == 0


def test_a_pause_reaches_a_solo_table_which_its_own_moves_do_not_wake(front, teacher, classroom):
    [child] = students(classroom, 1)
    game = solo_game(child, classroom=classroom)
    poll = front.held(table_poll(game), child)
    roll(game)
    front.let_it_look()
    assert not poll.is_answered
    signed_in(teacher).post(url("pause", classroom))
    assert b"paused" in poll.answer().body


def test_a_poll_wakes_when_a_computer_s_move_falls_due(front, classroom):
    game = versus_game(*students(classroom, 1), Level.EASY)
    due = timezone.now() + timedelta(seconds=0.3)
    Game.objects.update(current=1, computer_moves_at=due)
    answer = front.ask(table_poll(game), game.host, prefer="wait=50").answer()
    assert answer.status == 200
    assert game.turns.get().seat.is_computer


def test_a_lobby_hears_who_joins_and_sets_no_cookie_late(front, classroom):
    host, guest = students(classroom, 2)
    game = open_table(host)
    poll = front.held(f"{url('lobby', game)}?seen={game.version}-1-1-0", host)
    join(guest, game)
    answer = poll.answer()
    assert guest.display_name.encode() in answer.body
    assert answer.header("Set-Cookie") is None


def test_a_child_who_signed_out_meanwhile_is_told_nothing(front, classroom):
    mover, watcher = students(classroom, 2)
    game = versus_game(mover, watcher)
    poll = front.held(table_poll(game), watcher)
    poll.client.logout()
    roll(game)
    answer = poll.answer()
    assert answer.body == b""
    assert answer.header("HX-Redirect")


def test_news_between_a_view_and_its_wait_is_not_missed(front, classroom):
    game = solo_game(*students(classroom, 1))
    asked_at = front.now()
    roll(game)
    announce(classroom.pk)
    for topic in game_news(game.pk, 0), class_news(classroom.pk):
        assert front.wait_for(topic, asked_at).result()


def test_each_topic_changes_with_its_own_news_only(classroom, django_assert_num_queries):
    child, other = students(classroom, 2)
    game = solo_game(child, classroom=classroom)
    news, play, sign_ins = whole_class(classroom.pk)
    topics = {news, play, sign_ins, game_news(game.pk), class_lobbies(classroom.pk)}

    def changed_by(action):
        keys = {topic.source: [topic.key] for topic in topics}
        with django_assert_num_queries(1):
            before = read_versions(keys)
        action()
        after = read_versions(keys)
        return {topic for topic in topics if before[topic.source] != after[topic.source]}

    assert changed_by(lambda: roll(game)) == {play, game_news(game.pk)}
    assert changed_by(lambda: finish_game(game)) == {play, game_news(game.pk)}
    assert changed_by(lambda: announce(classroom.pk)) == {news}
    assert changed_by(lambda: signed_in(child)) == {sign_ins}
    assert changed_by(lambda: open_table(other)) == {play, sign_ins, class_lobbies(classroom.pk)}


def poll_of(user, page, route):
    html = signed_in(user).get(page).text
    return re.search(rf'hx-get="({re.escape(route)}\?seen=[^"]*)"', html)[1]


def board_poll(teacher, classroom):
    board = url("live_board", classroom)
    return f"{board}?seen={signed_in(teacher).get(board).context['digest']}"


def test_a_child_s_play_wakes_the_board_and_not_a_classmate_s_home(front, teacher, classroom):
    player, at_home = students(classroom, 2)
    game = solo_game(player)
    home = front.held(poll_of(at_home, "/", url("home_tables")), at_home)
    board = front.held(board_poll(teacher, classroom), teacher)
    finish_turn(game)
    assert board.answer().status == 200
    assert not home.is_answered

    signed_in(teacher).post(url("pause", classroom))
    assert home.answer().header("HX-Trigger") == "class-news"


def test_the_board_wakes_when_a_quiet_child_becomes_stuck(teacher, classroom):
    [child] = students(classroom, 1)
    signed_in(child)
    roll(solo_game(child))
    path = board_poll(teacher, classroom)
    wait = signed_in(teacher).get(path, headers=HTMX).wsgi_request.META[WAIT]
    assert wait.until == Game.objects.get().moved_at + LONG_SILENCE


def test_home_hears_of_a_table_and_waits_for_an_assignment_s_opening(front, classroom):
    child, host = students(classroom, 2)
    opens_at = timezone.now() + timedelta(hours=1)
    versus_assignment(classroom, opens_at=opens_at)
    path = poll_of(child, "/", url("home_tables"))
    assert signed_in(child).get(path, headers=HTMX).wsgi_request.META[WAIT].until == opens_at

    home = front.held(path, child)
    open_table(host)
    assert host.display_name.encode() in home.answer().body
    assert home.header("HX-Trigger") is None
