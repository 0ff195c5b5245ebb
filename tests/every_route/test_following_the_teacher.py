"""Every page that a signed-in child can open takes them to a class game."""

import re
from html import unescape

from tests.every_route.walk.routes import all_routes
from tests.every_route.walk.walker import Walker
from tests.gameplay.class_game.lesson import started

LIVE_PART = re.compile(r'hx-get="([^"]*)"\s+hx-trigger="live"')
# The next child may be at these pages, while the last one is still signed in.
ASK_WHO_IS_HERE = {
    "classroom:student_sign_in",
    "classroom:class_link",
    "classroom:tapped_name",
    "classroom:join",
    "gameplay:assignment_link",
    "lms:login",
    "lms:welcome",
}


def pages_of_a_child(walker):
    addresses = {route: walker.address(route) for route, _ in all_routes()} | {"404": "/nowhere/"}
    for route, address in addresses.items():
        page = walker.ask("student", "GET", address)
        if "<main" in page.text:
            yield route, page


def test_every_page_leads_to_a_class_game_unless_it_asks_who_is_here(db):
    walker = Walker()
    polls = {route: LIVE_PART.findall(page.text) for route, page in pages_of_a_child(walker)}
    game = started(walker.world.home.classroom)

    def leads_to_the_game(poll):
        answer = walker.ask("student", "GET", unescape(poll), HTTP_HX_REQUEST="true")
        return answer.get("HX-Redirect") == game.get_absolute_url()

    following = {route: sum(map(leads_to_the_game, found)) for route, found in polls.items()}
    assert {"gameplay:try_again", "gameplay:check_dice", "gameplay:privacy", "404"} <= set(polls)
    # More than one such poll would hold two of the browser's six connections.
    assert {route: n for route, n in following.items() if n != 1} == dict.fromkeys(
        ASK_WHO_IS_HERE, 0
    )
