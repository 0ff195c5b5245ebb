"""Heavy jobs take turns in a process of their own, and no worker makes a coach."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.urls import reverse

from classroom.actions.students import add_student
from gameplay.engine import BOX
from gameplay.engine.bot import Level
from gameplay.engine.coach import Coach
from gameplay.engine.dice import DiceSet, Hand
from gameplay.models import Roll, Turn
from gameplay.views import coaches
from nodice_site.serving.threads import THREADS
from plumbing import heavy, line
from plumbing.models import Tally
from tests.cast import HTMX, make_class, make_teacher, signed_in
from tests.gameplay.pages import next_move, url
from tests.gameplay.playing import roll, solo_game, versus_game
from tests.installations.servers import Site, wait_until

OWN_DICE = "1 2 3 4 + − | 7 8 9 10 × ÷ | 1 1 1 1 + × | 3 3 3 − ÷ × | × ÷ + − 20 41"
UNDER_SERVE = {heavy.MAY_STEP_ASIDE: True}


def two_teachers():
    owner, other = make_teacher("owner"), make_teacher("other")
    classroom = make_class(owner)
    ada = add_student(classroom, "Ada", "Lind")
    game = solo_game(ada, dice=OWN_DICE)
    cookies = [
        {settings.SESSION_COOKIE_NAME: signed_in(user).session.session_key}
        for user in (owner, other, ada)
    ]
    return *cookies, url("class_export", classroom, "attempts", "xlsx"), url("table", game)


@pytest.mark.skipif(os.name == "nt", reason="It reads a process's niceness.")
def test_jobs_take_turns_across_workers_while_everything_else_goes_on(site):
    owner, other, ada, export, table = site.call(two_teachers)
    started, waiting = site.folder / "started", 2 * THREADS + 1
    options = {"DJANGO_SETTINGS_MODULE": "tests.serving.heavy_settings", "NODICE_WORKERS": "2"}
    with Site.serve(site, **options) as server, ThreadPoolExecutor(waiting + 2) as devices:
        jobs = [devices.submit(server.get, "/job/first/", cookies=other)]
        wait_until(started.exists)
        jobs += [devices.submit(server.get, "/job/next/", cookies=other) for _ in range(waiting)]
        wait_until(lambda: len(os.listdir(site.folder / "line")) == len(jobs))
        download = devices.submit(server.get, export, cookies=owner)
        wait_until(
            lambda: "behind 10 other big jobs" in server.get("/waiting/", cookies=owner).text
        )

        assert server.get("/waiting/", cookies=other).text.startswith("Working on it")
        assert server.get(table, cookies=ada).status_code == 200
        assert len(os.listdir(site.folder / "coaches")) == 1
        assert started.read_text() == "first "

        (site.folder / "gate").touch()
        assert all(int(job.result().text) > 0 for job in jobs)
        assert download.result().content.startswith(b"PK")
        assert server.get("/waiting/", cookies=owner).status_code == 204
        assert server.get("/job/crash/").status_code == 500
        assert server.get("/job/after/").status_code == 200


def test_the_place_of_a_stopped_worker_lapses(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(line, "AT_ONCE", 1)
    with line.place_in_line(1) as stopped, line.place_in_line(2) as mine:
        assert not mine.has_its_turn
        long_ago = time.time() - line.LAPSES_AFTER_SECONDS
        os.utime(tmp_path / "line" / stopped.name, (long_ago, long_ago))
        assert mine.has_its_turn


def test_a_job_is_rationed_once_and_does_nothing_until_its_second_run(teacher, classroom, ada):
    client, export = signed_in(teacher), url("class_export", classroom, "summary", "csv")
    assert client.get(export, **UNDER_SERVE).wsgi_request.META[heavy.ASIDE] == heavy.Job(teacher.pk)
    assert b"Ada" in client.get(export, **{heavy.RUN_AGAIN: True}).content
    assert Tally.objects.get().count == 1


@pytest.mark.parametrize(("children", "status"), [(2, 200), (3, 202)])
def test_only_a_long_list_and_many_cards_wait(teacher, classroom, monkeypatch, children, status):
    for views in ("cards", "previewing"):
        monkeypatch.setattr(f"classroom.views.{views}.LIGHT_UP_TO_CHILDREN", 2)
    names = ["Ada", "Omar", "Mei"][:children]
    for name in names:
        add_student(classroom, name)
    client = signed_in(teacher)
    cards, add = (reverse(f"classroom:{n}", args=[classroom.pk]) for n in ("cards", "add_students"))
    assert client.get(cards, **UNDER_SERVE).status_code == status
    assert client.post(add, {"names": "\n".join(names)}, **UNDER_SERVE).status_code == status


@pytest.fixture
def restart(monkeypatch, settings, tmp_path):
    """Fails a request that makes a coach itself. Calling it forgets the coaches in memory."""
    settings.DATA_DIR = tmp_path
    for module in ("gameplay.models.state", "gameplay.views.coaches"):
        monkeypatch.setattr(f"{module}.coach_for", lambda *_: pytest.fail("It made a coach."))
    coaches._slot_in_memory.cache_clear()
    return coaches._slot_in_memory.cache_clear


def run_urgent_work(response):
    urgent = response.wsgi_request.META[heavy.ASIDE]
    urgent.keep(urgent.work(*urgent.arguments))


def test_a_move_with_no_coach_records_nothing_and_then_all_of_it(ada, restart):
    game, client = solo_game(ada, dice=OWN_DICE), signed_in(ada)
    roll(game, "4 10 1 × 41")
    again = url("move", game), next_move(game, "roll", dice="0")

    first_run = client.post(*again, headers=HTMX, **UNDER_SERVE)
    assert Roll.objects.count() == 1
    run_urgent_work(first_run)
    restart()

    assert client.post(*again, headers=HTMX, **UNDER_SERVE).status_code == 200
    lost = Coach(DiceSet.parse(OWN_DICE), BOX).given_away(Hand.parse("4 10 1 × 41"), (0,), 2)
    assert Turn.objects.get().points_given_away == float(lost) > 0


def test_a_computer_player_waits_for_its_coach(ada, restart, clock):
    game, client = versus_game(ada, Level.HARD, dice=OWN_DICE, current=1), signed_in(ada)
    clock.wait(seconds=5)
    first_run = client.get(url("poll", game), **UNDER_SERVE)
    assert not Roll.objects.exists()
    run_urgent_work(first_run)
    assert (client.get(url("poll", game), **UNDER_SERVE).status_code, Roll.objects.count()) == (
        200,
        1,
    )


def test_half_a_coachs_file_is_made_again(ada, restart, tmp_path):
    table, client = url("table", solo_game(ada, dice=OWN_DICE)), signed_in(ada)
    run_urgent_work(client.get(table, **UNDER_SERVE))
    [file] = (tmp_path / "coaches").iterdir()
    file.write_bytes(file.read_bytes()[:1000])
    restart()
    run_urgent_work(client.get(table, **UNDER_SERVE))
    assert client.get(table, **UNDER_SERVE).status_code == 200


def test_a_preview_of_new_dice_waits_for_their_coach(teacher, classroom, restart):
    typed = {f"die{number}": faces for number, faces in enumerate(OWN_DICE.split("|"), 1)}
    client, page = signed_in(teacher), url("dice_sets", classroom)
    run_urgent_work(client.post(page, typed, **UNDER_SERVE))
    assert client.post(page, typed, **UNDER_SERVE).context["preview"].with_an_equation
