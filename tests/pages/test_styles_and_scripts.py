"""What keeps the styles and scripts in order without a build step."""

import re
from pathlib import Path

from django.conf import settings

import nodice_site

STATIC = Path(nodice_site.__file__).parent / "static"


def found_in(folder, kind, pattern):
    """Each match of `pattern` in the files of one kind, with its file."""
    files = Path(folder).rglob(f"*.{kind}")
    return [
        (file, match) for file in files for match in re.findall(pattern, file.read_text("utf-8"))
    ]


def test_every_media_query_uses_a_size_that_site_css_names():
    named = re.findall(
        r"^   \w[\w ]+  (\(.*\))$", (STATIC / "css/site.css").read_text("utf-8"), re.M
    )
    used = {
        re.sub(r"^(screen|not all) and ", "", query.strip())
        for _file, queries in found_in(STATIC / "css", "css", r"@media([^{]*)\{")
        for query in queries.split(",")
        if "width" in query or "height" in query
    }
    assert used == set(named)


def test_pages_load_our_scripts_as_modules():
    [templates] = settings.TEMPLATES[0]["DIRS"]
    tags = found_in(templates, "html", r"<script[^>]*'js/[^>]*>")
    assert tags
    assert [file.name for file, tag in tags if 'type="module"' not in tag] == []
