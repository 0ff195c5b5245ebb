from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.models import User
from gameplay.actions import assignments, pausing
from gameplay.actions.checks import run_check
from gameplay.actions.merging import merge_students
from gameplay.actions.trials import try_assignment
from gameplay.engine.equation import Step
from gameplay.lesson.live import State, live_tiles
from gameplay.models import FirstAnswer, Sitting
from gameplay.player.to_do import tasks_of
from gameplay.reports.learning import knowledge_of
from tests.cast import make_teacher, signed_in
from tests.gameplay.lesson.assigning import assigned

from .sitting import Device, sat


@pytest.fixture
def check(classroom):
    return run_check(classroom, "tables")


@pytest.fixture
def device(check, ada):
    return Device(check, ada).practise()


def test_a_child_who_missed_most_is_given_six_facts_to_practise(device):
    device.finish(misses=22)
    assert device.client.get(device.game.get_absolute_url()).text.count('<li dir="ltr">') == 6


def test_only_the_25_real_questions_are_marked_and_recorded(device, ada):
    device.finish(misses=4)
    assert Sitting.objects.get().mark == 21
    assert (ada.first_answers.count(), ada.first_answers.filter(right=True).count()) == (25, 21)
    assert knowledge_of(ada).is_timed
    assert "You got 21 of 25" in device.client.get(device.game.get_absolute_url()).text


def test_nothing_gives_a_verdict_or_a_later_question_before_the_end(device):
    after_a_right_one, after_a_miss = device.answer(), device.answer(right=False)
    assert after_a_right_one.keys() == after_a_miss.keys() == {"status", "question"}
    assert not FirstAnswer.objects.exists()
    for route in ("sit_check", "table", "review"):
        page = device.client.get(reverse(f"gameplay:{route}", args=[device.game.pk]), follow=True)
        assert page.templates[0].name == "gameplay/checks/sit.html"
        assert not any(question in page.text for question in Sitting.objects.get().questions)


def test_what_is_typed_when_time_runs_out_is_the_answer_and_a_blank_is_no_miss(device, ada):
    device.answer(ended="out_of_time")
    device.answer(ended="out_of_time", typed="")
    device.answer(ended="interrupted", typed="")
    device.finish()
    sitting = Sitting.objects.get()
    assert (sitting.mark, sitting.conditions) == (23, ["1 interrupted"])
    assert [row.right for row in ada.first_answers.exclude(asked="out_of_time")] == [True] * 23
    assert ada.first_answers.filter(asked="out_of_time").count() == 1
    assert not any(memory.just_missed for memory in knowledge_of(ada).memories.values())


def test_a_child_who_mostly_runs_out_of_time_is_not_judged_by_the_few_that_they_knew(device, ada):
    for _ in range(7):
        device.answer()
    while device.question:
        device.answer(ended="out_of_time", typed="")
    knowledge = knowledge_of(ada)
    assert knowledge.counts(knowledge.day).known <= 12
    assert sum(memory.just_right for memory in knowledge.memories.values()) == 7


def test_a_reply_that_is_sent_twice_counts_once(device):
    reply = device.reply()
    device.post(**reply)
    device.post(**reply | {"typed": 1})
    [answer] = Sitting.objects.get().marked_answers
    assert answer.is_right


def test_a_timed_question_is_never_sent_twice_and_its_stand_in_costs_no_mark(device):
    first, second = device.question, device.start()
    assert second["place"] == first["place"]
    assert second["text"] != first["text"]
    assert Step.parse(second["text"]).left == Step.parse(first["text"]).left
    device.finish()
    assert Sitting.objects.get().mark == 25


def test_an_answer_is_marked_against_the_question_that_the_child_saw(device):
    reply = device.reply()
    device.start()  # A request that the network had held up.
    device.post(**reply)
    [answer] = Sitting.objects.get().marked_answers
    assert (answer.question, answer.is_right) == (reply["question"], True)


@pytest.mark.parametrize("wrong", [{"question": "1 × 1"}, {"place": 9}, {"typed": "5x"}])
def test_a_reply_to_something_that_was_not_asked_is_not_taken(device, wrong):
    device.client.post(device.url, device.reply(**wrong))
    assert Sitting.objects.get().answered == 0


def test_a_question_with_no_time_limit_waits_through_a_reload(classroom, ada):
    device = Device(run_check(classroom, "year_3"), ada).practise()
    asked = device.question
    assert asked["seconds"] is None
    assert device.start() == asked


@pytest.mark.parametrize(
    ("support", "seconds", "says"),
    [("extra_time", 12, "extra time"), ("untimed", None, "no time limit")],
)
def test_a_support_changes_the_time_and_the_result_says_so(check, ada, support, seconds, says):
    User.objects.filter(pk=ada.pk).update(**{support: True})
    device = Device(check, ada).practise()
    assert device.question["seconds"] == seconds
    device.answer(spoken="true")
    device.finish()
    User.objects.filter(pk=ada.pk).update(**{support: False})
    assert Sitting.objects.get().conditions == [says, "read aloud"]


def test_a_pause_or_closing_holds_the_next_question_back_but_keeps_the_answer(device, check):
    pausing.pause(check.classroom)
    assert device.answer() == {"status": "playing", "question": None}
    pausing.unpause(check.classroom)
    device.start()
    assignments.close(check)
    assert device.answer() == {"status": "stopped", "question": None}
    assignments.reopen(check)
    assert device.start()["heading"] == "Question 3 of 25"


def test_the_live_board_counts_questions(device, check, ada, omar):
    sat(check, omar, 20)
    device.answer()
    tiles = [(tile.state, tile.turns_in_words) for tile in live_tiles(check.classroom, check)]
    assert tiles == [(State.WORKING, "1 answered"), (State.DONE, "")]


def test_yesterdays_check_makes_nobody_done_on_todays_board(clock, check, ada, omar):
    def tiles():
        return [(tile.title, tile.state is State.DONE) for tile in live_tiles(check.classroom)]

    sat(check, ada, 20)
    clock.wait(hours=3)
    assert tiles() == [(str(check), True), (str(check), False)]
    clock.wait(days=1)
    assert tiles() == [("", False), (str(check), False)]


def test_the_next_sitting_has_other_questions(classroom, ada, clock):
    for _ in range(2):
        sat(run_check(classroom, "tables"), ada, 25)
        clock.wait(days=40)
    first, second = (set(sitting.questions[3:]) for sitting in Sitting.objects.all())
    assert not first & second


def test_a_colleague_who_starts_the_same_check_stops_nobody(clock, device, check, classroom):
    classroom.teachers.add(colleague := make_teacher("colleague"))

    def start():
        address = reverse("gameplay:run_check", args=[classroom.pk])
        return signed_in(colleague).post(address, {"kind": "tables"})

    clock.wait(minutes=2)
    refusal = start().text
    assert "Children have begun this check in this lesson" in refusal
    assert "will close" not in refusal
    assert classroom.assignments.get().is_open
    assert device.answer()["question"]["heading"] == "Question 2 of 25"
    # With shared devices, the first children finish before the next ones begin.
    device.finish()
    assert "Children have begun this check in this lesson" in start().text
    assert classroom.assignments.get().is_open
    clock.wait(hours=1)
    start()
    assert classroom.assignments.open().get() != check


def test_merging_two_accounts_keeps_the_sitting_that_got_further(device, check, ada, omar):
    device.answer()
    Device(check, omar).start()
    merge_students(check.classroom, omar, ada)
    assert Device(check, omar).start()["heading"] == "Question 2 of 25"


def test_a_teacher_can_try_it(check, teacher):
    game = try_assignment(check, teacher)
    answer = signed_in(teacher).post(reverse("gameplay:check_step", args=[game.pk]), {"next": ""})
    assert answer.json()["question"]["heading"] == "Practice 1 of 3"


def test_a_check_comes_before_homework_on_a_childs_home_page(check, classroom, ada):
    homework = assigned(classroom, due_at=timezone.now() + timedelta(days=1))
    assert [task.assignment for task in tasks_of(ada)] == [check, homework]
