"""The Spanish keeps to the glossary in docs/languages.md, and its known mistakes stay mended."""

import re
from gettext import GNUTranslations
from pathlib import Path

import pytest
from django.conf import settings
from django.urls import reverse

from classroom.models import User
from gameplay.models import Game
from tests.cast import signed_in
from tests.gameplay.trail.visiting import robot_rolls, solve_puzzle, start_visit, to_robots_turn


@pytest.fixture(scope="module")
def spanish():
    """Each English string with its Spanish. A string with a plural comes twice."""
    with Path(settings.LOCALE_PATHS[0], "es/LC_MESSAGES/django.mo").open("rb") as file:
        catalogue = GNUTranslations(file)._catalog
    return [
        (key[0] if isinstance(key, tuple) else key, said) for key, said in catalogue.items() if key
    ]


# What the English says, what its Spanish must then say, and the mistake that this prevents.
WORDINGS = {
    "a play is worth points": (
        r"^Scores %|scored %|You score|scores %|can score [%i]|to score %|got down to",
        r"\bval(e|ió)\b",
        r"\b(hace|haces|hizo|hiciste|bajar|bajaste)\b (a |hasta )?%",
    ),
    "a sign is worth 2": (r"counts 2", r"vale 2", r"cuenta 2"),
    "dots are not points": (r"\bdots\b", r"círculos", r"puntos"),
    "a die is called for": (r"call it!|good call|call the die|to call was", r"p[eií]d", r"\bdi"),
    "a guest is not a visit": (r"\bguests?\b", r"visitante", r"\bvisitas?\b"),
    "a session is not a sign-in": (r"^This session", r"actividad", r"sesión"),
}


@pytest.mark.parametrize("wording", WORDINGS)
def test_one_idea_has_one_wording(spanish, wording):
    english, right, wrong = (re.compile(pattern, re.I) for pattern in WORDINGS[wording])
    sentences = [said for source, said in spanish if english.search(source)]
    assert sentences
    assert [said for said in sentences if wrong.search(said) or not right.search(said)] == []


def test_a_child_who_is_told_to_press_a_button_is_told_its_spanish_name(spanish):
    buttons = {"Check": "Revisar", "Show me": "Enséñame", "Roll these": "Tirar estos"}
    for english, label in buttons.items():
        assert dict(spanish)[english] == label
        told = [said for source, said in spanish if re.search(f"[Pp]ress {english}\\b", source)]
        assert told
        assert [said for said in told if f"toca {label.lower()}" not in said.lower()] == []


def test_a_childs_own_work_is_not_marked_with_the_teachers_word_for_the_child(ada):
    User.objects.filter(pk=ada.pk).update(language="es")
    child = signed_in(ada)
    child.post(reverse("gameplay:hand_of_the_day"))
    solve_puzzle(Game.objects.get())
    home = child.get(reverse("gameplay:home")).text
    assert "✓ Hecho" in home
    assert "Terminó" not in home


def test_the_robots_points_do_not_read_as_a_time_ago(ada):
    User.objects.filter(pk=ada.pk).update(language="es")
    with robot_rolls("6 6 x x x"):
        game = to_robots_turn(start_visit(ada))
        table = signed_in(ada).get(game.get_absolute_url()).text
    assert re.search(r"La jugada de \w+ vale 40 puntos\.", table)
