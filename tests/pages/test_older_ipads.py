"""The WebKit that the tests drive is new, so it would not miss what iPadOS 16.0 lacks."""

import re
from pathlib import Path

import pytest

import nodice_site

STATIC = Path(nodice_site.__file__).parent / "static"
# Only what would break a page. A lost `text-wrap: balance`, say, does no harm.
TOO_NEW = {
    "color-mix": ("css", r"color-mix\("),
    "light-dark": ("css", r"light-dark\("),
    "nesting": ("css", r"^\s*&"),
    "a range in a media query": ("css", r"@media[^{]*[<>]"),
    "a style in text-decoration": ("css", r"text-decoration:.*(dotted|dashed|wavy|double)"),
    "lookbehind": ("js", r"\(\?<[=!]"),
    "checkVisibility": ("js", r"\.checkVisibility\("),
    "popovers": ("js", r"\.(show|hide|toggle)Popover\("),
    "counting clicks, which an iPad never does": ("js", r"\.detail > 1"),
}


@pytest.mark.parametrize(("kind", "pattern"), TOO_NEW.values(), ids=TOO_NEW)
def test_styles_and_scripts_do_without(kind, pattern):
    files = list((STATIC / kind).rglob(f"*.{kind}"))
    assert files
    uses = re.compile(pattern, re.MULTILINE).search
    assert [file.name for file in files if uses(file.read_text("utf-8"))] == []
