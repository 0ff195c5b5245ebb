"""What journeys share: screen sizes, signing in, buttons, links and the accessibility check."""

from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from django.conf import settings

from tests.cast import signed_in

CHROMEBOOK = {"width": 1366, "height": 650}
TABLET = {"width": 768, "height": 1024}
TABLET_SIDEWAYS = {"width": 1024, "height": 700}
PHONE = {"width": 360, "height": 740}
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# Describing all that passes, and handing it to Python, would take longer than the check.
FIND_VIOLATIONS = """(runOnly) => axe.run({ runOnly, resultTypes: ["violations"] })
    .then(({ violations }) => ({ violations }))"""


def sign_in(page, live_server, user):
    """Skip the sign-in pages, for journeys that are about something else."""
    cookie = signed_in(user).cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": live_server.url}])


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def without_polls(page):
    """Answer the table's polls with "no news". Call it before the table opens.

    A test needs this when it changes something behind a page's back and then presses a button
    there. Otherwise a poll may bring the change first, and take the button away.
    """
    page.route("**/poll/*", lambda route: route.fulfill(status=204))
    return page


def with_live_script(page, statements):
    """Run JavaScript in which `live` is the page's own copy of live.js."""
    page.evaluate(f"""async () => {{
        const loaded = performance.getEntriesByType("resource").map(({{ name }}) => name);
        const live = await import(loaded.find((name) => name.includes("/js/live.")));
        {statements}
    }}""")


def assert_accessible(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    results = AxeResults(page.evaluate(FIND_VIOLATIONS, WCAG_22_AA))
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
