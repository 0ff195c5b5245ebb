import csv
import io
import re
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from openpyxl import load_workbook

from classroom.actions.students import add_student
from gameplay.actions import trail
from gameplay.engine.faces import Sign
from gameplay.engine.facts import ALL_FACTS, read_fact
from gameplay.engine.knowledge import Evidence, Knowledge, Status
from gameplay.engine.learning import STOP_BY_KEY
from gameplay.lesson.live import live_tiles
from gameplay.models import Assignment, ClassSettings, Visit, VisitItem
from gameplay.reports.facts import ChildsFacts, Square, fact_grid, facts_of_each
from gameplay.reports.facts_to_teach import facts_to_teach
from gameplay.reports.for_parents import hand_for_home
from gameplay.reports.knowledge import knowledge_of
from gameplay.reports.trail import start_of
from tests.cast import signed_in
from tests.gameplay.pages import words
from tests.gameplay.playing import finish_turn, state_of

from .visiting import answer_fact, asked, start_visit, visit


@pytest.fixture
def desk(clock, teacher, classroom):
    def ask(route, *ids, method="get", **fields):
        url = reverse(f"gameplay:{route}", args=[classroom.pk, *ids])
        return getattr(signed_in(teacher), method)(url, fields, follow=True)

    return ask


def say(student, faces, right=True, took_ms=2000):
    """Answer this very fact, whichever the Trail would have asked."""
    game = start_visit(student)
    item = VisitItem.objects.filter(visit__seat__game=game).latest("number")
    if item.answered_at or not item.is_quick_fact:
        item = VisitItem(visit=item.visit, number=item.number + 1)
    item.faces, item.helped = faces, False
    item.save()
    answer_fact(game, right, took_ms)
    return game


@pytest.fixture
def two_days(clock, ada, omar):
    for _ in range(2):
        say(ada, "7 × 8", took_ms=9000)
        say(omar, "8 × 7", right=False)
        clock.wait(days=1)


def test_the_four_grids_hold_every_fact(db):
    grids = [fact_grid([], sign) for sign in Sign]
    assert {s.fact for grid in grids for _, row in grid.rows for s in row} == set(ALL_FACTS)


@pytest.mark.parametrize(
    ("met", "known", "missed", "status"),
    [
        (0, 0, 0, Status.NOT_MET),
        (6, 6, 0, Status.BEING_LEARNT),
        (14, 7, 0, Status.BEING_LEARNT),
        (14, 8, 0, Status.KNOWN),
        (28, 15, 6, Status.KNOWN),
        (28, 15, 7, Status.OFTEN_MISSED),
    ],
)
def test_a_class_knows_a_fact_when_most_do_and_few_miss_it(met, known, missed, status):
    assert Square(ALL_FACTS[0], 2, 28, met, known, missed).status is status


def test_a_childs_grid_shows_what_is_slow_and_how_it_stood_earlier(desk, two_days, ada, clock):
    monday = VisitItem.objects.earliest("pk").answered_at.date()
    now = desk("student_facts", ada.pk, sign="times_tables", since=monday).text
    assert "7 × 8 = 56: Known. Right, but slowly. Newly known" in now
    then = desk("student_facts", ada.pk, sign="times_tables", since=monday, then=1).text
    assert '7 × 8 = 56: Being learnt"' in then
    assert facts_of_each([ada], monday)[0].gain == 1


def test_a_day_to_come_is_refused(desk):
    assert "That day has not come yet." in desk("class_facts", since="2199-01-01").text
    assert "Nothing was exported" in desk("class_export", "facts", "csv", since="soon").text


def test_both_exports_match_the_grid(desk, two_days):
    assert "7 × 8 = 56: 1 know it, 1 often miss it, 2 have met it" in desk("class_facts").text
    text = desk("class_export", "facts", "csv").content.decode("utf-8-sig")
    book = load_workbook(io.BytesIO(desk("class_export", "facts", "xlsx").content))
    for headings, *rows in (csv.reader(io.StringIO(text)), book.active.values):
        column = headings.index("7 × 8 = 56")
        assert [row[column] for row in rows] == [
            *("Known, but slow", "Not met yet", "Often missed", "Not met yet")
        ]


def test_teach_next_names_facts_and_assigns_them_once(desk, two_days, omar):
    page = desk("class_report")
    advice = page.context["facts_next"]
    assert "For 8 × 7, the wrong answer 57 came 2 times." in page.text
    assert "2 of 2 students have played" in page.text
    assert (advice.focus.facts, advice.to_assign) == ((read_fact("7x8"),), [omar])
    desk("assign_practice", method="post", skill=str(advice.focus), students=omar.pk)
    assert Assignment.objects.get().skill == "facts:7×8"
    assert "They have this practice to do." in desk("class_facts").text


def test_a_fact_to_teach_is_marked_on_the_grid_though_few_miss_it(desk, two_days):
    page = desk("class_facts").text
    assert page.count('to-teach" title="7 × 8 = 56') == page.count('to-teach" title') == 2


def test_a_parent_is_told_the_gain_on_what_was_known_before(desk, two_days, clock, ada):
    since = timezone.localdate()
    for _ in range(2):
        clock.wait(days=1)
        say(ada, "6 × 9")
    assert "know 2 number facts, 1 more than on" in desk("class_for_parents", since=since).text


def test_parents_and_children_read_nothing_of_misses_or_speed(desk, two_days, ada, omar):
    parents = desk("class_for_parents").text
    assert "Ada has shown that they know 1 number fact." in parents
    own = [signed_in(child).get(reverse("gameplay:my_progress")).text for child in (ada, omar)]
    assert "You know 1 fact!" in own[0]
    for page in (parents, *own):
        for word in ("missed", "slow", "kept out", "roll choices", "%", "great at"):
            assert word not in page.lower()


def test_the_goal_stands_and_the_tables_end_on_sunday(desk, classroom, clock, ada):
    desk("set_weekly_goal", method="post", days_a_week=3)
    desk("set_weeks_tables", method="post", times_tables=[7, 6])
    visit(ada)
    assert Visit.objects.get().times_tables == [6, 7]
    assert "The class has 1 of its 3 days this week." in desk("class_trail").text
    clock.wait(days=7)
    settings = ClassSettings.objects.get(classroom=classroom)
    assert (settings.days_a_week, settings.this_weeks_tables) == (3, [])
    assert date.weekday(settings.times_tables_until) == 6
    assert "from 2 to 12" in desk("set_weeks_tables", method="post", times_tables=13).text


def test_several_children_move_at_once_but_never_a_stranger(desk, ada, omar, outsider):
    refused = desk("move_on_trail", method="post", students=[ada.pk, outsider.pk], stop="times_7")
    assert "not in this class any more" in refused.text
    assert start_of(ada).stop is None
    desk("move_on_trail", method="post", students=[ada.pk, omar.pk, ada.pk], stop="times_7")
    assert {start_of(child).stop for child in (ada, omar)} == {STOP_BY_KEY["times_7"]}


def test_the_live_board_shows_the_stop_and_a_run_of_misses(desk, classroom, ada):
    signed_in(ada)
    game = start_visit(ada)
    for _ in range(3):
        assert live_tiles(classroom)[0].state == "working"
        answer_fact(game, right=False)
        trail.go_on(state_of(game))
    board = desk("live_board").text
    assert "Stuck: 3 wrong" in board
    assert "The 4 times table" in board
    assert "of 50" not in board
    assert desk("live_student", ada.pk).text.count("✗") == 3
    answer_fact(game)
    assert live_tiles(classroom)[0].state == "working"


def test_a_hand_does_not_end_a_run_of_misses(classroom, ada):
    signed_in(ada)
    game = start_visit(ada)
    while asked(game).is_quick_fact:
        answer_fact(game, right=False)
        trail.go_on(state_of(game))
    finish_turn(game)
    assert live_tiles(classroom)[0].state == "stuck"


def test_right_first_time_says_that_it_leaves_out_quick_facts(desk, ada):
    visit(ada)
    for page in desk("class_report"), desk("student_report", ada.pk):
        assert "Quick facts are not counted here." in page.text


def test_a_parent_is_not_asked_to_practise_what_was_never_missed(ada):
    knowledge = Knowledge().after(
        [Evidence(read_fact("1+9"), True, day=1), Evidence(read_fact("7x8"), False, day=1)]
    )
    child = ChildsFacts(ada, knowledge, {}, STOP_BY_KEY["tricky"])
    assert child.to_practise(3) == [read_fact("7x8")]


def test_a_finished_placing_is_done_on_the_live_board(desk, classroom, ada):
    visit(ada, stop=None)
    [tile] = live_tiles(classroom)
    assert (tile.state, tile.trail.percent) == ("done", 100)


def test_a_visit_of_only_quick_facts_is_listed_and_can_change_hands(desk, ada, omar):
    game, fact = say(ada, "7 × 8"), read_fact("7x8")
    assert "1 of 1 quick fact right" in desk("student_report", ada.pk).text
    assert "7 × 8 = 56" in words(desk("student_game", ada.pk, game.pk))
    desk("move_game", ada.pk, game.pk, method="post", to=omar.pk)
    assert [knowledge_of(child)[fact].rights for child in (ada, omar)] == [0, 1]
    desk("leave_game_out", omar.pk, game.pk, method="post")
    assert "Left out" in desk("student_report", omar.pk).text
    assert knowledge_of(omar)[fact].rights == 0


def test_a_child_with_only_quick_facts_has_no_cards_of_empty_figures(desk, ada):
    say(ada, "7 × 8")
    page = desk("student_report", ada.pk).text
    assert "Quick facts are on the grid of facts." in page
    assert "How they play" not in page


def test_a_childs_own_grid_does_not_count_them_as_one_of_several(desk, two_days, omar):
    assert "Often missed by <bdi>Omar</bdi>." in desk("student_facts", omar.pk).text


@pytest.mark.parametrize(
    ("sign", "explained"), [("subtracting", 1), ("dividing", 1), ("adding", 0)]
)
def test_a_grid_whose_squares_are_not_answers_says_how_to_read_it(desk, ada, sign, explained):
    assert desk("class_facts", sign=sign).text.count("read a square, its row") == explained


def test_more_children_and_days_take_no_more_queries(desk, classroom, two_days, clock, ada):
    def counts():
        for route, *ids in [
            *(["class_facts"], ["class_trail"], ["class_for_parents"], ["live_board"]),
            *(["student_facts", ada.pk], ["class_export", "facts", "csv"]),
        ]:
            with CaptureQueriesContext(connection) as queries:
                assert desk(route, *ids).status_code == 200
            yield len(queries)

    say(ada, "2 × 3")
    desk("class_home")
    before = list(counts())
    clock.wait(days=1)
    for number in range(3):
        say(add_student(classroom, f"Child {number}"), "6 × 7")
    assert list(counts()) == before


def test_the_facts_to_teach_lead_to_a_class_game_and_a_worksheet(desk, two_days, teacher):
    links = re.findall(r'href="([^"]+\?skill=[^"]+)"', desk("class_facts").text)
    assert len(links) == 2
    for link in links:
        assert re.search('value="facts:7×8" selected', signed_in(teacher).get(link).text)


def test_every_hand_for_home_is_best_played_with_all_five_dice():
    assert not [fact for fact in ALL_FACTS if hand_for_home(fact)[1].left_over]


def test_the_facts_to_teach_are_first_those_that_the_grid_marks_as_often_missed(classroom):
    def answers(fact, right):
        return [Evidence(read_fact(fact), right, day) for day in (1, 2)]

    easy, hard = ["2 × 2", "2 × 3", "2 × 4"], "7 × 8"
    knowledge = {}
    for number in range(16):
        theirs = [each for fact in easy for each in answers(fact, right=number >= 3)]
        theirs += answers(hard, right=False) if number < 2 else []
        knowledge[add_student(classroom, f"Child{number}", "")] = Knowledge().after(theirs)
    assert read_fact(hard) in facts_to_teach(classroom, knowledge).focus.facts
