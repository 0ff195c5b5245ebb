"""Nothing that `serve` starts outlives it, however it ends."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.installations.servers import Site, wait_until

pytestmark = [
    pytest.mark.sqlite,
    pytest.mark.skipif(sys.platform != "linux", reason="It finds processes in /proc."),
]


def parents_of_running(server):
    """The parent's ID for each of the server's processes. An orphan stays in its session."""
    found = {}
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent, _group, session, *_ = file.read_text().rpartition(")")[2].split()
            if int(session) == server.process.pid and state != "Z":
                found[int(file.parent.name)] = int(parent)
    return found


@contextmanager
def in_the_middle_of_a_job(site):
    """Gives the server, the job's future response, and the ID of the process that is running it."""
    options = {"DJANGO_SETTINGS_MODULE": "tests.serving.heavy_settings", "NODICE_WORKERS": "2"}
    with ThreadPoolExecutor(1) as device, Site.serve(site, **options) as server:
        job = device.submit(server.get, "/job/endless/")
        wait_until((site.folder / "started").exists)
        yield server, job, int((site.folder / "process").read_text())


@pytest.mark.parametrize(
    ("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)], ids=["^C", "TERM"]
)
def test_a_job_has_ended_by_the_time_that_the_server_says_it_has_stopped(site, send, number):
    with in_the_middle_of_a_job(site) as (server, job, side_process):
        send(server.process.pid, number)
        assert server.process.wait(60) == 0
        assert side_process not in parents_of_running(server)
        assert job.result().status_code == 500
        assert "Traceback" not in server.output
        wait_until(lambda: not parents_of_running(server), seconds=20)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGHUP], ids=["KILL", "HUP"])
def test_everything_ends_with_a_supervisor_that_is_killed(site, number):
    with in_the_middle_of_a_job(site) as (server, _job, _side_process):
        server.process.send_signal(number)
        wait_until(lambda: not parents_of_running(server), seconds=20)


def test_a_job_ends_with_its_worker_and_the_server_carries_on(site):
    with in_the_middle_of_a_job(site) as (server, _job, side_process):
        os.kill(parents_of_running(server)[side_process], signal.SIGKILL)
        wait_until(lambda: side_process not in parents_of_running(server), seconds=20)
        assert server.get("/health").ok


def test_no_backup_is_restored_while_a_job_could_still_write(site, tmp_path):
    site.run("backup", backup := tmp_path / "backup.zip")
    with in_the_middle_of_a_job(site) as (server, _job, side_process):
        os.kill(side_process, signal.SIGSTOP)  # So that it can't yet notice that it is alone.
        server.process.kill()
        wait_until(lambda: server.process.pid not in parents_of_running(server).values())
        wait_until(lambda: len(parents_of_running(server)) <= 2, seconds=20)
        assert "stop it first" in site.refusal("restore", "--overwrite", backup)
