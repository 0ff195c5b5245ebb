"""Held polls in a browser, against a real server."""

import pytest
from playwright.sync_api import expect

from benchmarks.school import open_school
from tests.journeys.browser import with_live_script


@pytest.fixture
def lesson(sqlite_site):
    classes = sqlite_site.call(open_school, [{"size": 2, "mode": "versus"}, {"size": 1}])
    with sqlite_site.serve(NODICE_WORKERS="2") as server:
        yield server.url, *classes


class Tab:
    """A child's page, and the polls that it has sent."""

    def __init__(self, page, url, child, path):
        self.page, self.polls, self.ended = page, [], []
        page.on("request", lambda sent: "seen=" in sent.url and self.polls.append(sent))
        page.on("requestfinished", self.ended.append)
        page.on("requestfailed", self.ended.append)
        page.request.get(url + child["card_link"])
        page.goto(url + path)
        self.wait_until(lambda: self.open_polls)

    @property
    def open_polls(self):
        return [poll for poll in self.polls if poll not in self.ended]

    def wait_until(self, condition):
        for _ in range(600):
            if condition():
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("Gave up waiting.")

    def hide(self, hidden):
        self.page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )


def test_pages_wait_for_their_news_and_get_by_where_they_cannot(lesson, new_page):
    url, pair, alone = lesson
    tabs = [Tab(new_page(), url, child, child["table"]) for child in pair["students"]]
    watcher, mover = sorted(tabs, key=lambda tab: tab.page.locator("#felt.ready").count())
    felt = watcher.page.locator("#felt")
    mover.page.locator("[name=move][value=roll]").click()
    expect(felt).to_have_attribute("data-roll", "1")
    assert watcher.polls[0].response().status == 200  # The very first, so it was held.

    watcher.hide(True)
    watcher.wait_until(lambda: not watcher.open_polls)
    watcher.hide(False)
    watcher.wait_until(lambda: watcher.open_polls)

    # A poll that goes before its time is looked after like any other.
    with_live_script(
        watcher.page,
        "live.restart('poll', 60000); htmx.trigger('#poll', 'live'); live.startNewParts()",
    )

    def cut_short(route):
        route.fulfill(status=504) if "prefer" in route.request.headers else route.continue_()

    watcher.page.route("**/poll/*", cut_short)
    watcher.hide(False)
    watcher.wait_until(lambda: "prefer" not in watcher.polls[-1].headers)
    expect(watcher.page.locator("[data-trouble]:visible")).to_have_count(0)
    mover.page.locator("#hint").click()
    expect(watcher.page.locator("[name=version]")).to_have_value("2")

    [child] = alone["students"]
    solo = Tab(new_page(), url, child, child["table"])
    home = Tab(new_page(), url, child, "/")
    solo.page.locator("[name=move][value=roll]").click()
    expect(solo.page.locator("#felt.playing")).to_be_visible()
    assert solo.polls == solo.open_polls == solo.polls[:1]

    teacher = new_page()
    cookies = alone["teacher_cookies"].items()
    teacher.context.add_cookies([{"name": k, "value": v, "url": url} for k, v in cookies])
    teacher.goto(f"{url}/classes/{alone['id']}/live/")
    teacher.get_by_role("button", name="Pause").click()
    expect(solo.page.locator("#felt.paused")).to_be_visible()
    expect(home.page.locator("#from-your-teacher")).to_contain_text("Carry on")
    teacher.goto(f"{url}/classes/{alone['id']}/live/end/")
    teacher.locator("main form button").last.click()
    expect(home.page.locator("#from-your-teacher")).not_to_contain_text("Carry on")
