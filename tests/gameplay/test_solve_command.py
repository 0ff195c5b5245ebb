import json
import os
import subprocess
import sys
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

MANAGE = Path(__file__).parents[2] / "manage.py"


def solve(*args):
    out = StringIO()
    call_command("solve", *args, stdout=out)
    return out.getvalue()


@pytest.mark.parametrize(
    ("args", "report"),
    [
        (["4 - 6 / 3"], {"points": 2, "equation": "4 − (6 ÷ 3)"}),
        (["5 3 / / /"], {"points": 14, "equation": None}),
        (["3 + 2 5 x | 3 + 2"], {"points": 12, "equation": "3 + 2"}),
        (["5 + 2 x 0 | 5 + 2 x 0"], {"points": 0, "equation": "(5 + 2) × 0"}),
        (["5 + 2 x 0 | 5 + 2 x 0", "--rules=school"], {"points": 5, "equation": "5 + (2 × 0)"}),
        (["4 0 / + + | 4 / 0", "--rules=school"], {"refused": "You cannot divide by 0."}),
        (
            ["3 x 4 1 1 | 3 x 4 = 7"],
            {"points": 14, "equation": "3 × 4", "right": False, "slip": "wrong_sign"},
        ),
        (
            ["3 x 4 1 1 ｜ 3 x 4 ＝ 012,0"],
            {"points": 14, "equation": "3 × 4", "right": True, "slip": None},
        ),
        (["3 x 4 1 1 | 3 x 4 ="], {"refused": "Type your answer first."}),
    ],
)
def test_json_describes_the_play(args, report):
    assert json.loads(solve(*args, "--json")) == report


@pytest.mark.parametrize(("typed", "right", "slip"), [("-2", True, None), ("2", False, "reversed")])
def test_an_answer_is_judged_even_where_its_equation_is_refused(typed, right, slip):
    report = json.loads(solve(f"3 - 5 1 1 | 3 - 5 = {typed}", "--json"))
    assert (report["right"], report["slip"]) == (right, slip)
    assert "below 0" in report["refused"]


def test_rolls_left_adds_the_points_to_expect():
    assert json.loads(solve("+ / 3 0 x", "--rolls-left=2", "--json"))["expected"] == 4 / 9
    assert json.loads(solve("+ / 3 0 x", "--rolls-left=0", "--json"))["expected"] == 4


def test_plain_output_is_a_sentence():
    assert solve("4 - 6 / 3") == "4 − (6 ÷ 3) scores 2.\n"


def run(tmp_path, *args, typed=b"", **env):
    env = {**os.environ, "NODICE_DATA_DIR": str(tmp_path), **env}
    env.pop("DJANGO_SETTINGS_MODULE", None)
    command = [sys.executable, MANAGE, "solve", "--json", *args]
    done = subprocess.run(command, input=typed, env=env, capture_output=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_each_line_gets_an_answer_in_order_with_no_database(tmp_path):
    typed = b"\xef\xbb\xbf4 - 6 / 3\r\n\xff\x00\n\r5 3 / / /"
    reports = run(tmp_path, typed=typed, PYTHONIOENCODING="ascii")
    assert [report.get("points") for report in reports] == [2, None, None, 14]
    assert reports[0]["equation"] == "4 − (6 ÷ 3)"
    assert not list(tmp_path.glob("*.sqlite3"))


def test_dice_may_start_with_a_minus_sign(tmp_path):
    assert run(tmp_path, "-3+4x") == [{"points": 5, "equation": "4 − 3"}]
