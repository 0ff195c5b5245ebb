"""Starting processes that do slow work at low priority, and never outlive their parent."""

import ctypes
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from multiprocessing.process import BaseProcess
from typing import Any

NICENESS = 10


def start_child(work: Callable[..., object], *arguments: Any) -> BaseProcess:
    """Call `work(*arguments)` in a new process of low priority, which ends when this one does.

    The child is a fresh Python, as forking a process that has threads is not safe. So `work` and
    its arguments must be picklable, and `work` must set Django up if it needs it.
    """
    spawning = multiprocessing.get_context("spawn")
    child = spawning.Process(target=_run_as_child, args=(work, arguments), daemon=True)
    child.start()
    return child


def end_with_parent() -> None:
    """Make this process exit as soon as its parent has gone, even if the parent was killed."""
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _run_as_child(work: Callable[..., object], arguments: tuple[Any, ...]) -> None:
    end_with_parent()
    # Ctrl-C reaches every process in the terminal, but the parent decides when this one stops.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        this_process = ctypes.c_void_p(kernel.GetCurrentProcess())
        kernel.SetPriorityClass(this_process, subprocess.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)
    work(*arguments)
