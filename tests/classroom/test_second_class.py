"""Ada's home class is 4B. Bo teaches 6A, and has her only as far as 4B agrees."""

from contextlib import suppress

import pytest
from django.urls import reverse

from classroom.actions import joining, staff
from classroom.actions.imports import Choices, import_students
from classroom.actions.students import add_student, enrol, remove_student, share_student
from classroom.actions.teachers import remove_teacher
from classroom.comparison import Reply
from classroom.models import Classroom, LogEntry, User
from gameplay.actions.games import start_assignment
from gameplay.actions.pausing import pause
from gameplay.models import TrailMove
from gameplay.player.whereabouts import Whereabouts
from plumbing.refusals import Refusal
from tests.cast import make_admin, make_class, signed_in
from tests.gameplay.class_game.lesson import started
from tests.gameplay.lesson.assigning import assigned
from tests.gameplay.new_year.moving_up import fate, preview, start
from tests.gameplay.pages import url, words

from .rosters.lists import students
from .sign_in.children import scan, who_is_on


@pytest.fixture
def bo(outsider):
    return outsider


@pytest.fixture
def six_a(bo):
    six_a = bo.classes_taught.get()
    joining.set_joining(six_a, True)
    return six_a


@pytest.fixture
def guest(six_a, ada):
    enrol(six_a, ada)
    return ada


def page(name, *subjects):
    return reverse(f"classroom:{name}", args=[each.pk for each in subjects])


def approve(teacher, classroom, child):
    form = {"answer": "approve", "student": child.pk}
    return signed_in(teacher).post(page("answer_joining", classroom), form, follow=True)


def answer(teacher, child, classroom, what):
    form = {"other_class": classroom.pk, "answer": what}
    return signed_in(teacher).post(page("answer_other_class", child), form, follow=True)


def fresh(child):
    return User.objects.get(pk=child.pk)


def test_she_joins_only_when_both_teachers_have_said_yes(teacher, classroom, bo, six_a, ada):
    joining.join_as(six_a, ada)
    assert "Lind" not in signed_in(bo).get(page("students", six_a)).text
    answer(teacher, ada, six_a, "agree")
    assert not six_a.students()

    approved = approve(bo, six_a, ada)
    assert "will join when their own teacher agrees" in approved.text
    assert "Lind" not in approved.text
    assert answer(bo, ada, six_a, "agree").status_code == 404
    assert not six_a.students()

    for where in ("/", page("students", classroom), url("live_board", classroom)):
        asked = words(signed_in(teacher).get(where))
        assert "Ada Lind in 6A · Outsider" in asked
        assert "its teachers will see the child’s full name" in asked
        assert "how many of all the child’s answers were right" in asked
    assert "Ada is now in 6A too." in answer(teacher, ada, six_a, "agree").text
    assert (list(six_a.students()), fresh(ada).home_class) == ([ada], classroom)


def test_she_is_told_when_her_own_teacher_says_no(teacher, bo, six_a, ada):
    joining.join_as(six_a, ada)
    approve(bo, six_a, ada)
    answer(teacher, ada, six_a, "end")
    assert "Your own teacher did not say yes to 6A" in signed_in(ada).get("/").text
    assert "answered already" in answer(teacher, ada, six_a, "agree").text
    assert not six_a.students()


def test_a_teacher_of_both_classes_answers_once(teacher, ada):
    club = make_class(teacher, "Club", joining_open=True)
    joining.join_as(club, ada)
    assert "1 student joined." in approve(teacher, club, ada).text


def test_an_administrator_is_asked_when_her_class_has_no_teacher(teacher, bo, six_a, ada):
    head = make_admin()
    joining.join_as(six_a, ada)
    approve(bo, six_a, ada)
    assert "Ada Lind" not in signed_in(head).get("/").text
    staff.switch_off(teacher, head)
    assert "Ada Lind" in signed_in(head).get("/").text
    answer(head, ada, six_a, "agree")
    assert list(six_a.students()) == [ada]
    assert "a child’s place in 6A" in str(LogEntry.objects.latest("pk"))


@pytest.mark.parametrize("is_in_already", [False, True])
def test_her_own_teacher_can_move_her_there(teacher, classroom, bo, six_a, ada, is_in_already):
    joining.join_as(six_a, ada)
    approve(bo, six_a, ada)
    if is_in_already:
        answer(teacher, ada, six_a, "agree")
    answer(teacher, ada, six_a, "move")
    assert (fresh(ada).home_class, ada.places.current().get().classroom) == (six_a, six_a)
    assert signed_in(bo).get(page("student_card", six_a, ada)).status_code == 200


@pytest.mark.parametrize("is_removed_at_home", [False, True])
def test_her_own_teacher_sees_her_classes_and_can_take_her_out(
    teacher, classroom, six_a, guest, is_removed_at_home
):
    if is_removed_at_home:
        remove_student(classroom, guest)
    assert "Also in 6A" in words(signed_in(teacher).get(page("students", classroom)))
    answer(teacher, guest, six_a, "end")
    assert not six_a.students()


def test_bo_is_not_told_of_her_other_classes(teacher, classroom, bo, six_a, guest):
    share_student(classroom, guest, make_class(teacher, "Catch-up"))
    for where in (page("students", six_a), page("edit_student", six_a, guest)):
        assert "Catch-up" not in signed_in(bo).get(where).text


def test_her_supports_are_not_his_to_see_or_change(teacher, classroom, bo, six_a, guest):
    User.objects.filter(pk=guest.pk).update(calm_pages=True, home_language="es")
    add_student(six_a, "Zed")
    desk, form = signed_in(bo), {"students": guest.pk, "calm_pages": "False"}
    assert [str(row[0]) for row in desk.get(page("supports", six_a)).context["rows"]] == ["Zed"]
    desk.post(page("supports", six_a), form)
    assert fresh(guest).calm_pages
    download = desk.get(url("student_download", six_a, guest)).json()
    assert not {"calm_pages", "home_language"} & set(download["account"])
    for who, where, language in [(bo, six_a, "en"), (teacher, classroom, "es")]:
        [sheet] = signed_in(who).get(url("student_for_parents", where, guest)).context["pages"]
        assert sheet.language == language


def test_he_cannot_move_her_along_the_trail(teacher, classroom, bo, six_a, guest):
    form = {"students": guest.pk, "stop": "times_4"}
    signed_in(bo).post(url("move_on_trail", six_a), form)
    assert not TrailMove.objects.exists()
    signed_in(teacher).post(url("move_on_trail", classroom), form)
    assert TrailMove.objects.exists()


def test_he_cannot_sign_her_out(client, bo, six_a, guest):
    scan(client, guest)
    told = signed_in(bo).post(page("sign_class_out", six_a), follow=True).text
    assert "Everyone is signed out" not in told
    signed_in(bo).post(page("remove_student", six_a, guest))
    assert who_is_on(client) == guest


def test_her_own_classs_game_comes_before_his(classroom, six_a, guest):
    own = started(classroom)
    started(six_a)
    pause(six_a)
    where = Whereabouts.of(guest)
    assert (where.call.url, where.is_paused) == (own.get_absolute_url(), False)


def test_his_game_calls_her_only_once_she_has_stopped_her_own_classs_work(
    clock, classroom, six_a, guest
):
    start_assignment(assigned(classroom), guest)
    his = started(six_a)
    assert Whereabouts.of(guest).call is None
    clock.wait(minutes=6)
    assert Whereabouts.of(guest).call.url == his.get_absolute_url()


def test_erasing_her_class_gives_her_card_to_the_administrators(
    client, teacher, classroom, bo, six_a, guest
):
    desk, head = signed_in(teacher), make_admin()
    assert "Ada : the school’s administrators" in words(desk.get(url("class_erase", classroom)))
    desk.post(url("class_erase", classroom), {"confirm": "4B"})
    card = page("student_card", six_a, guest)
    assert signed_in(bo).get(card).status_code == 404
    scan(client, guest)
    assert who_is_on(client) == guest
    assert "Ada Lind in 6A" in words(signed_in(head).get("/"))
    answer(head, guest, six_a, "move")
    assert signed_in(bo).get(card).status_code == 200


def test_a_child_with_no_home_goes_with_her_last_class(teacher, classroom, bo, six_a, guest):
    signed_in(teacher).post(url("class_erase", classroom), {"confirm": "4B"})
    remove_student(six_a, guest)
    assert list(six_a.removed_students()) == [guest]
    assert signed_in(bo).post(page("restore_student", six_a, guest)).status_code == 404
    signed_in(bo).post(url("class_erase", six_a), {"confirm": "6A"})
    assert not User.objects.filter(pk=guest.pk).exists()


@pytest.mark.parametrize("button", [{}, {"stay": ""}])
def test_he_cannot_pass_her_on_to_another_class(teacher, bo, six_a, guest, button):
    chess = make_class(bo, "Chess")
    signed_in(bo).post(page("move_student", six_a, guest), {"other_class": chess.pk, **button})
    assert not chess.students()
    answer(teacher, guest, chess, "agree")
    assert list(chess.students()) == [guest]


def test_his_new_year_asks_for_her_again(teacher, bo, six_a, guest):
    zed = add_student(six_a, "Zed")
    assert "own teachers agree: Ada" in words(preview(bo, fate(six_a, "moves", "7A")))
    start(bo, fate(six_a, "moves", "7A"))
    assert list(Classroom.objects.get(name="7A").students()) == [zed]
    assert "Ada Lind in 7A" in words(signed_in(teacher).get("/"))
    assert "You have moved" not in signed_in(guest).get("/").text


@pytest.mark.parametrize("history", ["never in", "asking", "taken out"])
def test_an_import_neither_adds_her_nor_tells_him_her_name(teacher, bo, six_a, ada, history):
    if history == "asking":
        joining.join_as(six_a, ada)
    elif history == "taken out":
        enrol(six_a, ada)
        answer(teacher, ada, six_a, "end")
    desk, add = signed_in(bo), page("add_students", six_a)
    was_told_her_name = history == "taken out"
    assert ("Lind" in desk.post(add, {"names": "Ada"}).text) == was_told_her_name
    replies = {0: Reply(ada.pk, in_both=True)}
    with suppress(Refusal):
        import_students(six_a, students("Ada Lind"), Choices([0], replies), by=bo)
    assert ada not in six_a.students()


def test_a_removed_co_teacher_keeps_no_child(teacher, classroom, bo, six_a, ada, omar):
    both_teach = make_class(bo, "Club")
    both_teach.teachers.add(teacher)
    classroom.teachers.add(bo)
    for other in (six_a, both_teach):
        form = {"other_class": other.pk, "stay": ""}
        signed_in(bo).post(page("move_student", classroom, ada), form)
    assert list(six_a.students()) == [ada]
    remove_teacher(classroom, bo, by_colleague=True)
    assert (list(six_a.students()), list(both_teach.students())) == ([], [ada])
    answer(teacher, ada, six_a, "agree")
    assert list(six_a.students()) == [ada]


def test_a_move_outlasts_the_co_teacher_who_made_it_and_the_class_is_told(
    teacher, classroom, bo, six_a, ada, omar
):
    classroom.teachers.add(bo)
    signed_in(bo).post(page("move_student", classroom, ada), {"other_class": six_a.pk})
    told = words(signed_in(teacher).post(page("remove_teacher", classroom, bo), follow=True))
    assert "moved to a class of Outsider stay there: Ada. An administrator can" in told
    signed_in(make_admin()).post(page("move_student", six_a, ada), {"other_class": classroom.pk})
    assert (fresh(ada).home_class, list(six_a.students())) == (classroom, [])
