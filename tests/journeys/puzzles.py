"""Solving the Trail's puzzles in a browser, by tapping as a child does."""

from playwright.sync_api import expect

from gameplay.engine.puzzles import EveryWay, HiddenDie, Puzzle
from gameplay.models import Game, VisitItem
from tests.gameplay.trail.visiting import play_one_item


def send(page, button):
    """Press a button that makes a move, and wait for the table that answers it."""
    version = page.locator("[name=version]")
    before = version.input_value()
    page.locator(button).click()
    expect(version).not_to_have_value(before)


def lay_a_way(page, way):
    for face in way.faces:
        page.locator(".to-lay").get_by_text(str(face), exact=True).first.click()
    if way.right_first:
        page.get_by_role("button", name="Move the brackets").click()


def solve(page, puzzle):
    if isinstance(puzzle, HiddenDie):
        page.locator(f".its-faces [value='{puzzle.right_faces[-1]}']").check()
        send(page, "#check")
    elif isinstance(puzzle, EveryWay):
        for way in puzzle.ways:
            lay_a_way(page, way)
            send(page, "#check")
        send(page, "#that-is-all")
    else:
        for die in puzzle.best[-1]:
            page.locator(f"[name=roll_{die}]").check()
        send(page, "#check")
    expect(page.get_by_role("img", name="2 stars")).to_be_visible()


def play_a_visit_to_the_puzzles(page):
    """From the home of a child who is at the last stop, and back. Returns the puzzles solved."""
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("#felt")).to_be_visible()
    game, solved = Game.objects.latest("pk"), []
    unanswered = VisitItem.objects.filter(visit__seat__game=game, answered_at=None)
    while row := unanswered.first():
        if isinstance(row.item, Puzzle):
            solve(page, row.item)
            solved.append(row.item)
            send(page, "#roll")
        else:
            # Other journeys play the warm-up, so this one does it behind the page's back.
            play_one_item(game)
            if isinstance(unanswered.get().item, Puzzle):
                page.reload()
    expect(page.locator("#felt").get_by_text("Next stop: planet")).to_be_visible()
    page.get_by_role("link", name="Home", exact=True).click()
    return solved
