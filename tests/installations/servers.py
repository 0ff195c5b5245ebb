"""Real installations for tests: commands and `serve`, each in a process of its own.

    site = Site(folder)                      # or Site(folder, DATABASE_URL=url)
    site.run("migrate")
    with site.serve() as server:
        server.get("/health")
        server.kill()

Sites that share a database need the same NODICE_SECRET_KEY, or the same folder.
"""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import requests

from tests.migrated import environment_without_settings

ROOT = Path(__file__).resolve().parents[2]
PATIENCE_SECONDS = 120


class Site:
    patience_seconds = PATIENCE_SECONDS

    def __init__(self, folder, command=(sys.executable, ROOT / "manage.py"), cwd=ROOT, **settings):
        self.folder, self.command, self.cwd = Path(folder), command, cwd
        # A backup in the background would disturb whatever is being counted or timed.
        settings = {"NODICE_BACKUPS_KEPT": "0", **settings}
        self.env = {**environment_without_settings(), "NODICE_DATA_DIR": str(folder), **settings}

    def attempt(self, *arguments, **settings):
        """Run a command that may fail."""
        return subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.env | settings,
            cwd=self.cwd,
            capture_output=True,
            text=True,
            timeout=self.patience_seconds,
        )

    def run(self, *arguments, **settings):
        result = self.attempt(*arguments, **settings)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def refusal(self, *arguments, **settings):
        """The one sentence that a command stops with."""
        result = self.attempt(*arguments, **settings)
        assert result.returncode == 1, result.stdout + result.stderr
        assert len(result.stderr.splitlines()) == 1, result.stderr
        return result.stderr.strip()

    def call(self, function, *arguments):
        """Run a function, or a dotted name, in this site. What goes in and out must suit JSON."""
        if not isinstance(function, str):
            function = f"{function.__module__}.{function.__name__}"
        module, _, name = function.rpartition(".")
        code = f"import json, {module} as module; print(json.dumps(module.{name}(*{arguments!r})))"
        return json.loads(self.run("shell", "--no-imports", "-c", code).splitlines()[-1])

    @contextmanager
    def serve(self, *arguments, port=None, **settings):
        port = port or free_port()
        with tempfile.TemporaryDirectory() as folder, open(Path(folder, "log"), "wb") as log:
            process = subprocess.Popen(
                [*self.command, "serve", "--port", str(port), *arguments],
                env=self.env | settings,
                cwd=self.cwd,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
            server = Server(process, port, Path(log.name))
            try:
                wait_until(lambda: "Ctrl-C" in server.output or process.poll() is not None)
                assert process.poll() is None, server.output
                yield server
            finally:
                server.kill()


class Server:
    def __init__(self, process, port, log):
        self.process, self.port, self._log = process, port, log
        self.url = f"http://127.0.0.1:{port}"
        self._killed = False

    @property
    def output(self):
        return self._log.read_text()

    @property
    def set_up_path(self):
        return re.search(r"/set-up/\w+/", self.output)[0]

    def get(self, path, **options):
        with new_device() as device:
            return device.get(self.url + path, timeout=PATIENCE_SECONDS, **options)

    def kill(self):
        """SIGKILL the supervisor and its workers at once, and wait for the port to be free."""
        if not self._killed:
            self._killed = True
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            wait_until(lambda: not is_listening(self.port))


@contextmanager
def new_postgresql_database(template="template1"):
    """The URL of an empty database, or of a copy of `template`, on DATABASE_URL's server."""
    server = urlsplit(os.environ["DATABASE_URL"])
    name = f"nodice_test_{uuid.uuid4().hex}"
    with psycopg.connect(server._replace(path="/postgres").geturl(), autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield server._replace(path=f"/{name}").geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def new_device():
    """An HTTP client with cookies of its own, which never goes through a proxy."""
    device = requests.Session()
    device.trust_env = False
    return device


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port, host="127.0.0.1"):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


def wait_until(condition, seconds=PATIENCE_SECONDS):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "Gave up waiting."
        time.sleep(0.05)
    return found
