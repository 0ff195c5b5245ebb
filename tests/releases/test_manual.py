"""What a released manual shows keeps working. `test_upgrade.py` checks the exports' columns."""

import json
import shlex
from io import StringIO

import pytest
from django.conf import settings
from django.core.management import call_command, get_commands, load_command_class

from gameplay.engine import BOX, CLASSIC, Hand, best_play
from gameplay.engine.coach import coach_for
from tests.installations.servers import Site

COMMAND_LINES = [
    "serve --demo --lan --port 8080 --new-key",
    "backup monday.zip",
    "restore monday.zip --overwrite",
    "check --deploy",
    "demo --address https://dice.school.example",
    "make_admin head@school.example",
    "invite_teacher",
    "reset_teacher_password head@school.example",
    "reseal_cards",
    "rebuild_knowledge",
    "import_roster - --preview --order family_first --encoding cp1252",
    "import_roster class.csv --class ABCDEFG",
    "solve '4 - 6 / 3' --rules school --json --rolls-left 2",
    "deal '7 x 8' --rules box --json --count 5",
]
# Each variable, a value for it, and the Django setting in which that value must then appear.
SETTINGS = {
    "NODICE_URL": ("https://dice.school.example", "NODICE_URL"),
    "NODICE_LAN_URL": ("http://lan.school.example:8000", "NODICE_LAN_URL"),
    "NODICE_OTHER_HOSTS": ("other.school.example", "ALLOWED_HOSTS"),
    "NODICE_PROXIES": ("3", "NODICE_PROXIES"),
    "NODICE_SECRET_KEY": ("the key of today " * 3 + "and more", "SECRET_KEY"),
    "NODICE_OLD_SECRET_KEYS": ("the-key-of-last-year", "SECRET_KEY_FALLBACKS"),
    "NODICE_BACKUPS_KEPT": ("37", "NODICE_BACKUPS_KEPT"),
    "NODICE_BACKUP_DIR": ("/second/folder", "NODICE_BACKUP_DIR"),
    "NODICE_MAIL_FROM": ("dice@school.example", "DEFAULT_FROM_EMAIL"),
    "NODICE_STUDENT_MINUTES": ("47", "NODICE_STUDENT_MINUTES"),
    "NODICE_WORKERS": ("7", "NODICE_WORKERS"),
    "NODICE_TEACHER_SIGN_UP": ("trust.example", "NODICE_SIGN_UP_DOMAINS"),
    "NODICE_GOOGLE_CLIENT_ID": ("google-id", "SOCIALACCOUNT_PROVIDERS"),
    "NODICE_GOOGLE_SECRET": ("google-secret", "SOCIALACCOUNT_PROVIDERS"),
    "NODICE_MICROSOFT_CLIENT_ID": ("microsoft-id", "SOCIALACCOUNT_PROVIDERS"),
    "NODICE_MICROSOFT_SECRET": ("microsoft-secret", "SOCIALACCOUNT_PROVIDERS"),
    "NODICE_MICROSOFT_TENANT": ("microsoft-tenant", "SOCIALACCOUNT_PROVIDERS"),
    "NODICE_OIDC_CLIENT_ID": ("oidc-id", "SOCIALACCOUNT_PROVIDERS"),
    "NODICE_OIDC_SECRET": ("oidc-secret", "SOCIALACCOUNT_PROVIDERS"),
    "NODICE_OIDC_URL": ("https://issuer.school.example", "SOCIALACCOUNT_PROVIDERS"),
    "NODICE_OIDC_NAME": ("Our school", "SOCIALACCOUNT_PROVIDERS"),
}


def printed(line):
    output = StringIO()
    call_command(*shlex.split(line), stdout=output)
    return output.getvalue()


def settings_as_text(names):
    return {name: str(getattr(settings, name)) for name in names}


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_a_command_takes_its_flags(line):
    name, *arguments = shlex.split(line)
    parser = load_command_class(get_commands()[name], name).create_parser("nodice", name)
    _, unknown = parser.parse_known_args(arguments)
    assert unknown == []


def test_each_variable_reaches_its_setting(tmp_path):
    site = Site(
        tmp_path,
        DJANGO_SETTINGS_MODULE="nodice_site.settings.serving",
        NODICE_MAIL_URL="smtp+tls://user:password@mail.school.example:587",
        **{variable: value for variable, (value, _) in SETTINGS.items()},
    )
    names = [name for _, name in SETTINGS.values()]
    found = site.call(settings_as_text, [*names, "DATA_DIR", "EMAIL_HOST"])
    assert [
        variable for variable, (value, name) in SETTINGS.items() if value not in found[name]
    ] == []
    assert (found["DATA_DIR"], found["EMAIL_HOST"]) == (str(tmp_path), "mail.school.example")


def test_solve_prints_the_manuals_examples():
    assert printed("solve '4 - 6 / 3'") == "4 − (6 ÷ 3) scores 2.\n"
    answer = json.loads(printed("solve '3 x 4 1 1 | 3 x 4 = 7' --json"))
    assert answer == {"right": False, "slip": "wrong_sign", "points": 14, "equation": "3 × 4"}


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("solve '5 3 / / /'", {"points", "equation"}),
        ("solve 'not dice'", {"refused"}),
        ("solve '+ / 3 0 x' --rolls-left 1", {"points", "equation", "expected", "reroll"}),
        ("deal '7 x 8'", {"fact", "hands"}),
        ("deal 'no fact'", {"refused"}),
    ],
)
def test_json_has_the_manuals_keys(line, keys):
    assert keys <= set(json.loads(printed(f"{line} --json")))


@pytest.mark.parametrize(
    ("answer", "slip"),
    [
        ("4 x 0 1 1 | 4 x 0 = 4", "zero_or_one"),
        ("6 - 3 - 1 | 6 - (3 - 1) = 2", "brackets"),
        ("3 - 5 1 1 | 3 - 5 = 2", "reversed"),
        ("3 x 4 1 1 | 3 x 4 = 7", "wrong_sign"),
        ("5 + 2 x 3 | (5 + 2) x 3 = 7", "one_step"),
        ("4 x 6 1 1 | 4 x 6 = 28", "neighbour_fact"),
        ("5 + 3 1 1 | 5 + 3 = 7", "off_by_one"),
    ],
)
def test_a_slip_has_the_manuals_name(answer, slip):
    assert json.loads(printed(f"solve '{answer}' --json"))["slip"] == slip


def test_the_engine_has_the_manuals_names():
    play = best_play(Hand.parse("4 - 6 / 3"), BOX)
    assert (str(play.equation), play.points) == ("4 − (6 ÷ 3)", 2)
    assert coach_for(CLASSIC, BOX).odds
