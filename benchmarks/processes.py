"""The memory and CPU time of a whole server. Only Linux tells them; elsewhere they are 0."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tests.installations.servers import Server


def _read_all(server: Server, name: str) -> Iterator[str]:
    """Read this file of /proc for each process in the supervisor's group."""
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(ProcessLookupError, FileNotFoundError):
            if os.getpgid(int(folder.name)) == server.process.pid:
                yield (folder / name).read_text()


def megabytes(server: Server) -> tuple[float, float]:
    """PSS, which counts a shared page once, and RSS, which counts it in every process."""
    text = "\n".join(_read_all(server, "smaps_rollup"))
    pss, rss = (re.findall(rf"^{kind}: +(\d+) kB", text, re.MULTILINE) for kind in ("Pss", "Rss"))
    return sum(map(int, pss)) * 1024 / 1e6, sum(map(int, rss)) * 1024 / 1e6


def cpu_seconds(server: Server) -> float:
    stats = (stat.rpartition(")")[2].split() for stat in _read_all(server, "stat"))
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")
