"""Merging two accounts of one child keeps all the work of both."""

import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from classroom.actions.classes import archive
from classroom.actions.imports import import_students
from classroom.actions.students import add_student, enrol, remove_student
from classroom.models import User
from gameplay.actions import merging
from gameplay.actions.class_game import leading
from gameplay.actions.games import assigned_game, start_assignment, start_game, stop_games
from gameplay.actions.merging import merge_students
from gameplay.models import Assignment, Game, Group, Mode, TrailMove, Turn
from gameplay.reports.learning import knowledge_of
from gameplay.reports.standing import standings
from plumbing.refusals import Refusal
from tests.cast import make_class, signed_in
from tests.classroom.rosters.lists import listed, students

from .class_game.lesson import BEST, SLIP, Leader, answered, started
from .pages import url, words
from .playing import finish_game, finish_turn, solo_game, versus_game
from .trail.visiting import visit

pytestmark = pytest.mark.database


@pytest.fixture
def double(classroom, ada):
    return add_student(classroom, "Adaline", "Lind", roster_id="7001")


def rows_of_play():
    """Count the rows of every table of the game, except those that are worked out from others."""
    dropped = {label.rpartition(".")[0] for label in merging.DROPPED}
    models = apps.get_app_config("gameplay").get_models()
    return {one: one.objects.count() for one in models if one._meta.label not in dropped}


def test_every_column_that_names_an_account_is_handled_once():
    handled = [*merging.HANDED_OVER, *merging.JOINED, *merging.DROPPED]
    assert len(handled) == len(set(handled))
    assert set(merging.columns_that_name_an_account()) == set(handled)


def test_a_merge_that_would_lose_rows_changes_nothing(classroom, ada, double, monkeypatch):
    monkeypatch.setattr(merging, "HANDED_OVER", merging.HANDED_OVER - {"gameplay.Turn.student"})
    finish_turn(solo_game(double))
    with pytest.raises(NotImplementedError, match=r"gameplay\.Turn\.student"):
        merge_students(classroom, ada, double)
    assert (listed(classroom), double.seats.count()) == (["Ada Lind", "Adaline Lind"], 1)


def test_the_kept_account_has_the_games_visits_and_facts_of_both(classroom, ada, double, omar):
    finish_game(solo_game(ada, rounds=2))
    finish_game(versus_game(double, omar, limit=None, rounds=1))
    visit(ada, "times_4")
    visit(double, "times_3")
    facts = {*knowledge_of(ada).memories, *knowledge_of(double).memories}
    assert facts > set(knowledge_of(ada).memories)
    columns = merging.columns_that_name_an_account()
    of_play = [columns[label] for label in columns.keys() & merging.HANDED_OVER]

    def owned_by(*children):
        return [
            key.model.objects.filter(**{f"{key.name}__in": children}).count() for key in of_play
        ]

    rows, owned, card = rows_of_play(), owned_by(ada, double), ada.card.sealed
    merge_students(classroom, ada, double)
    assert (rows_of_play(), owned_by(ada)) == (rows, owned)
    assert set(knowledge_of(ada).memories) == facts
    assert User.objects.get(pk=ada.pk).card.sealed == card
    assert listed(classroom) == ["Ada Lind", "Omar Khan"]


def test_of_two_open_games_of_a_session_the_longer_goes_on(classroom, ada, double):
    assignment = Assignment.objects.create(classroom=classroom, title="Warm-up", rounds=3)
    shorter, longer = start_assignment(assignment, ada), start_assignment(assignment, double)
    for game in shorter, longer, longer:
        finish_turn(game)
    merge_students(classroom, ada, double)
    standing = standings([assignment], [ada.pk])[assignment.pk][ada.pk]
    assert (standing.under_way, standing.turns) == (longer.pk, 2)
    assert Turn.objects.filter(student=ada, status="scored", counted=True).count() == 3
    finish_turn(longer)
    assert standings([assignment], [ada.pk])[assignment.pk][ada.pk].finished


def test_a_child_is_left_at_only_one_table_of_a_session(classroom, ada, double, omar, mei):
    assignment = Assignment.objects.create(classroom=classroom, mode=Mode.VERSUS, rounds=3)
    busy = start_game(assigned_game(assignment), [double, omar])
    start_game(assigned_game(assignment), [ada, mei])
    finish_turn(busy)
    merge_students(classroom, ada, double)
    assert ada.seats.get(playing=True).game == busy


@pytest.mark.parametrize("is_over", [False, True])
def test_two_accounts_that_sat_at_one_table_keep_both_seats_turns(
    teacher, classroom, ada, double, omar, is_over
):
    game = versus_game(ada, double, omar, limit=None, rounds=3)
    finish_turn(game)
    finish_turn(game)
    if is_over:
        stop_games(Game.objects.filter(pk=game.pk))
    merge_students(classroom, ada, double)
    assert Turn.objects.filter(student=ada, status="scored", counted=True).count() == 2
    assert omar.seats.get().playing != is_over
    assert signed_in(ada).get(url("table", game), follow=True).status_code == 200
    assert signed_in(teacher).get(url("student_report", classroom, ada)).status_code == 200


def test_groups_sessions_supports_and_the_later_trail_move_are_kept(classroom, ada, double):
    reds, blues = (Group.objects.create(classroom=classroom, name=n) for n in ("Reds", "Blues"))
    reds.members.set([ada, double])
    blues.members.set([double])
    assignment = Assignment.objects.create(classroom=classroom, rounds=3, whole_class=False)
    assignment.chosen_students.set([double])
    TrailMove.objects.create(student=ada, stop="times_4", moved_at=timezone.now() - timedelta(1))
    TrailMove.objects.create(student=double, stop="times_3")
    User.objects.filter(pk=double.pk).update(reads_aloud=True, dice_pictures="dots")
    User.objects.filter(pk=ada.pk).update(dice_pictures="frames")
    merge_students(classroom, ada, double)
    ada.refresh_from_db()
    for members in reds.members, blues.members, assignment.chosen_students:
        assert list(members.all()) == [ada]
    assert (ada.trailmove.stop, ada.reads_aloud, ada.dice_pictures) == ("times_3", True, "frames")


@pytest.mark.parametrize("keeps_the_first", [True, False])
def test_both_lists_find_the_merged_child_who_has_been_here_since_the_first(
    classroom, ada, double, keeps_the_first
):
    since = ada.places.get().started_at
    merge_students(classroom, *((ada, double) if keeps_the_first else (double, ada)))
    place = classroom.places.get()
    assert (place.started_at, place.roster_id) == (since, "7001")
    for names in "Ada Lind", "Adaline Lind":
        assert import_students(classroom, students(names)).added == 0


@pytest.mark.parametrize("keeps_the_old", [True, False])
@pytest.mark.parametrize("ends", [archive, lambda old: remove_student(old, old.students().get())])
def test_work_from_an_earlier_class_shows_in_the_new_classs_report(
    teacher, classroom, ada, keeps_the_old, ends
):
    game = solo_game(ada, rounds=1, title="Last year")
    finish_game(game)
    ends(classroom)
    new_class = make_class(teacher, "5B")
    again = add_student(new_class, "Ada", "Lind")
    kept, other = (ada, again) if keeps_the_old else (again, ada)
    merge_students(new_class, kept, other)
    assert list(new_class.students()) == list(new_class.home_students.all()) == [kept]
    assert "Last year" in words(signed_in(teacher).get(url("student_report", new_class, kept)))


@pytest.mark.parametrize("keeps_the_old", [True, False])
def test_a_merge_from_last_years_list_leaves_the_child_at_home_in_this_years_class(
    teacher, classroom, ada, keeps_the_old
):
    finish_game(solo_game(ada, rounds=1, title="Last year"))
    archive(classroom)
    new_class = make_class(teacher, "5B")
    again = add_student(new_class, "Ada", "Lind")
    kept, other = (ada, again) if keeps_the_old else (again, ada)
    merge_students(classroom, kept, other)
    assert list(new_class.students()) == list(new_class.home_students.all()) == [kept]
    assert "Last year" in words(signed_in(teacher).get(url("student_report", new_class, kept)))


def test_a_teacher_compares_two_accounts_and_confirms(teacher, classroom, ada, double, omar):
    finish_turn(solo_game(double))
    their_device, desk = signed_in(ada), signed_in(teacher)
    page = url("student_merge", classroom, ada)
    assert re.search(r"Similar names.*Adaline.*Others.*Omar", desk.get(page).text, re.DOTALL)
    comparison = desk.get(page, {"other": double.pk})
    assert "Has not played yet" in words(comparison)
    assert re.search(rf'value="{double.pk}"\s+checked', comparison.text)
    form = {"other": double.pk, "keep": double.pk}
    assert "Nothing has been merged" in words(desk.post(page, form))
    done = desk.post(page, form | {"confirm": "on"}, follow=True)
    assert f"The card of {double.username} still works" in words(done)
    assert listed(classroom) == ["Adaline Lind", "Omar Khan"]
    assert not their_device.get("/").wsgi_request.user.is_authenticated


def test_only_two_accounts_that_the_teacher_looks_after_can_be_merged(
    teacher, classroom, outsider, ada
):
    theirs = make_class(outsider, "5C")
    stranger, guest = add_student(theirs, "Ada", "Lind"), add_student(theirs, "Ada")
    enrol(classroom, guest)
    desk = signed_in(teacher)
    for other in stranger, guest, ada, outsider:
        form = {"other": other.pk, "keep": ada.pk, "confirm": "on"}
        assert desk.post(url("student_merge", classroom, ada), form).status_code == 200
    form = {"other": ada.pk, "keep": ada.pk, "confirm": "on"}
    assert desk.post(url("student_merge", classroom, guest), form).status_code == 404
    assert User.objects.filter(role="student").count() == 3


def test_the_name_on_the_kept_card_stays_and_gains_a_family_name(classroom, ada):
    merge_students(classroom, add_student(classroom, "Addie"), ada)
    assert listed(classroom) == ["Addie Lind"]


def test_a_second_merge_of_the_same_two_is_refused(classroom, ada, double):
    merge_students(classroom, ada, double)
    with pytest.raises(Refusal, match="is gone"):
        merge_students(classroom, double, ada)


def test_both_accounts_answers_in_one_class_game_are_kept(teacher, classroom, ada, double):
    game = started(classroom)
    answered(game, ada, BEST)
    answered(game, double, SLIP)
    with pytest.raises(Refusal, match="once it ends"):
        merge_students(classroom, ada, double)
    leader = Leader(game, teacher)
    leader.press("next")
    leading.end(game)
    rows = rows_of_play()
    merge_students(classroom, ada, double)
    assert rows_of_play() == rows
    assert Turn.objects.filter(student=ada, counted=True).count() == 2
