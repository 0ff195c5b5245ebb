"""Names and titles stay text everywhere, and no page needs what the security policy forbids."""

import csv
import io
import json
import re
from html.parser import HTMLParser
from itertools import product
from urllib.parse import parse_qs, urlsplit

import pytest
from openpyxl import load_workbook

from classroom.models import Classroom, User
from gameplay.models import Assignment, TeacherDice
from gameplay.views.lesson.assignments import SHARE_TO_GOOGLE_CLASSROOM
from tests.every_route.walk.routes import all_routes
from tests.every_route.walk.rules import allowed, regular
from tests.every_route.walk.walker import Walker

# What comes before a name's mark, and what after.
NAMES = {
    "markup": ("=", "\"evil='evil=</title><evil>&lt;"),
    "formats": ("@", "{{7}}{%if%}{0}%s%(n)d;=\u202e\r\nEvil🎲"),
}
SHORTEST_LIMIT = TeacherDice._meta.get_field("name").max_length
KINDS = ["student", "family", "teacher", "class", "title", "dice"]
MARK = re.compile(rf"Zq({'|'.join(kind[:2] for kind in KINDS)})[0-9]+~")
POLICY = {"default-src 'self'", "base-uri 'none'", "frame-ancestors 'none'", "object-src 'none'"}
# Anywhere else in a trigger, square brackets hold code.
SELECTOR_IN_A_TRIGGER = re.compile(r"from:(\([^)]*\)|[^\s,]+)")
ELSEWHERE = re.compile(r"(?!http://testserver/|mailto:)(\w+:|//)")
ADDRESSES = {"href", "src", "srcset", "action", "formaction", "hx-get", "hx-post", "xlink:href"}


class Page(HTMLParser):
    """What a browser would take for text, and whatever it would take for more."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.faults = [], []
        self.feed(html)
        self.close()

    def handle_data(self, data):
        self.texts.append(data)

    def handle_starttag(self, tag, attrs):
        inline = "src" not in dict(attrs) and ("type", "application/json") not in attrs
        if tag in ("evil", "style") or (tag == "script" and inline):
            self.faults.append(f"<{tag}>")
        for name, value in ((name, value or "") for name, value in attrs):
            if (tag, name) == ("a", "href") and value.startswith(SHARE_TO_GOOGLE_CLASSROOM + "?"):
                # The one link that leads elsewhere. It loads nothing until it is pressed.
                self.texts += parse_qs(urlsplit(value).query)["title"]
                continue
            self.texts.append(value)
            runs = re.match("(data-)?hx-on|on|style$|evil", name) or re.match("js:", value)
            filtered = name == "hx-trigger" and "[" in SELECTOR_IN_A_TRIGGER.sub("", value)
            leaves = name in ADDRESSES and ELSEWHERE.match(value)
            if runs or filtered or leaves:
                self.faults.append(f"<{tag} {name}={value!r}>")


def texts_and_faults(response):
    kind = response.get("Content-Type", "")
    if "html" in kind:
        page = Page(response.text)
        policy = set(response.get("Content-Security-Policy", "").split("; "))
        return page.texts, page.faults + ([] if policy == POLICY else ["no strict policy"])
    if "csv" in kind:
        text = response.content.decode("utf-8-sig")
        readings = (csv.reader(io.StringIO(text), delimiter=comma) for comma in ",;")
        cells = [cell for rows in readings for row in rows for cell in row]
        return [], [cell for cell in cells if re.match(r"\s*[=+\-@]|Evil", cell)]
    if "spreadsheet" in kind:
        rows = load_workbook(io.BytesIO(response.content)).active.iter_rows()
        return [], [cell.value for row in rows for cell in row if cell.data_type == "f"]
    if "json" in kind and "account" in (data := json.loads(response.content)):
        return list(map(str, data["account"].values())), []
    return [], []


def responses(walker):
    for (route, names), method in product(all_routes(), ["GET", "POST"]):
        if not (who := regular(route, method)):
            continue
        urls = [walker.address(route)]
        if "extension" in names and "kind" not in names:
            urls = [walker.address(route, extension=end) for end in ("csv", "xlsx")]
        elif "extension" in names:
            files = product(["summary", "attempts"], ["csv", "xlsx"])
            urls = [walker.address(route, kind=kind, extension=end) for kind, end in files]
        for url in urls:
            if method == "POST":
                # A good form leads to a message, and an empty one to a page of errors.
                for form in [*walker.forms.get(route, []), {}]:
                    yield route, walker.ask(who, method, url, form, follow=True)
                continue
            for asker in {who} | ({"outsider"} & allowed(route, method)):
                yield route, walker.ask(asker, method, url, follow=True)
            yield route, walker.ask(who, method, url, HTTP_HX_REQUEST="true")
    yield "404", walker.ask("student", "GET", "/nowhere/")


@pytest.mark.parametrize("trick", NAMES)
def test_names_stay_text_on_every_page_and_in_every_file(db, trick):
    before, after = NAMES[trick]
    walker = Walker(lambda kind, number: f"{before}Zq{kind[:2]}{number}~{after}"[:SHORTEST_LIMIT])
    shown, wrong = set(), set()
    for route, response in responses(walker):
        texts, faults = texts_and_faults(response)
        for text in texts:
            for mark in MARK.finditer(text):
                shown.add(mark[1])
                whole = after[: SHORTEST_LIMIT - len(before + mark[0])]
                rest, cut, _ = text[mark.end() :][: len(whole)].partition("…")
                if not (whole.startswith(rest) if cut else rest == whole):
                    faults.append(f"garbled: {text[mark.start() :][:60]!r}")
        saved_as = response.get("Content-Disposition")
        if saved_as and not re.fullmatch(r'attachment; filename="\w[\w-]*\.\w+"', saved_as):
            faults.append(saved_as)
        if response.status_code >= 500:
            faults.append(repr(response.exc_info))
        wrong |= {f"{route}: {fault}" for fault in faults}
    assert not wrong, "\n".join(sorted(wrong))
    assert shown == {kind[:2] for kind in KINDS}


@pytest.mark.parametrize(
    "html",
    [
        "<script>1</script>",
        '<p style="color: red">',
        '<a onclick="1">',
        '<a hx-on:click="1">',
        '<img src="//elsewhere.example/a.png">',
        '<a title="" evil="">',
    ],
)
def test_the_walk_would_notice(html):
    assert Page(html).faults


def test_no_form_saves_a_line_break_or_a_change_of_direction(db):
    walker = Walker()
    walker.client.cookies.update(walker.cookies["owner"])
    for route, field, model, column in [
        ("classroom:account", "display_name", User, "display_name"),
        ("classroom:rename_student", "given", User, "first_name"),
        ("gameplay:class_create", "name", Classroom, "name"),
        ("gameplay:assign", "title", Assignment, "title"),
        ("gameplay:dice_sets", "name", TeacherDice, "name"),
    ]:
        typed = f"\u202e{field}\r\n\u2066of \x1b{model.__name__} 🎲"
        form = walker.forms[route][0] | {field: typed}
        assert walker.client.post(walker.address(route), form).status_code == 302
        assert model.objects.filter(**{column: f"{field} of {model.__name__} 🎲"}).exists(), route


def test_a_class_cannot_have_a_name_that_nobody_can_see(db):
    walker = Walker()
    form = walker.forms["gameplay:class_create"][0] | {"name": "\u200b\u202e"}
    response = walker.ask("owner", "POST", walker.address("gameplay:class_create"), form)
    assert "This field is required" in response.text
    assert not response.wrote
