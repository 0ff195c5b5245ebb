"""The disk that a year on the Trail takes for 400 children. It has no target."""

from benchmarks.measuring import Finding, Options, call
from benchmarks.trail_player import VISITS_IN_A_YEAR
from tests.installations.servers import Site

from .report import SECONDS_TO_GROW

CLASSES = [25] * 16
STRENGTHS = [0.2, 0.5, 0.9]


def measure(options: Options) -> Finding:
    site, backup = Site(options.folder / "school"), options.folder / "backup.zip"
    site.patience_seconds = SECONDS_TO_GROW
    call(site, "school.open_school", [])
    call(site, "trail_history.add_classes", CLASSES, VISITS_IN_A_YEAR, STRENGTHS)
    site.run("backup", backup)
    database_mb = call(site, "trail_history.database_bytes") / 1e6
    backup_mb = backup.stat().st_size / 1e6
    return Finding(
        {"year_database_mb": round(database_mb), "year_backup_mb": round(backup_mb)},
        on_target=True,
        lines=[
            f"{sum(CLASSES)} children, {call(site, 'trail_history.count_answers'):,} answers",
            f"The database takes {database_mb:.0f} MB, and one backup {backup_mb:.0f} MB",
        ],
    )
