"""What each page says about where a child stands, read from its HTML as a person would."""

import html
import re

from tests.gameplay.pages import url


def text(markup):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", markup)).split())


def _page(client, address, **query):
    response = client.get(address, query)
    assert response.status_code == 200
    return response.text


def heading_and_board(desk, classroom, watched=None):
    query = {"assignment": watched.pk} if watched else {}
    page = _page(desk, url("live_board", classroom), **query)
    tiles = re.findall(r'<a\s+id="student-.*?<strong>(.*?)</strong>(.*?)</a>', page, re.S)
    heading = text(re.search(r'id="live".*?<h2>(.*?)</h2>', page, re.S)[1])
    return heading, {text(name): text(rest) for name, rest in tiles}


def board(desk, classroom, watched=None):
    """By name, such as "Working 1 of 3"."""
    return heading_and_board(desk, classroom, watched)[1]


def board_heading(desk, classroom):
    return heading_and_board(desk, classroom)[0]


def report(desk, assignment):
    """By name, such as "1 of 3 Started"."""
    page = _page(desk, url("assignment_report", assignment.classroom_id, assignment))
    body = "".join(re.findall(r'id="grid".*?<tbody>(.*?)</tbody>', page, re.S))
    rows = re.findall(r'<th scope="row">(.*?)</th>\s*<td>(.*?)</td>', body, re.S)
    return {text(name): text(cell) for name, cell in rows}


def assignment_list(desk, classroom):
    """By title, such as "1 of 3 finished"."""
    page = _page(desk, url("assignments", classroom))
    rows = page.split('class="roomy"')[1:]
    return {text(re.search("<bdi>(.*?)</bdi>", row, re.S)[1]): _finished(row) for row in rows}


def _finished(row):
    if "No child has it" in row:
        return "0 of 0 finished"
    return re.search(r"\d+ of \d+ finished", row)[0]


def home(device):
    """By title, such as "1 of 3 turns Carry on", and the IDs of the other games to carry on."""
    # What is only read aloud is hidden.
    page = re.sub(r"<p\b[^>]*\shidden\s*>.*?</p>", "", _page(device, "/"), flags=re.S)
    tasks = re.findall(r'class="task">\s*<h3>(.*?)</h3>(.*?)</li>', page, re.S)
    said = {
        text(title): re.sub(r"Play at a table · | · due .*?:\d\d", "", text(rest))
        for title, rest in tasks
    }
    prefix = url("table", 0).removesuffix("0/")
    return said, {int(pk) for pk in re.findall(rf'href="{prefix}(\d+)/"', page)}


def teach_next(desk, classroom):
    """Its words, and the IDs of the students whom it, or a group's lesson, would give practice."""
    page = _page(desk, url("class_home", classroom))
    card = "".join(re.findall(r'id="teach-next".*?>(.*?)id="children"', page, re.S))
    for lesson in re.findall(r'href="(.*?)"', card):
        assigning = f'<form method="post" action="{url("assign_practice", classroom)}">.*?</form>'
        card += "".join(re.findall(assigning, _page(desk, lesson), re.S))
    offered = "".join(re.findall(r'name="students"\s+value="(.*?)"', card))
    return text(card), {int(pk) for pk in offered.split()}


def ticked_to_end(desk, classroom):
    page = _page(desk, url("end_lesson", classroom))
    return {int(pk) for pk in re.findall(r'name="sessions"\s+value="(\d+)"\s+checked', page)}
