"""Two children miss 9 × 8, and each is taught it from what they know."""

from playwright.sync_api import expect

from gameplay.actions.trail import move_to_stop
from gameplay.engine.facts import read_fact
from gameplay.engine.learning import STOP_BY_KEY, STOPS
from gameplay.engine.trail import Help
from gameplay.engine.trail.scores import Moment
from gameplay.models import TrailMove
from gameplay.reports.learning import knowledge_of
from tests.gameplay.pages import url
from tests.gameplay.reports.answers import answers, facts_of, learns
from tests.gameplay.trail.visiting import answer_fact, asked, play_one_item, start_visit
from tests.journeys import trail
from tests.journeys.browser import TABLET, assert_accessible, follow, press, sign_in
from tests.journeys.table import says, until_still

NINE_EIGHTS = read_fact("9 × 8")
ANIMATED = """(paper) => [...paper.querySelectorAll("*")]
    .map((part) => getComputedStyle(part).animationName).filter((name) => name !== "none")"""


def has_shown(child, knows, misses):
    known = [fact for stop in knows for fact in facts_of(stop) if fact != NINE_EIGHTS]
    missed = [fact for stop in misses for fact in facts_of(stop) if fact not in known]
    for days_ago in (3, 2):
        answers(child, known, days_ago=days_ago)
        answers(child, missed, right=False, days_ago=days_ago)


def start_with_nine_eights(child, monkeypatch):
    """The chooser picks this fact first, and decides all else: the way, the help and its return."""
    with monkeypatch.context() as patch:
        patch.setattr(Moment, "score", lambda self, topic, **_: float(topic == NINE_EIGHTS))
        return start_visit(child, "times_9")


def type_each_step(page, *steps):
    for sentence, value in steps:
        says(page, sentence)
        trail.answer_fact(page, value)
    says(page, "You cracked it!")


def test_each_child_is_taught_their_own_way_and_the_help_fades(
    new_page, live_server, clock, monkeypatch, classroom, teacher, ada, omar
):
    within_ten = [stop.key for stop in STOPS[:2]]
    has_shown(ada, [*within_ten, "add_over_10", "subtract_over_10", "times_10"], ["times_9"])
    fives_and_fours = [*within_ten, "add_over_10", "times_5", "times_4"]
    has_shown(omar, fives_and_fours, ["subtract_over_10", "times_10", "times_9"])
    move_to_stop([ada], STOP_BY_KEY["times_9"])
    page, desk = new_page(TABLET, reduced_motion="reduce"), new_page()

    sign_in(desk, live_server, teacher)
    desk.goto(url("class_home", classroom))
    desk.locator("section", has_text="Teach the 9 times table").get_by_role(
        "link", name="Teach this group"
    ).click()
    expect(desk.get_by_role("heading", name="One row fewer")).to_be_visible()
    until_still(desk)
    assert_accessible(desk)
    for _ in range(6):
        follow(desk, "Next")
    expect(desk.get_by_text("Show the best play")).to_have_count(2)
    expect(desk.get_by_text("3. Use it")).to_be_visible()
    desk.emulate_media(media="print")
    expect(desk.locator(".lesson-paper .crack").first).to_be_visible()
    assert desk.locator(".lesson-paper").evaluate(ANIMATED) == []
    desk.emulate_media(media="screen")
    desk.goto(url("student_facts", classroom, ada))
    expect(desk.get_by_title("8 × 9 = 72: Often missed").first).to_be_visible()

    sign_in(page, live_server, omar)
    page.goto(start_with_nine_eights(omar, monkeypatch).get_absolute_url())
    trail.answer_fact(page, 71)
    type_each_step(page, ("9 is 5 and 4.", 40), ("Now do the 4.", 32), ("two parts together", 72))
    assert_accessible(page)

    sign_in(page, live_server, ada)
    game = start_with_nine_eights(ada, monkeypatch)
    page.goto(game.get_absolute_url())
    trail.answer_fact(page, 71)
    assert_accessible(page)
    type_each_step(page, ("9 is nearly 10.", 80), ("Take 8 away.", 72))
    page.reload()
    trail.and_wait(page, lambda: press(page, "Next"))
    while NINE_EIGHTS not in asked(game).item.topics:
        play_one_item(game)
    page.reload()
    says(page, "I cracked a die.")
    trail.answer_fact(page, 72)

    helps = []
    for _day in range(5):
        clock.wait(days=1)
        game = start_with_nine_eights(ada, monkeypatch)
        helps.append(asked(game).item.help)
        answer_fact(game)
    assert helps == [Help.CRACK, *[Help.NONE] * 4]
    knowledge = knowledge_of(ada)
    assert knowledge.knows(NINE_EIGHTS, knowledge.day)

    sign_in(desk, live_server, teacher)
    desk.goto(url("student_facts", classroom, ada))
    expect(desk.get_by_title("8 × 9 = 72: By heart. Newly learnt").first).to_be_visible()
    desk.goto(url("student_report", classroom, ada))
    expect(desk.get_by_text("Learnt in the last 4 weeks: 1")).to_be_visible()
    for child, way in ((ada, "One row fewer"), (omar, "Split it in two")):
        desk.goto(url("student_for_parents", classroom, child))
        expect(desk.get_by_text(f"How they are being taught: {way}")).to_be_visible()

    desk.goto(url("teach_group", classroom, "times_9"))
    expect(desk.get_by_role("heading", name="One row fewer")).to_be_visible()
    press(desk, "On their next visits")
    expect(desk.get_by_text("this way from their next visit")).to_be_visible()
    assert TrailMove.objects.values_list("student", "stop", "way").get() == (
        ada.pk,
        "times_9",
        "one_fewer_9",
    )

    learns(ada, facts_of("times_9"))
    desk.goto(url("class_home", classroom))
    expect(desk.locator("#teach-next")).to_contain_text("Omar")
    expect(desk.locator("#teach-next")).not_to_contain_text("Ada")
