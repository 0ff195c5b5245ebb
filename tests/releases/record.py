"""Have the first release write what the tests beside this file compare with.

    python -m tests.releases.record

It checks the release out into a temporary folder, and fills `v1/` from there. Never edit those
files: they are evidence. Where a result has been corrected since, say so in the test.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.installations.servers import ROOT, Site

COMMIT = "fb87520"
HERE = Path(__file__).parent
RECORDED = HERE / "v1"


def recorded(name):
    return json.loads((RECORDED / f"{name}.json").read_text("utf-8"))


def record():
    with tempfile.TemporaryDirectory() as folder:
        checkout = Path(folder, "release")
        checkout.mkdir()
        files = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=files, cwd=checkout, check=True)
        shutil.copytree(HERE, checkout / "tests" / "releases")
        release = Site(Path(folder, "data"), (sys.executable, checkout / "manage.py"), checkout)
        release.patience_seconds = 600

        release.run("migrate")
        school = release.call("tests.releases.first_school.build")
        (RECORDED / "exports").mkdir(parents=True, exist_ok=True)
        release.run("backup", RECORDED / "backup.zip")
        _write("requests", school.pop("requests"))
        _write("school", school)
        seen = release.call("tests.releases.visit.visit", str(RECORDED))
        for name, text in seen.pop("exports").items():
            (RECORDED / "exports" / f"{name}.csv").write_text(text, "utf-8", newline="")
        _write("seen", seen)
        _write("interface", release.call("tests.releases.interface.describe"))


def _write(name, value):
    (RECORDED / f"{name}.json").write_text(_as_json(value) + "\n", "utf-8")


def _as_json(value, indent=""):
    """An entry a line, two levels deep."""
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
