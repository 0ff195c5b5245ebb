"""The first release, measured by its own benchmark, whose players poll as its pages did."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.installations.servers import ROOT

from .browser import Failed

FIRST_RELEASE = "fb87520"


def unpack(folder: Path) -> None:
    archive = folder / "release.zip"
    command = ["git", "archive", f"--output={archive}", FIRST_RELEASE]
    try:
        subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise Failed(f"It needs git, and a clone whose history has {FIRST_RELEASE}.") from error
    with zipfile.ZipFile(archive) as files:
        files.extractall(folder)


def measure(folder: Path, row: str, seconds: float) -> dict[str, float]:
    """With the libraries that are installed today, so that only our own code differs."""
    command = [sys.executable, "-m", "benchmarks", row, "--json", "--seconds", f"{seconds:.0f}"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            output, _ = process.communicate()
        finally:
            process.terminate()  # Asked, not killed, so that it ends its server.
    try:
        figures: dict[str, float] = json.loads(output.splitlines()[-1])
    except (IndexError, ValueError) as error:
        raise Failed("The first release's benchmark gave no figures.") from error
    return figures
