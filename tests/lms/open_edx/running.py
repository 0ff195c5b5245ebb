"""Starting and stopping server.py."""

import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.installations.servers import new_device

from .environment import python

SERVER = Path(__file__).with_name("server.py")


class OpenEdx:
    def __init__(self, process):
        self.process = process
        self.url = f"http://127.0.0.1:{int(process.stdout.readline())}"

    def go(self, up_or_down):
        print(up_or_down, file=self.process.stdin, flush=True)
        assert self.process.stdout.readline() == "done\n"

    def gradebook(self):
        with new_device() as device:
            return device.get(f"{self.url}/gradebook", timeout=30).json()


@contextmanager
def open_edx(login_url, launch_url, keys_url):
    command = [python(), "-I", SERVER, login_url, launch_url, keys_url]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env={}, text=True, **pipes) as process:
        try:
            yield OpenEdx(process)
        finally:
            process.kill()
