"""Has the latest release write a backup, and note what its own pages show of that backup.

    python -m tests.releases.record

The files in `v1/` were written in this way by `fb87520`, and those in `v2/` by `9558db6`. Never
edit them: they are evidence. Where a result has been corrected since, say so in the test. For a new
release, change the constants below and write a school that uses what the release added.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.installations.servers import ROOT, Site

HERE = Path(__file__).parent
COMMIT, FOLDER = "9558db6", HERE / "v2"
BUILD, VISIT = "tests.releases.second_school.build", "tests.releases.visit.second_school"


def record():
    with tempfile.TemporaryDirectory() as scratch:
        checkout = Path(scratch, "release")
        checkout.mkdir()
        files = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=files, cwd=checkout, check=True)
        shutil.copytree(HERE, checkout / "tests" / "releases", dirs_exist_ok=True)
        release = Site(Path(scratch, "data"), (sys.executable, checkout / "manage.py"), checkout)
        release.patience_seconds = 600

        release.run("migrate")
        (FOLDER / "exports").mkdir(parents=True, exist_ok=True)
        _write("school", release.call(BUILD))
        release.run("backup", FOLDER / "backup.zip")
        seen = release.call(VISIT, str(FOLDER))
        for name, text in seen.pop("exports").items():
            (FOLDER / "exports" / f"{name}.csv").write_text(text, "utf-8", newline="")
        _write("seen", seen)


def _write(name, value):
    (FOLDER / f"{name}.json").write_text(_as_json(value) + "\n", "utf-8")


def _as_json(value, indent=""):
    """Lays JSON out with an entry on each line, two levels deep."""
    inner = indent + " "
    if len(indent) == 2 or not isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, list):
        lines = [inner + json.dumps(entry, ensure_ascii=False) for entry in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    lines = [f"{inner}{json.dumps(key)}: {_as_json(value[key], inner)}" for key in value]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


if __name__ == "__main__":
    record()
