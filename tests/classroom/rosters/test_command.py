import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from .lists import SAMPLES

MANAGE = Path(__file__).parents[3] / "manage.py"
KOLIBRI = str(SAMPLES / "kolibri-users.csv")


def preview(file, data_folder):
    env = os.environ | {"NODICE_DATA_DIR": str(data_folder), "PYTHONIOENCODING": "ascii"}
    env["DJANGO_SETTINGS_MODULE"] = "nodice_site.settings"
    command = [sys.executable, MANAGE, "import_roster", file, "--preview"]
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", check=False)


def test_a_preview_prints_only_students_and_needs_no_database(tmp_path):
    result = preview(KOLIBRI, tmp_path)
    assert (result.returncode, result.stdout) == (0, "José Peña\n李明\n")
    assert "line 2: Listed as an adult" in result.stderr
    assert not list(tmp_path.glob("*.sqlite3"))


def test_a_bad_file_gives_its_cause_and_a_failing_status(tmp_path):
    (tmp_path / "list.csv").write_bytes(b"%PDF-1.4")
    result = preview(tmp_path / "list.csv", tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert "This is a PDF" in result.stderr


def test_importing_into_a_class_twice(classroom, capsys):
    for _ in range(2):
        call_command("import_roster", KOLIBRI, "--class", f" {classroom.code.lower()}")
    assert capsys.readouterr().out.splitlines() == [
        "4B: 2 added, 0 already known.",
        "4B: 0 added, 2 already known.",
    ]
    assert classroom.students().count() == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([KOLIBRI], "Give --preview"),
        ([KOLIBRI, "--class", "NOPE"], "No class has the code NOPE"),
        ([str(SAMPLES / "missing.csv"), "--preview"], "can't be opened"),
    ],
)
def test_mistakes_in_the_command(db, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("import_roster", *arguments)


def test_the_command_names_its_doubts_and_the_leavers(classroom, ada, omar, tmp_path, capsys):
    (tmp_path / "list.txt").write_text("Ada Lind\nTavi Ilka Wren")
    call_command("import_roster", str(tmp_path / "list.txt"), "--class", classroom.code)
    assert capsys.readouterr().err.splitlines() == [
        "Check line 2 (Tavi Ilka Wren): Check where the given name ends",
        "No longer listed, and not removed: Omar Khan",
    ]


def test_the_command_says_how_it_read_a_list_that_is_not_unicode(capsys):
    call_command("import_roster", str(SAMPLES / "excel-semicolons-cp1252.csv"), "--preview")
    said = capsys.readouterr()
    assert "José Peña" in said.out
    assert "it was read as Western European (Windows)" in said.err


def test_the_command_takes_an_order_and_an_encoding(tmp_path, capsys):
    (tmp_path / "list.txt").write_bytes("Győri Ilka".encode("cp1250"))
    choices = ["--order", "family_first", "--encoding", "cp1250"]
    call_command("import_roster", str(tmp_path / "list.txt"), "--preview", *choices)
    assert capsys.readouterr() == ("Ilka Győri\n", "")
