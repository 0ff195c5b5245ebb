"""Measure No Dice! against its speed targets, on a server of its own with scratch data."""

import argparse
import json
import math
import signal
import sys
import tempfile
import time
from pathlib import Path

from nodice_site.serving.open_files import make_room_for_connections
from tests.installations.servers import Site

from .baseline.asking import SETTINGS
from .browser import Failed
from .measuring import Options, call
from .rows import (
    class_game,
    class_page,
    disk,
    first_load,
    hold_ups,
    idle,
    moves,
    new_year,
    next_fact,
    opponent,
    report,
    school_day,
    school_page,
    sign_in,
    trail,
)

ROWS = {
    "moves": moves,
    "school-day": school_day,
    "opponent": opponent,
    "class-game": class_game,
    "idle": idle,
    "hold-ups": hold_ups,
    "new-year": new_year,
    "sign-in": sign_in,
    "report": report,
    "class-page": class_page,
    "school-page": school_page,
    "trail": trail,
    "next-fact": next_fact,
    "first-load": first_load,
    "disk": disk,
}
QUICK_SECONDS = 18
# A quick run stops timing by then, so that it can check the database and end within 45 seconds.
QUICK_DEADLINE_SECONDS = 33


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("script/bench", description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; all unless named")
    add("--quick", action="store_true", help="only the moves row, in under 45 seconds")
    add("--json", action="store_true", help="end with the figures as one line of JSON")
    add("--seconds", type=int, help="how long a run is timed for: 6 to 600")
    add("--runs", type=int, default=3, help="of moves and of school-day: 3 unless you say")
    add("--attempts", type=int, default=1_000_000, help="in the report row's larger database")
    add("--port", type=int, help="a free one unless you say otherwise")
    add("--profile", action="store_true", help="show where a move's CPU time goes, and run no row")
    add("--save", type=Path, metavar="FILE", help="with --profile, keep the profile for pstats")
    given = parser.parse_args()
    if unknown := set(given.rows) - set(ROWS):
        parser.error(f"there is no row {min(unknown)!r}; choose from {', '.join(ROWS)}")
    if given.quick and set(given.rows) - {"moves"}:
        parser.error("--quick runs only the moves row")
    if given.profile and (set(given.rows) - {"trail"} or given.quick or given.json):
        parser.error("--profile runs no row; `--profile trail` shows a quick fact's functions")
    if given.save and not given.profile:
        parser.error("--save goes with --profile")
    if given.seconds is not None and not 6 <= given.seconds <= 600:
        parser.error("--seconds must be from 6 to 600")
    if not 1 <= given.runs <= 20:
        parser.error("--runs must be from 1 to 20")
    if not 100_000 <= given.attempts <= 10_000_000:
        parser.error("--attempts must be from 100000 to 10000000")
    return given


def profile(save_to: Path | None, of_quick_facts: bool) -> None:
    with tempfile.TemporaryDirectory(prefix="nodice-bench-") as folder:
        site = Site(folder, DJANGO_SETTINGS_MODULE=SETTINGS)
        site.patience_seconds = 600
        path = str(save_to.absolute()) if save_to else ""
        print(*call(site, "profiling.profile_moves", path, of_quick_facts), sep="\n")


def run_rows(given: argparse.Namespace) -> dict[str, float]:
    runs = 1 if given.quick else given.runs
    seconds = given.seconds or (QUICK_SECONDS if given.quick else None)
    deadline = time.monotonic() + QUICK_DEADLINE_SECONDS if given.quick else math.inf
    figures: dict[str, float] = {}
    errors = 0.0
    for name in ["moves"] if given.quick else given.rows or ROWS:
        print(f"{name}: {ROWS[name].__doc__}", flush=True)
        with tempfile.TemporaryDirectory(prefix="nodice-bench-") as folder:
            options = Options(Path(folder), given.port, seconds, given.attempts, deadline, runs)
            finding = ROWS[name].measure(options)
        for line in [*finding.lines, "On target." if finding.on_target else "MISSED."]:
            print(f"  {line}", flush=True)
        errors += finding.figures.get("errors", 0)
        figures |= finding.figures
    return figures | {"errors": int(errors)}


def main() -> None:
    given = read_arguments()
    # The server has a session of its own, so it ends only if this process unwinds.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    if given.profile:
        profile(given.save, of_quick_facts=given.rows == ["trail"])
        return
    make_room_for_connections()
    try:
        figures = run_rows(given)
    except Failed as failure:
        sys.exit(f"The row could not be measured. {failure}")
    if given.json:
        print(json.dumps(figures))
    sys.exit(bool(figures["errors"]))


if __name__ == "__main__":
    main()
