"""What the browsers that we support need, and Chromium's tests would not miss."""

import re
from pathlib import Path

import pytest
from django.urls import reverse

import nodice_site
from classroom.models import Card
from tests.cast import signed_in

STYLES = Path(nodice_site.__file__).parent / "static" / "css"


@pytest.mark.parametrize("name", ["user-select", "print-color-adjust"])
def test_a_style_that_safari_or_an_older_chrome_knows_only_by_prefix_has_it(name):
    for sheet in STYLES.rglob("*.css"):
        styles = sheet.read_text(encoding="utf-8")
        plain, prefixed = (re.findall(rf"\s{p}{name}: (.+);", styles) for p in ("", "-webkit-"))
        assert plain == prefixed, sheet.name


def test_a_translating_browser_leaves_what_a_child_must_type(teacher, classroom, ada):
    classroom.sign_in = "words"
    classroom.save()
    Card.objects.update(made_for=classroom)
    page = signed_in(teacher).get(reverse("classroom:cards", args=[classroom.pk])).text
    kept = [text.strip() for text in re.findall('translate="no">([^<]+)', page)]
    assert {ada.username, Card.objects.get().secrets.password} <= set(kept)
