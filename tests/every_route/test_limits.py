"""What could otherwise fill the disk or hold up a worker is bounded, with a kind message."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.models import F
from django.test import Client

from classroom import visitors_sessions
from classroom.actions import students
from gameplay.actions import assignments, class_settings, games, moves
from gameplay.actions.versus import seating
from gameplay.models import Game
from plumbing import slow_work
from tests.every_route.walk.walker import Walker


@pytest.fixture
def walker(db):
    return Walker()


def post(walker, who, route):
    return walker.ask(who, "POST", walker.address(route), walker.forms_of(route)[0], follow=True)


@pytest.mark.parametrize(
    ("module", "limit", "says", "tries"),
    [
        (
            games,
            "MOST_OWN_GAMES_A_DAY",
            "start more tomorrow",
            {
                "student": ["play_alone", "play_again", "open_table", "one_device", "rematch"],
                "owner": ["assignment_try"],
            },
        ),
        (
            seating,
            "MOST_TABLES_IN_AN_ASSIGNMENT",
            "tables.",
            {"owner": ["seating", "move_student"]},
        ),
        (moves, "MOST_MOVES_IN_A_GAME", "as long as it can", {"student": ["move"]}),
        (class_settings, "MOST_CLASSES", "Erase an old one", {"owner": ["class_create"]}),
        (assignments, "MOST_ASSIGNMENTS", "Start a new class", {"owner": ["assign_again"]}),
        (
            students,
            "MOST_ACCOUNTS_OF_A_CLASS",
            "Erase some removed",
            {"owner": ["classroom:add_students"], "visitor": ["classroom:join"]},
        ),
        (students, "MAX_STUDENTS", "too many students", {"owner": ["classroom:answer_joining"]}),
    ],
    ids=lambda value: value if str(value).isupper() else "",
)
def test_past_a_limit_the_page_says_why(walker, monkeypatch, module, limit, says, tries):
    monkeypatch.setattr(module, limit, 0)
    for who, names in tries.items():
        for name in names:
            response = post(walker, who, name if ":" in name else f"gameplay:{name}")
            assert (response.status_code, says in response.text) == (200, True), name


def test_a_days_games_never_keep_a_child_from_an_assignment(walker, monkeypatch):
    home = walker.world.home
    monkeypatch.setattr(games, "MOST_OWN_GAMES_A_DAY", 0)
    assert games.start_assignment(home.assignment, home.rival).assignment == home.assignment


def test_yesterdays_games_do_not_count(walker, monkeypatch):
    monkeypatch.setattr(games, "MOST_OWN_GAMES_A_DAY", 1)
    assert "gameplay_game" not in post(walker, "student", "gameplay:play_alone").wrote
    Game.objects.update(created_at=F("created_at") - timedelta(days=1))
    assert "gameplay_game" in post(walker, "student", "gameplay:play_alone").wrote


@pytest.mark.parametrize(
    ("method", "route"),
    [
        ("GET", "gameplay:class_export"),
        ("HEAD", "gameplay:student_download"),
        ("GET", "gameplay:dice_sets"),
        ("POST", "classroom:add_students"),
    ],
)
def test_slow_work_is_rationed_for_each_teacher(walker, monkeypatch, method, route):
    monkeypatch.setattr(slow_work, "TIMES_A_MINUTE", 2)

    def ask(who):
        walker.client.cookies.update(walker.cookies[who])
        return walker.client.generic(method, walker.address(route)).status_code

    assert [ask(who) for who in ["owner"] * 3 + ["co-teacher"]] == [200, 200, 429, 200]


def test_strangers_get_only_so_many_sessions_and_children_still_sign_in(walker, monkeypatch):
    monkeypatch.setattr(visitors_sessions, "SESSIONS_PER_ADDRESS", 2)
    before, link = Session.objects.count(), walker.address("classroom:invitation")
    assert [Client().get(link).status_code for _ in range(3)] == [200, 200, 429]
    assert Session.objects.count() == before + 2
    assert Client().get(link, REMOTE_ADDR="192.0.2.7").status_code == 200
    assert Client().get(walker.address("classroom:card_link")).url == "/"
