"""The class's one page, and that every other page and export agrees with it."""

import csv
import re

import pytest
from django.urls import reverse

from classroom.actions.students import add_student, enrol, remove_student
from classroom.models import Classroom, User
from gameplay.actions.learning import keep_everyone
from gameplay.actions.trail import move_to_stop
from gameplay.engine.facts import ALL_FACTS, read_fact
from gameplay.engine.learning import STOP_BY_KEY
from gameplay.models import Assignment, Mode
from gameplay.names import left_to_right
from gameplay.reports.figures import Share
from tests.cast import make_admin, make_class, signed_in
from tests.gameplay.new_year.moving_up import fate, start
from tests.gameplay.pages import url, words
from tests.gameplay.playing import solo_game
from tests.gameplay.trail.visiting import visit

from .answers import DIVISIONS, PRODUCTS, answers, facts_of, learns
from .turns import TIMES_ZERO, divide, play_turn


@pytest.fixture
def desk(clock, teacher, classroom):
    def read(route="class_home", *ids, **query):
        return signed_in(teacher).get(url(route, classroom, *ids), query)

    return read


@pytest.fixture
def press(teacher, classroom):
    def press(**fields):
        sent = {"skill": "dividing", **fields}
        return signed_in(teacher).post(url("assign_practice", classroom), sent, follow=True)

    return press


def rows(page):
    return {str(row.student): row for row in page.context["report"].rows}


def groups(page):
    cards = page.context["report"].cards
    return [(card.group.title, list(map(str, card.group.students))) for card in cards]


def exported(response):
    return list(csv.DictReader(response.getvalue().decode("utf-8-sig").splitlines()))


class TestAccuracy:
    def test_missed_quick_facts_count_on_every_page_and_in_the_export(self, desk, ada):
        divide(ada, right=1)
        answers(ada, PRODUCTS[:18], right=False)
        assert rows(desk())["Ada"].accuracy == Share(2, 20)
        assert "10% right first time, of 20 answers" in words(desk())
        assert "Misses the 2" in words(desk())
        own = words(desk("student_report", ada))
        assert "10% 2 of 20 answers" in own
        assert "Times tables 0% 0 of 18" in own
        assert "Whole equations right 100% 1 of 1 turn" in own
        [row] = exported(desk("class_export", "summary", "csv"))
        assert (row["All answers: percent"], row["Accuracy: percent"]) == ("10", "100")
        assert row["Needs"].startswith("Misses the 2")

    def test_one_press_narrows_it_to_whole_equations(self, desk, ada):
        divide(ada, right=3, wrong=1)
        answers(ada, PRODUCTS)
        assert 'href="?only_equations=1"' in desk().text
        assert rows(desk(only_equations=1))["Ada"].accuracy == Share(3, 4)

    def test_it_covers_four_weeks_unless_the_teacher_asks_for_more(self, desk, ada):
        answers(ada, PRODUCTS[:3], right=False, days_ago=28)
        answers(ada, PRODUCTS[:2], days_ago=27)
        assert rows(desk())["Ada"].accuracy == Share(2, 2)
        assert rows(desk(all_time=1))["Ada"].accuracy == Share(2, 5)

    def test_a_second_class_counts_all_of_a_childs_answers(self, outsider, ada):
        enrol(club := make_class(outsider, "Club"), ada)
        answers(ada, PRODUCTS[:3], right=False)
        page = signed_in(outsider).get(url("class_home", club))
        assert rows(page)["Ada"].accuracy == Share(0, 3)

    def test_a_class_that_is_brought_back_keeps_last_years_figures(
        self, desk, teacher, classroom, ada
    ):
        answers(ada, PRODUCTS[:4], days_ago=90)
        answers(ada, PRODUCTS[:1], right=False, days_ago=90)
        start(teacher, fate(classroom, "moves", "5B"))
        answers(User.objects.get(pk=ada.pk), PRODUCTS, right=False)
        Classroom.objects.filter(pk=classroom.pk).update(archived_at=None)
        classroom.refresh_from_db()

        def check_last_year(page):
            [row] = page.context["report"].moved_up.rows
            assert (row.student, row.accuracy, row.child) == (ada, Share(4, 5), None)
            assert "In all: 80% right first time, of 5 answers." in words(page)
            assert "Export" in words(page)
            file = desk("class_export", "summary", "csv").content.decode("utf-8-sig")
            assert next(csv.DictReader(file.splitlines()))["All answers: out of"] == "5"

        check_last_year(desk())
        answers(add_student(classroom, "Zoe", "Park"), PRODUCTS[:2])
        check_last_year(desk())
        assert "In the last 4 weeks: 100% right first time, of 2 answers." in words(desk())

    @pytest.mark.parametrize("shown", [{}, {"only_equations": 1}])
    def test_a_lesson_with_the_clock_ahead_is_recent_only_as_long_as_the_next(
        self, desk, ada, clock, shown
    ):
        clock.wait(days=365)
        divide(ada, right=1)
        clock.wait(days=-365)
        one_lesson = rows(desk(**shown))["Ada"].accuracy.of
        divide(ada, right=1)
        assert rows(desk(**shown))["Ada"].accuracy.of == 2 * one_lesson > 0
        clock.wait(days=28)
        assert not rows(desk(**shown))["Ada"].accuracy

    def test_a_visit_with_the_clock_ahead_is_not_a_day_of_every_week(self, desk, ada, clock):
        clock.wait(days=365)
        visit(ada)
        assert rows(desk())["Ada"].days_on_the_trail == 1
        clock.wait(days=-300)
        assert rows(desk())["Ada"].days_on_the_trail == 0

    def test_an_archived_class_stays_true_of_its_own_year(self, desk, teacher, classroom, ada):
        answers(ada, PRODUCTS[:4], right=False, days_ago=200)
        start(teacher, fate(classroom, "moves", "5B"))
        pages = [("class_home",), ("student_report", ada)]
        before = [words(desk(*page)) for page in pages]
        answers(User.objects.get(pk=ada.pk), PRODUCTS, classroom=Classroom.objects.get(name="5B"))
        assert [words(desk(*page)) for page in pages] == before
        assert "0% right first time, of 4 answers" in before[0]
        assert "Facts known" not in " ".join(before)
        [row] = exported(desk("class_export", "summary", "csv"))
        assert (row["All answers: out of"], row["Facts known"]) == ("4", "")


class TestWhatAChildKnows:
    def test_flagged_children_come_first_starting_with_whoever_knows_least(
        self, desk, classroom, ada, omar, mei
    ):
        answers(ada, ALL_FACTS)
        answers(mei, PRODUCTS)
        answers(omar, ALL_FACTS)
        answers(omar, facts_of("times_7") * 3, right=False)
        answers(add_student(classroom, "Zoë"), ALL_FACTS, days_ago=12)
        page = desk()
        assert list(rows(page)) == ["Omar", "Zoë", "Mei", "Ada"]
        assert "No play for 12 days" in page.text
        assert "3 of 4 have played this week" in words(page)

    def test_what_is_forgotten_over_the_summer_stops_counting_as_known(self, desk, ada):
        answers(ada, ALL_FACTS, days_ago=60)
        before = rows(desk())["Ada"].child.counts.known
        answers(ada, facts_of("times_2")[:19], right=False)
        child = rows(desk())["Ada"].child
        assert child.counts.known <= before - 19
        assert "Misses the 2" in child.flags[0].words

    def test_a_slow_child_is_told_from_a_quick_one(self, desk, ada, omar):
        answers(ada, ALL_FACTS, seconds=2)
        answers(omar, ALL_FACTS, seconds=20)
        page = desk()
        quick, slow = (rows(page)[name].child for name in ("Ada", "Omar"))
        assert quick.counts.by_heart > 300 > 10 > slow.counts.by_heart
        assert [flag.words for flag in slow.flags] == ["Right, but works most out"]
        assert groups(page) == [("Build speed", ["Omar"])]
        assert re.search(r"Right, in about 1\d seconds", page.text)

    @pytest.mark.parametrize("seconds", [None, 20], ids=["no times", "never timed from today"])
    def test_without_times_a_fact_is_just_known(self, desk, ada, seconds):
        answers(ada, ALL_FACTS, seconds=seconds)
        User.objects.filter(pk=ada.pk).update(untimed=bool(seconds))
        assert not groups(desk())
        assert not rows(desk())["Ada"].child.flags
        grid = desk("student_facts", ada).text
        assert '7 × 8 = 56: Known"' in grid
        assert "Worked out" not in grid
        today, _earlier = exported(desk("class_export", "facts", "csv"))
        assert (today["7 × 8 = 56"], today["Right, but slowly"]) == ("Known", "")

    def test_only_what_was_learnt_is_a_gain_on_any_page(self, desk, ada, omar):
        answers(ada, ALL_FACTS)
        learns(omar, facts_of("times_7"))
        keep_everyone(rest_seconds=0)
        gain = len(rows(desk())["Omar"].child.learnt_lately)
        assert 15 <= gain <= len(facts_of("times_7"))

        for export in (
            desk("class_export", "summary", "csv"),
            signed_in(make_admin()).get("/school/export.csv"),
        ):
            assert [int(row["Facts gained in four weeks"]) for row in exported(export)] == [0, gain]
            known = [rows(desk())[name].child.counts.known for name in ("Ada", "Omar")]
            assert [int(row["Facts known"]) for row in exported(export)] == known
        known = [int(row["Known"]) for row in exported(desk("class_export", "facts", "csv"))]
        assert (known[0] - known[1], known[2] - known[3]) == (0, gain)
        assert f"{gain} facts learnt since" in words(desk("student_for_parents", omar))
        assert "learnt since" not in words(desk("student_for_parents", ada))
        assert f"Learnt in the last 4 weeks: {gain}" in words(desk("student_report", omar))
        assert "have learnt" not in signed_in(ada).get(reverse("gameplay:my_progress")).text

    def test_a_child_who_is_right_by_chance_knows_little(self, desk, ada):
        for start_at in range(0, 340, 5):
            answers(ada, ALL_FACTS[start_at : start_at + 3])
            answers(ada, ALL_FACTS[start_at + 3 : start_at + 5], right=False)
        row = rows(desk())["Ada"]
        assert row.accuracy.percent == 60
        assert row.child.counts.known <= 40
        assert row.child.flags[0].words == "Misses “Adding up to 10”"


class TestGroups:
    def test_children_are_grouped_by_need_with_the_evidence(self, desk, ada, omar, mei):
        for child in (ada, omar):
            answers(child, facts_of("subtract_over_10")[:6] * 2, right=False)
        answers(mei, PRODUCTS)
        answers(mei, DIVISIONS[::5] * 2, right=False)
        page = desk()
        assert groups(page) == [
            ("Teach “Taking away from more than 10”", ["Ada", "Omar"]),
            ("Teach dividing", ["Mei"]),
        ]
        first = page.context["report"].cards[0]
        assert first.evidence == f"The wrong answer {first.group.facts[0].answer + 1} came 4 times"

    def test_dividing_is_not_blamed_where_the_products_are_not_known(self, desk, ada):
        answers(ada, facts_of("times_2") * 2)
        missed = ["5x10", "6x10", "50/10", "60/10", "70/10", "30/5", "35/5", "21/3", "27/3"]
        answers(ada, [*map(read_fact, missed)] * 3, right=False)
        assert groups(desk()) == [("Teach the 10 times table", ["Ada"])]

    def test_a_slow_child_is_given_facts_to_practise_at_home(self, desk, ada):
        answers(ada, ALL_FACTS, seconds=20)
        assert "asking these now and then" in words(desk("student_for_parents", ada.pk))

    def test_a_few_stubborn_facts_are_named(self, desk, ada):
        answers(ada, ALL_FACTS)
        answers(ada, [read_fact("54/9")] * 4, right=False)
        assert groups(desk()) == [("Teach a few hard facts", ["Ada"])]
        [card] = desk().context["report"].cards
        assert 'value="facts:54÷9"' in desk("teach_group", card.group.key).text

    def test_a_childs_own_work_comes_before_tables_that_they_have_not_reached(
        self, desk, ada, omar
    ):
        move_to_stop([ada, omar], STOP_BY_KEY["subtract_within_10"])
        for child in (ada, omar):
            answers(child, facts_of("subtract_within_10"))
            answers(child, [*facts_of("times_3")[:8], *facts_of("times_12")[:8]] * 2, right=False)
        answers(ada, [read_fact("7-4")] * 4, right=False)
        page = desk()
        assert [flag.words for flag in rows(page)["Ada"].child.flags] == [
            f"Misses {left_to_right('7 − 4')}"
        ]
        assert rows(page)["Ada"].child.to_practise(1) == [read_fact("7-4")]
        assert groups(page) == [
            ("Teach the 3 times table", ["Omar"]),
            ("Teach a few hard facts", ["Ada"]),
        ]

    def test_a_few_stubborn_facts_of_a_childs_own_stop_put_them_in_its_group(self, desk, ada):
        move_to_stop([ada], STOP_BY_KEY["times_7"])
        answers(ada, ALL_FACTS)
        answers(ada, [*map(read_fact, ["7x8", "6x7", "63/7"])] * 4, right=False)
        assert groups(desk()) == [("Teach the 7 times table", ["Ada"])]

    def test_there_are_at_most_three_and_nobody_is_in_two(self, desk, classroom):
        for number, stop in enumerate(["add_over_10", "times_3", "times_7", "times_7", "times_11"]):
            answers(add_student(classroom, f"Child{number}"), facts_of(stop) * 2, right=False)
        found = groups(desk())
        grouped = [name for _title, names in found for name in names]
        assert len(found) == 3
        assert found[0] == ("Teach the 7 times table", ["Child2", "Child3"])
        assert len(grouped) == len(set(grouped))

    def test_a_wrong_rule_about_zero_is_given_hands_that_have_one(self, desk, ada):
        game = solo_game(ada)
        for _ in range(5):
            play_turn(game, TIMES_ZERO, ("(5 + 2) x 0", 7, None, 7))
        assert 'name="skill" value="mistake:zero_or_one"' in desk().text

    def test_a_student_who_has_left_is_not_taught(self, desk, classroom, ada, omar):
        answers(ada, facts_of("times_7") * 2, right=False)
        remove_student(classroom, ada)
        assert (groups(desk()), list(rows(desk()))) == ([], ["Omar"])

    def test_the_button_assigns_practice_to_just_that_group_once(self, desk, press, ada, omar, mei):
        for child in (ada, omar):
            answers(child, facts_of("times_7") * 2, right=False)
        [card] = desk().context["report"].cards
        assert "Assign their practice" not in desk().text  # A group has one button.
        lesson = desk("teach_group", card.group.key)
        fields = dict(re.findall(r'name="(skill|students)"\s+value="(.*?)"', lesson.text))
        for _click in range(2):
            press(**fields)
        practice = Assignment.objects.get()
        assert (practice.mode, practice.skill) == (Mode.PRACTICE, "tables:7")
        assert list(practice.students()) == [ada, omar]
        assert "They have this practice to do." in desk().text

    def test_practice_is_not_offered_again_when_the_groups_facts_change(self, desk, press, ada):
        facts = facts_of("add_over_10")
        answers(ada, facts[:4] * 2, right=False)
        press(skill=str(desk().context["report"].cards[0].group.practice), students=ada.pk)
        answers(ada, facts[4:6] * 2, right=False)
        [card] = desk().context["report"].cards
        assert (len(card.group.facts), card.to_assign) == (6, [])

    def test_the_button_cannot_reach_another_classs_student(self, press, outsider):
        stranger = add_student(outsider.classes_taught.get(), "Kim")
        assert "None of those students" in press(students=stranger.pk).text
        assert not Assignment.objects.exists()

    @pytest.mark.parametrize("odd", [{"students": "1\0"}, {"students": "9" * 30}, {"skill": "x"}])
    def test_an_odd_press_assigns_nothing(self, press, ada, odd):
        assert "Nothing has been assigned" in press(**{"students": ada.pk, **odd}).text
        assert not Assignment.objects.exists()
