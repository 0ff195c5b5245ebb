"""Running granian: one supervising process, and workers that end when it does."""

import gc
import multiprocessing
import os
import signal
import socket
import threading
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connections
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import MPServer


class Server(MPServer):
    def __init__(self, host: str, port: int, when_ready: Callable[[], None]) -> None:
        super().__init__(
            settings.WSGI_APPLICATION,
            address=host,
            port=port,
            interface=Interfaces.WSGI,
            http=HTTPModes.http1,
            websockets=False,
            workers=settings.NODICE_WORKERS,  # type: ignore[misc]
            # More threads only fight over SQLite's one lock; waiting requests queue in granian.
            blocking_threads=4,
            blocking_threads_idle_timeout=600,
            backpressure=2048,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
            log_level=LogLevels.error,
            log_dictconfig={"loggers": {"_granian": {}}, "handlers": {}},
        )
        self.when_ready = when_ready

    def run(self) -> None:
        # Forked workers share whatever is loaded by now, and must not share a connection.
        get_internal_wsgi_application()
        connections.close_all()
        gc.collect()
        gc.freeze()
        self.serve(target_loader=_start_worker, wrap_loader=False)

    def startup(self, *args: Any) -> None:
        hang_up = signal.getsignal(signal.SIGHUP) if os.name != "nt" else None
        super().startup(*args)
        if hang_up is not None:  # Closing the terminal should stop us, where granian would reload.
            signal.signal(signal.SIGHUP, hang_up)
        while not self.main_loop_interrupt.wait(0.02):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.bind_port)) == 0:
                    self.when_ready()
                    break


def _start_worker() -> Any:
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    application = get_internal_wsgi_application()
    # Not at the top: on Windows and macOS a worker is a new Python, where Django is only now ready.
    from nodice_site.serving.tidying import keep_tidy

    threading.Thread(target=keep_tidy, daemon=True).start()
    return application


def _end_with_supervisor() -> None:
    """A killed supervisor can't stop its workers, and they would hold the port for ever."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os._exit(1)
