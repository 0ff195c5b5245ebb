"""Taking the layout out of templates changes nothing that a browser shows."""

import re
from html.parser import HTMLParser
from unittest import mock

import pytest
from django.template import Context, Template, engines
from django.template.loaders import app_directories, cached, filesystem

from nodice_site.template_loader import without_layout
from tests.every_route.walk.pages import page_requests
from tests.every_route.walk.walker import Walker

# Space beside these does not show.
BLOCKS = re.compile(
    "article|aside|body|br|caption|d[dlt]|details|div|fieldset|figure|footer|form|h[1-6]|head|"
    "header|html|legend|li|link|main|meta|nav|[ou]l|optgroup|option|p|script|section|select|"
    "summary|t[dhr]|table|tbody|tfoot|thead|title"
)
# Spaces with only these tags between them show as one.
SECOND_SPACE = re.compile(r" (</?(b|bdi|small|span|strong)\b[^>]*> ?)+")
# Fields that differ each time that a page is drawn.
TOKENS = {"csrfmiddlewaretoken", "once"}


class Shown(HTMLParser):
    """A page's elements and text, with only the spaces that show."""

    def __init__(self, html):
        super().__init__()
        self.text = ""
        self.feed(html)
        self.close()
        text = re.sub(r"[ \n]+", " ", self.text)
        text = re.sub(r"[0-9a-f]{12,}|\d+", "0", text)  # Random IDs, and a clock that ticks.
        text = re.sub(r"(<(?:a|button)\b[^>]*>) | (</(?:a|button)>)", r"\1\2", text)
        text = SECOND_SPACE.sub(lambda run: " " + run[0][1:].replace("> ", ">"), text)
        self.lines = [line.strip(" ") for line in text.split("\0") if line.strip(" ")]

    def handle_starttag(self, tag, attrs):
        if dict(attrs).get("name") not in TOKENS:
            words = [(name, (value or "").split()) for name, value in attrs]
            self._add(tag, f"<{tag} {words}>")

    def handle_endtag(self, tag):
        self._add(tag, f"</{tag}>")

    def handle_data(self, data):
        self.text += data

    def _add(self, tag, written):
        self.text += f" \0{written}\0 " if BLOCKS.fullmatch(tag) else written


def sent(source, **context):
    return Template(without_layout(source)).render(Context(context))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<p>\n  one\n  two\n</p>", "<p>one two</p>"),
        ("<b>one</b>\n  <b>two</b>", "<b>one</b>\n<b>two</b>"),
        ("one<span>\n  two\n</span>three", "one<span>\ntwo </span>three"),
        ('<a\n  id="x"\n  href="/"\n>\n  one\n</a>', '<a id="x" href="/">one</a>'),
        ("one\n{% if 1 %}\n  two\n{% else %}\n  no\n{% endif %}\nthree", "one two three"),
        ("{% for n in '12' %}\n  {{ n }}\n{% endfor %}", "1 2 "),
        ("<p>\n  {% if 2 > 1 %}\n    one\n  {% endif %}\n</p>", "<p>one</p>"),
    ],
)
def test_words_stay_apart_and_indentation_goes(source, expected):
    assert sent(source) == expected


def test_what_someone_typed_keeps_its_line_breaks():
    assert sent("<textarea>{{ names }}</textarea>", names="A\n  B") == "<textarea>A\n  B</textarea>"


def test_every_page_shows_what_it_would_with_djangos_own_loader(db):
    engine, walker = engines["django"].engine, Walker()
    own = [f"{module.__name__}.Loader" for module in (filesystem, app_directories)]
    djangos_own = [cached.Loader(engine, own)]
    saved = 0
    for route, who, url in page_requests(walker):
        ours = walker.ask(who, "GET", url)
        if "html" in ours.get("Content-Type", ""):
            with mock.patch.object(engine, "template_loaders", djangos_own):
                plain = walker.ask(who, "GET", url)
            assert Shown(ours.text).lines == Shown(plain.text).lines, route
            saved += len(plain.content) - len(ours.content)
    assert saved > 0
