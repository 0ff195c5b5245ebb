"""One answer from each route, for tests that read every page."""

from .routes import all_routes
from .rules import regular


def page_requests(walker):
    """(route, who, url) for each page, as the person who mostly opens it."""
    for route, _ in all_routes():
        if who := regular(route, "GET"):
            yield route, who, walker.address(route)
    for who in ("visitor", "owner"):
        yield "gameplay:home", who, "/"
    yield "404", "student", "/nowhere/"


def pages_and_replies(walker):
    """Each page, then what each form leads to, filled in and empty."""
    for route, who, url in page_requests(walker):
        yield route, walker.ask(who, "GET", url, follow=True)
    for route, _ in all_routes():
        if who := regular(route, "POST"):
            for form in [*walker.forms.get(route, []), {}]:
                yield route, walker.ask(who, "POST", walker.address(route), form, follow=True)
