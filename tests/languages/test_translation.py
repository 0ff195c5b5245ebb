"""All text can be translated: what the source must be like. test_spanish.py walks the pages."""

import ast
import re
from pathlib import Path

import pytest
from django.template import Context, Template

from tests.languages.pseudo_language import pseudo_language, untranslated

ROOT = Path(__file__).parents[2]
APPS = ("classroom", "gameplay", "lms", "plumbing")
MARKERS = {"_", "gettext", "gettext_lazy", "gettext_noop", "ngettext", "pgettext", "npgettext"}


def test_no_sentence_is_marked_inside_an_f_string_where_xgettext_would_miss_it():
    sources = [path for app in APPS for path in (ROOT / app).rglob("*.py")]
    assert sources
    missed = [
        f"{path.name}:{call.lineno}"
        for path in sources
        for string in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(string, ast.JoinedStr)
        for call in ast.walk(string)
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in MARKERS
    ]
    assert missed == []


TEMPLATE_FAULTS = {
    "changes the case of words": r"\|(lower|upper|title)\b",
    "makes a plural the English way": r"\|pluralize",
    # "U" and "c" are for machines, and so is the value of a date field.
    "spells out a date's order": r"""(\|date:|\|time:|\{% now )["'](?!([A-Z_]+|c|Y-m-d)["'])""",
    # The indentation would be part of the message, and moving the block would change it.
    "needs `trimmed`": r"\{% blocktranslate (?![^%]*trimmed)(?!.*\{% endblocktranslate)",
}


@pytest.mark.parametrize("fault", TEMPLATE_FAULTS)
def test_no_template_suits_only_english(fault):
    templates = list((ROOT / "templates").rglob("*.html"))
    assert templates
    found = [t.name for t in templates if re.search(TEMPLATE_FAULTS[fault], t.read_text("utf-8"))]
    assert found == []


@pytest.mark.parametrize(
    ("source", "is_noticed"),
    [
        ("<p>Roll</p>", True),
        ('<p>{% translate "Roll" %} again</p>', True),
        ('<img alt="A die">', True),
        ('<p data-said="Tap a die"></p>', True),
        ('{{ _("Roll")|lower }}', True),
        ('<p title="{{ _("Roll") }}">{% translate "Out" context "game" %} 3 × 4</p>', False),
        (
            "{% blocktranslate count n=2 %}a die{% plural %}<b>dice</b>{% endblocktranslate %}",
            False,
        ),
    ],
)
def test_the_walk_would_notice(source, is_noticed):
    with pseudo_language():
        assert bool(untranslated(Template(source).render(Context()))) == is_noticed
