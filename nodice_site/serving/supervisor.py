"""The process that runs granian's workers. It never loads Django, so it stays small."""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
from functools import partial
from typing import Any

from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server import MPServer

from nodice_site.child_processes import end_with_parent
from nodice_site.serving.open_files import make_room_for_connections

GREETING = "NODICE_GREETING"
LONGEST_HEADERS_BYTES = 64 * 1024
# A worker that has not stopped this long after being asked to is killed.
SECONDS_TO_STOP = 5


def become_supervisor(host: str, port: int, workers: int, greeting: str) -> None:
    """Replace this process with the supervisor, freeing the memory that migrating took."""
    if os.name == "nt":  # Where a process can't be replaced.
        Supervisor(host, port, workers, greeting).run()
        return
    path = filter(None, [os.path.abspath(sys.path[0]), os.environ.get("PYTHONPATH")])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(path), GREETING: greeting}
    command = [sys.executable, "-P", "-m", __name__, host, str(port), str(workers)]
    sys.stdout.flush()
    os.execve(sys.executable, command, environment)


class StartLine:
    """Keeps every worker from listening until all of them have loaded.

    A browser stays with the worker that it first met. A worker that listened early would get a
    whole class, which would then use only one core.
    """

    def __init__(self) -> None:
        self._supervisors_end, self._workers_end = multiprocessing.Pipe()

    def wait(self) -> None:
        # The signal to go is never read off the pipe, so a worker that replaces another finds it
        # too.
        if not self._workers_end.poll():
            self._workers_end.send_bytes(b"loaded")
            self._workers_end.poll(None)

    def let_go(self, workers: int, give_up: threading.Event) -> None:
        while workers and not give_up.is_set():
            if self._supervisors_end.poll(0.02):
                self._supervisors_end.recv_bytes()
                workers -= 1
        self._supervisors_end.send_bytes(b"go")


class Interruptible(threading.Event):
    """An event that waits in short spells, as on Windows an endless wait ignores Ctrl-C."""

    def wait(self, timeout: float | None = None) -> bool:
        if timeout is not None:
            return super().wait(timeout)
        while not super().wait(0.25):
            pass
        return True


class Supervisor(MPServer):
    def __init__(self, host: str, port: int, workers: int, greeting: str) -> None:
        super().__init__(
            "nodice",
            address=host,
            port=port,
            interface=Interfaces.RSGI,
            http=HTTPModes.http1,
            websockets=False,
            workers=workers,
            # Further connections wait in the system's queue, where they take no file of ours.
            backpressure=make_room_for_connections(),
            http1_settings=HTTP1Settings(max_buffer_size=LONGEST_HEADERS_BYTES),
            respawn_failed_workers=True,
            workers_kill_timeout=SECONDS_TO_STOP,
            log_level=LogLevels.error,
            log_dictconfig={"loggers": {"_granian": {}}, "handlers": {}},
        )
        self.main_loop_interrupt = Interruptible()
        self.greeting = greeting
        self.start_line = StartLine()

    def run(self) -> None:
        self.serve(target_loader=partial(_start_worker, self.start_line), wrap_loader=False)
        print("No Dice! has stopped.")

    def startup(self, *args: Any) -> None:
        hang_up = signal.getsignal(signal.SIGHUP) if os.name != "nt" else None
        super().startup(*args)
        if hang_up is not None:  # Closing the terminal should stop us, where granian would reload.
            signal.signal(signal.SIGHUP, hang_up)
        self.start_line.let_go(self.workers, give_up=self.main_loop_interrupt)
        while not self.main_loop_interrupt.wait(0.05):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.bind_port)) == 0:
                    print(self.greeting, flush=True)
                    break


def _start_worker(start_line: StartLine) -> Any:
    end_with_parent()  # A killed supervisor cannot stop its workers, which would keep the port.
    import django

    django.setup()
    from nodice_site.serving import worker

    front = worker.start()
    start_line.wait()
    return front


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    Supervisor(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), os.environ.pop(GREETING)).run()
