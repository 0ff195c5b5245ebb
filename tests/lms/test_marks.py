"""Marks are worked out from the reports, queued, and sent until they arrive."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.actions.classes import archive, unarchive
from classroom.actions.students import remove_student
from gameplay.actions.checks import run_check, type_in_marks
from gameplay.actions.crediting import leave_out, move_game, put_back
from gameplay.actions.games import start_assignment
from lms.actions import sending
from lms.actions.links import change_link
from lms.actions.sending import send_marks
from lms.models import Link, Mark, Platform
from lms.protocol import names
from tests.cast import signed_in
from tests.gameplay import playing
from tests.gameplay.checks.sitting import Device, sat
from tests.gameplay.lesson.assigning import assigned
from tests.gameplay.new_year.moving_up import fate, start

from .launching import connected, link_to, linked, words


@pytest.fixture
def assignment(classroom, clock):
    return assigned(classroom, rounds=2)


@pytest.fixture
def link(course, assignment, ada, omar):
    linked(course, ada, "ada")
    linked(course, omar, "omar")
    return link_to(course, assignment)


def finish(assignment, student, slips=0):
    game = start_assignment(assignment, student)
    for _ in range(slips):
        playing.roll(game, "4 − 6 3 ÷")
        playing.answer(game, "6 ÷ 3", 3, 7)
        playing.finish_turn(game)
    playing.finish_game(game)
    return game


def test_a_checks_mark_is_sent_by_default_for_those_who_finished(course, classroom, ada, omar, mei):
    check = run_check(classroom, "tables")
    for student in (ada, omar, mei):
        linked(course, student, student.first_name)
    change_link(link_to(course, check), str(check.pk), "completion")
    sat(check, ada, 20)
    Device(check, mei).practise().answer()
    for mark in (3, 13):
        type_in_marks(check, {omar: mark})
        send_marks()
    assert dict(Mark.objects.values_list("person__user", "percent")) == {ada.pk: 80, omar.pk: 52}


def at_the_desk(course, path="", **form):
    desk = signed_in(course.classroom.teachers.get())
    url = f"/classes/{course.classroom_id}/courses/{course.pk}/{path}"
    return words(desk.post(url, form, follow=True) if path else desk.get(url))


def test_a_finished_game_is_sent_once_as_both_moodle_and_canvas_need(
    link, assignment, ada, pretend
):
    game = finish(assignment, ada)
    send_marks()
    send_marks()
    [call], [score] = pretend.calls_to("scores"), pretend.accepted
    assert call.url == "/items/1/lineitem/scores?client=hill"
    finished_at = game.turns.latest("pk").finished_at.isoformat(timespec="milliseconds")
    assert score == {
        "userId": "ada",
        "scoreGiven": 100,
        "scoreMaximum": 100,
        "activityProgress": "Completed",
        "gradingProgress": "FullyGraded",
        "timestamp": score["timestamp"],
        "submission": {"submittedAt": finished_at},
    }
    assert "1 mark has arrived" in at_the_desk(link.course)


def test_unfinished_work_is_sent_once_the_child_has_stopped(link, assignment, ada, pretend, clock):
    playing.finish_turn(start_assignment(assignment, ada))
    send_marks()
    assert pretend.calls == []
    clock.wait(minutes=2)
    send_marks()
    assert (pretend.gradebook, pretend.accepted[0]["activityProgress"]) == (
        {"ada": 0.5},
        "InProgress",
    )


def test_the_teacher_can_change_to_accuracy(link, assignment, ada, pretend):
    finish(assignment, ada, slips=1)
    send_marks()
    at_the_desk(link.course, f"links/{link.pk}/", work=assignment.pk, marking="accuracy")
    send_marks()
    assert [score["scoreGiven"] for score in pretend.accepted] == [100, 50]


def test_marks_follow_the_teachers_choice_after_the_new_year(
    link, assignment, teacher, ada, pretend
):
    finish(assignment, ada, slips=1)
    send_marks()
    start(teacher, fate(assignment.classroom, "moves", "5B"))
    assert not assignment.classroom.students().exists()
    at_the_desk(link.course, f"links/{link.pk}/", work=assignment.pk, marking="accuracy")
    send_marks()
    assert pretend.gradebook == {"ada": 0.5}


def test_choosing_no_mark_holds_back_those_that_are_waiting(
    link, assignment, teacher, ada, pretend, clock
):
    def choose(marking):
        page = at_the_desk(link.course, f"links/{link.pk}/", work=assignment.pk, marking=marking)
        home = signed_in(teacher).get(
            reverse("gameplay:class_home", args=[assignment.classroom_id])
        )
        clock.wait(minutes=1)
        send_marks()
        return "not arrived" in page, "not arrived" in home.text, dict(pretend.gradebook)

    finish(assignment, ada)
    pretend.instead["token"] = lambda _: (503, {})
    send_marks()
    pretend.instead = {}
    assert choose("none") == (False, False, {})
    assert choose("completion") == (True, True, {"ada": 1})


def test_marks_follow_a_game_that_is_moved_left_out_or_put_back(
    link, assignment, ada, omar, pretend
):
    """All within a second or two. Moodle answers 409 if the timestamps show that."""
    game = finish(assignment, ada)
    send_marks()
    for change, gradebook in [
        (lambda: move_game(game, ada, omar), {"ada": None, "omar": 1}),
        (lambda: leave_out(game, omar), {"ada": None, "omar": None}),
        (lambda: put_back(game, omar), {"ada": None, "omar": 1}),
    ]:
        change()
        send_marks()
        assert pretend.gradebook == gradebook
    assert len(pretend.calls_to("scores")) == len(pretend.accepted) == 5


def test_a_wrong_link_is_undone_in_the_gradebook_but_a_leaver_keeps_their_mark(
    link, assignment, ada, omar, pretend
):
    finish(assignment, ada)
    finish(assignment, omar)
    send_marks()
    at_the_desk(link.course, f"people/{ada.platform_people.get().pk}/unlink/")
    remove_student(link.course.classroom, omar)
    send_marks()
    assert pretend.gradebook == {"ada": None, "omar": 1}


def test_work_done_before_a_child_was_linked_is_sent_once_they_are(link, assignment, mei, pretend):
    finish(assignment, mei)
    send_marks()
    assert "until they are linked: Mei" in at_the_desk(link.course)
    linked(link.course, mei, "mei")
    send_marks()
    assert pretend.gradebook == {"mei": 1}


def test_an_outage_is_waited_out_ever_longer_and_the_order_is_kept(
    link, assignment, ada, omar, pretend, clock, teacher
):
    pretend.instead["scores"] = lambda _: (503, {})
    finish(assignment, omar)
    send_marks()
    finish(assignment, ada)
    tries = []
    for seconds in (10, 6, 20, 11, 45, 16):
        clock.wait(seconds=seconds)
        send_marks()
        tries.append(len(pretend.calls_to("scores")))
    assert tries == [1, 2, 2, 3, 3, 4]
    assert at_the_desk(link.course).count("down or busy (503). We will keep trying") == 2
    home = signed_in(teacher).get(f"/classes/{assignment.classroom_id}/")
    assert "2 marks have not arrived" in home.text

    pretend.instead.clear()
    clock.wait(minutes=15)
    send_marks()
    assert [score["userId"] for score in pretend.accepted] == ["omar", "ada"]
    assert "have not arrived" not in at_the_desk(link.course)


def test_a_refused_mark_holds_up_no_other_and_the_teacher_is_told_why(
    link, assignment, ada, omar, pretend, clock
):
    pretend.non_students = {"ada"}
    finish(assignment, ada)
    finish(assignment, omar)
    for _ in range(sending.MOST_REFUSALS + 2):
        send_marks()
        clock.wait(hours=6)
    assert pretend.gradebook == {"omar": 1}
    assert len(pretend.calls_to("scores")) == sending.MOST_REFUSALS + 1
    assert "is not a student We have stopped trying" in at_the_desk(link.course)
    pretend.non_students = set()
    at_the_desk(link.course, "send-again/")
    send_marks()
    assert pretend.gradebook == {"omar": 1, "ada": 1}


def test_a_mark_whose_answer_was_lost_is_not_refused_as_old(link, assignment, ada, pretend):
    pretend.instead["scores"] = lambda call: pretend.serve_scores(call) and None
    finish(assignment, ada)
    send_marks()
    pretend.instead.clear()
    at_the_desk(link.course, "send-again/")
    send_marks()
    assert len(pretend.accepted) == 2
    assert Mark.objects.get().arrived_at


def test_each_client_sends_with_its_own_token(link, assignment, ada, pretend):
    other = connected(
        Platform.objects.create(**pretend.registration(client_id="vale")), link.course.classroom
    )
    linked(other, ada, "ada at vale")
    link_to(other, assignment)
    finish(assignment, ada)
    send_marks()
    tokens = [call.headers["Authorization"][:11] for call in pretend.calls_to("scores")]
    assert tokens == ["Bearer hill", "Bearer vale"]


def test_a_token_is_kept_until_the_platform_forgets_it(link, assignment, ada, omar, pretend):
    game = finish(assignment, ada)
    finish(assignment, omar)
    send_marks()
    assert len(pretend.calls_to("token")) == 1
    pretend.tokens.clear()
    leave_out(game, ada)
    send_marks()
    assert (len(pretend.calls_to("token")), pretend.gradebook["ada"]) == (2, None)


def test_a_gradebook_at_another_host_is_never_called(link, assignment, ada, device, foreign):
    grades = {"scope": [names.SCORE_SCOPE], "lineitem": f"{foreign.url}/items/1"}
    device.launch(sub="ada", work=f"{assignment.pk}-completion", more={names.GRADES: grades})
    finish(assignment, ada)
    send_marks()
    assert foreign.calls == []
    assert f"{foreign.url} is not one of the platform’s" in at_the_desk(link.course)


def test_a_class_archived_long_ago_is_not_watched_until_it_is_back(
    link, assignment, ada, pretend, clock
):
    finish(assignment, ada)
    archive(assignment.classroom)
    clock.wait(days=31)
    send_marks()
    assert pretend.calls == []
    unarchive(assignment.classroom)
    send_marks()
    assert pretend.gradebook == {"ada": 1}


def test_a_link_with_no_column_says_so(link):
    Link.objects.update(line_item="")
    assert "no gradebook column" in at_the_desk(link.course)


def test_one_worker_sends_at_a_time_and_a_dead_one_is_replaced(
    link, assignment, ada, pretend, clock, monkeypatch
):
    def die(*arguments):
        raise SystemExit

    finish(assignment, ada)
    with monkeypatch.context() as patch:
        patch.setattr(sending, "send_score", die)
        with pytest.raises(SystemExit):
            send_marks()
    send_marks()
    assert pretend.calls == []
    clock.wait(minutes=2)
    send_marks()
    assert pretend.gradebook == {"ada": 1}


def test_a_mark_that_changes_on_its_way_is_followed_by_the_new_one(
    link, assignment, ada, pretend, monkeypatch
):
    game, send_score = finish(assignment, ada), sending.send_score

    def send_as_it_is_left_out(*score):
        monkeypatch.setattr(sending, "send_score", send_score)
        leave_out(game, ada)
        send_marks()  # Another worker.
        send_score(*score)

    monkeypatch.setattr(sending, "send_score", send_as_it_is_left_out)
    send_marks()
    assert [score.get("scoreGiven") for score in pretend.accepted] == [100, None]


def test_a_move_neither_calls_the_platform_nor_reads_its_tables(link, assignment, ada, pretend):
    with CaptureQueriesContext(connection) as queries:
        finish(assignment, ada)
    assert queries.captured_queries
    assert not [query for query in queries if "lms_" in query["sql"]]
    assert pretend.calls == []


def test_looking_for_marks_costs_little(link, assignment, ada, django_assert_num_queries):
    finish(assignment, ada)
    send_marks()
    with django_assert_num_queries(5):
        assert send_marks()
    Platform.objects.all().delete()
    with django_assert_num_queries(1):
        assert not send_marks()
