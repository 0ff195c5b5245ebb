import asyncio
import os
import re
import signal
import socket
import sqlite3
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from benchmarks.school import open_school
from classroom.models import User
from nodice_site.serving import addresses
from tests.installations.players import seat
from tests.installations.servers import Site, free_port, is_listening, new_device, wait_until

# Another loopback address, which only a server that listens everywhere answers on.
ELSEWHERE = "127.0.0.2"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="It needs all of 127/8.")


@pytest.mark.sqlite
def test_it_serves_pages_whose_files_are_compressed_and_cached_for_ever(new_site):
    site = new_site()
    with site.serve(NODICE_DEBUG="true") as server:
        assert f"running at {server.url}" in server.output
        assert server.get("/health").json() == {"status": "ok"}
        page = server.get("/no/such/page")
        assert "We can’t find that page" in page.text  # Not Django's debugging page.
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        stylesheet = re.search(r"/static/css/site\.\w{12}\.css", page.text)[0]
        response = server.get(stylesheet, headers={"Accept-Encoding": "br"})
    assert response.headers["Content-Encoding"] == "br"
    assert "immutable" in response.headers["Cache-Control"]
    assert "--felt" in response.text
    for private in [site.folder, site.folder / "secret-key", *site.folder.glob("*.sqlite3")]:
        assert private.stat().st_mode & 0o077 == 0, private


def test_every_static_file_that_a_template_names_exists():
    """A missing one goes unnoticed in development, and is a 500 under `serve`."""
    named = {
        name
        for template in settings.TEMPLATES[0]["DIRS"][0].rglob("*.html")
        for name in re.findall(
            r"""{% static ["']([^"']+)["'] (?:as \w+ )?%}""", template.read_text()
        )
    }
    assert "css/site.css" in named
    assert [name for name in named if not finders.find(name)] == []


@linux_only
def test_it_listens_beyond_this_machine_only_with_lan(sqlite_site):
    with sqlite_site.serve() as server:
        assert not is_listening(server.port, ELSEWHERE)
    with sqlite_site.serve("--lan") as server:
        assert is_listening(server.port, ELSEWHERE)
        for name in [*addresses.lan_addresses(), socket.gethostname()]:
            assert server.get("/health", headers={"Host": name}).status_code == 200
        assert server.get("/health", headers={"Host": "other.example"}).status_code == 400


def test_the_school_network_comes_before_virtual_ones(monkeypatch):
    adapters = {
        "lo": ["127.0.0.1"],
        "docker0": ["172.17.0.1"],
        "eth0": ["169.254.3.4", ("fe80::1", 0, 2)],
        "wlan0": ["192.168.4.20"],
    }
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])
        for name, ips in adapters.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    assert addresses.lan_addresses() == ["192.168.4.20", "172.17.0.1"]


def test_it_serves_where_workers_are_spawned_as_on_windows_and_macos(tmp_path):
    spawning = "import multiprocessing; multiprocessing.set_start_method('spawn')"
    (tmp_path / "sitecustomize.py").write_text(spawning)
    site = Site(tmp_path / "data", PYTHONPATH=str(tmp_path), NODICE_WORKERS="1")
    with site.serve("--lan") as server:
        page = server.get("/no/such/page", headers={"Host": socket.gethostname()})
        assert page.status_code == 404
        assert re.search(r"site\.\w{12}\.css", page.text)
        server.process.kill()
        wait_until(lambda: not is_listening(server.port))


@pytest.mark.parametrize(
    ("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)], ids=["^C", "TERM"]
)
def test_it_stops_cleanly_with_a_browser_still_connected(sqlite_site, send, number):
    with sqlite_site.serve() as server, new_device() as device:
        assert device.get(f"{server.url}/health").ok
        send(server.process.pid, number)
        assert server.process.wait(60) == 0
        assert server.output.endswith("Press Ctrl-C to stop.\nNo Dice! has stopped.\n")
        assert not is_listening(server.port)


def test_no_worker_keeps_the_port_when_only_the_supervisor_is_killed(sqlite_site):
    with sqlite_site.serve(NODICE_WORKERS="3") as killed:
        killed.process.kill()
        wait_until(lambda: not is_listening(killed.port))
        with sqlite_site.serve(port=killed.port) as server:
            assert server.get("/health").ok


def test_servers_can_start_together_on_an_empty_database(new_site):
    site = new_site()
    with ExitStack() as running, ThreadPoolExecutor() as pool:
        starting = [pool.submit(running.enter_context, site.serve()) for _ in range(2)]
        servers = [future.result() for future in starting]
        assert [server.get("/health").status_code for server in servers] == [200, 200]
        assert sum("Making the database" in server.output for server in servers) == 1


def test_a_port_that_another_no_dice_has_stops_it(sqlite_site):
    with sqlite_site.serve() as server:
        assert sqlite_site.refusal("serve", "--port", server.port) == (
            f"Port {server.port} is already in use, so choose another with --port."
        )


@pytest.mark.parametrize(
    ("setting", "sentence"),
    [
        ({"NODICE_DATA_DIR": "/dev/null/data"}, "The data folder /dev/null/data cannot be written"),
        ({"NODICE_URL": "dice.school.example"}, "NODICE_URL must be an address"),
        ({"NODICE_WORKERS": "many"}, "NODICE_WORKERS must be a whole number from 1 to 64"),
        ({"NODICE_SECRET_KEY": "hunter2"}, "NODICE_SECRET_KEY must be 50 or more"),
        ({"DATABASE_URL": "postgre://me:hunter2@localhost/dice"}, "DATABASE_URL must look like"),
    ],
)
def test_a_bad_setting_stops_it(sqlite_site, setting, sentence):
    said = sqlite_site.refusal("serve", "--port", free_port(), **setting)
    assert said.startswith(sentence)
    assert "hunter2" not in said


def test_a_database_that_is_out_of_reach_stops_it(sqlite_site):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # Not listening, so it refuses.
        url = f"postgres://me:hunter2@127.0.0.1:{ours.getsockname()[1]}/dice"
        said = sqlite_site.refusal("serve", "--port", free_port(), DATABASE_URL=url)
    assert said.startswith("No Dice! could not start (the database said: ")
    assert "hunter2" not in said


@pytest.mark.sqlite
def test_another_secret_key_stops_it_unless_the_old_one_is_given_up(site):
    with site.serve():
        (site.folder / "secret-key").unlink()
    assert "goes with another secret key" in site.refusal("serve", "--port", free_port())
    assert "goes with another secret key" in site.refusal("backup", site.folder / "backup.zip")
    with site.serve("--new-key") as server:
        assert server.get("/health").ok
    site.run("backup", site.folder / "backup.zip")


def test_a_new_key_takes_over_and_cards_made_with_the_old_one_still_open(sqlite_site):
    [classroom] = sqlite_site.call(open_school, [{"size": 1}])
    old = (sqlite_site.folder / "secret-key").read_text().strip()
    new = {"NODICE_SECRET_KEY": old[::-1]}
    with sqlite_site.serve(NODICE_OLD_SECRET_KEYS=old, **new) as server:
        [player] = asyncio.run(seat(classroom, server.port))
    assert classroom["students"][0]["name"] in player.page.html
    sqlite_site.run("backup", sqlite_site.folder / "backup.zip", **new)


def be_an_older_version():
    call_command("migrate", verbosity=0)
    call_command("migrate", "sessions", "zero", verbosity=0)
    User.objects.create_user("kept")


def test_it_backs_sqlite_up_before_it_migrates_and_only_then(sqlite_site, tmp_path):
    sqlite_site.call(be_an_older_version)
    for _ in range(2):
        with sqlite_site.serve():
            [backup] = (sqlite_site.folder / "backups").iterdir()

    saved = zipfile.ZipFile(backup).extract("nodice.sqlite3", tmp_path)
    for database, upgraded in [(saved, 0), (sqlite_site.folder / "nodice.sqlite3", 1)]:
        with closing(sqlite3.connect(database)) as db:
            assert db.execute("SELECT username FROM classroom_user").fetchall() == [("kept",)]
            tables = db.execute("SELECT count(*) FROM sqlite_master WHERE name = 'django_session'")
            assert tables.fetchone() == (upgraded,)


def be_a_newer_version():
    call_command("migrate", verbosity=0)
    MigrationRecorder(connection).record_applied("classroom", "9999_from_the_future")


def test_it_leaves_a_newer_version_s_data_alone(site):
    site.call(be_a_newer_version)
    assert "upgraded by a newer No Dice!" in site.refusal("serve", "--port", free_port())


def test_a_newer_version_s_backup_is_refused(sqlite_site, new_site, tmp_path):
    sqlite_site.call(be_a_newer_version)
    sqlite_site.run("backup", tmp_path / "backup.zip")
    assert "from a newer No Dice!" in new_site().refusal("restore", tmp_path / "backup.zip")
