"""Each class moves up, is split or merged, or leaves."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.actions.joining import join_as
from classroom.actions.students import add_student, move_student, share_student
from classroom.history import earlier_classes
from classroom.models import Classroom, LogEntry, Place, User
from classroom.new_year import next_name
from gameplay.actions import new_year
from gameplay.actions.games import start_assignment
from gameplay.models import ClassSettings, Game
from gameplay.reports.grid import grid_of
from gameplay.reports.scope import Scope
from plumbing.refusals import Refusal
from tests.cast import make_admin, make_class, make_teacher, signed_in
from tests.gameplay import playing
from tests.gameplay.lesson.assigning import assigned, planned

from .moving_up import confirmed, fate, page_of, preview, start


def school_list():
    current = Classroom.objects.filter(archived_at=None)
    return {each.name: [str(child) for child in each.students()] for each in current}


@pytest.mark.parametrize(
    ("name", "next_year"),
    [
        ("4B", "5B"),
        ("4B room 12", "5B room 12"),
        ("Year 3/4", "Year 4/5"),
        ("9x 2026/27", "10x 2027/28"),
        ("Oak 2026", ""),
        ("Room 12", ""),
        ("Aula 7, 3º B", "Aula 7, 4º B"),
    ],
)
def test_next_years_name_is_guessed_from_its_numbers(name, next_year):
    assert next_name(name) == next_year


def test_a_rooms_number_is_not_taken_for_the_top_year(teacher):
    head = make_admin()
    for name in ("Year 5", "Year 6", "Room 12"):
        add_student(make_class(teacher, name), "Pia")
    rows = signed_in(head).get(page_of(head)).context["form"].rows
    fates = {row.classroom.name: row.initial["fate"] for row in rows}
    assert fates == {"Year 5": "moves", "Year 6": "leaves", "Room 12": "stays"}


def test_a_class_moves_up_with_its_settings_and_its_cards_still_work(teacher, classroom, ada):
    Classroom.objects.update(time_zone="Europe/Oslo")
    ClassSettings.objects.create(classroom=classroom, rules="school")
    pictures = " ".join(ada.card.secrets.pictures)
    form = fate(classroom, "moves", "5B")
    assert "1 child from <bdi>4B</bdi>" in preview(teacher, form).text
    assert school_list() == {"4B": ["Ada"]}
    start(teacher, form)
    assert school_list() == {"5B": ["Ada"]}
    new = teacher.classes_taught.get(name="5B")
    assert (new.time_zone, new.game_settings.rules) == ("Europe/Oslo", "school")
    assert User.objects.get(pk=ada.pk).home_class == new
    assert earlier_classes(ada, new) == ([classroom], None)
    old_card = reverse("classroom:tapped_name", args=[classroom.code, ada.pk])
    assert Client().post(old_card, {"secret": pictures}, follow=True).context["user"] == ada


def test_a_school_is_split_merged_and_loses_its_top_year_in_one_step(teacher, classroom, ada, omar):
    head, newcomer = make_admin(), make_teacher("newcomer")
    other, top = make_class(teacher, "4C"), make_class(teacher, "5A")
    add_student(other, "Ada", "Moss")
    leaver, emigrant = add_student(top, "Zoe"), add_student(classroom, "Ivo")
    rows = signed_in(head).get(page_of(head)).context["form"].rows
    assert [row.initial["fate"] for row in rows] == ["moves", "moves", "leaves"]
    who = {f"child{ada.pk}": "name1", f"child{omar.pk}": "name2", f"child{emigrant.pk}": "leaves"}
    form = fate(classroom, "splits", "5A", "5B", **who)
    form |= fate(other, "moves", "5a") | fate(top, "leaves")
    teacher_of_5b = preview(head, form).context["form"].arrivals[1].teacher.name
    start(head, form | {teacher_of_5b: newcomer.pk})
    assert school_list() == {"5A": ["Ada L.", "Ada M."], "5B": ["Omar"]}
    assert [each.name for each in newcomer.classes_taught.all()] == ["5B"]
    assert {each.student for each in Place.objects.leavers()} == {leaver, emigrant}
    assert "moved up: 3. Children who left: 2." in str(LogEntry.objects.get())
    rows = signed_in(head).get(page_of(head)).context["form"].rows
    assert [row.initial["fate"] for row in rows] == ["stays", "stays"]


def test_a_class_can_join_one_that_stays_and_names_stay_apart_in_a_club(teacher, classroom, ada):
    staying, club = make_class(teacher, "Oak"), make_class(teacher, "Club")
    share_student(classroom, ada, club)
    add_student(club, "Ada", "Lund")
    add_student(staying, "Ada", "Moss")
    start(teacher, fate(classroom, "moves", "oak"))
    assert school_list() == {"Oak": ["Ada Li.", "Ada M."], "Club": ["Ada Li.", "Ada Lu."]}


def test_a_child_who_comes_from_two_classes_or_asked_to_join_has_one_place(teacher, classroom, ada):
    club, staying = make_class(teacher, "Club"), make_class(teacher, "Oak", joining_open=True)
    share_student(classroom, ada, club)
    join_as(staying, ada)
    start(teacher, fate(classroom, "moves", "Oak") | fate(club, "moves", "Oak"))
    assert ada.places.not_left().get() == staying.places.current().get()


def test_a_card_outlasts_two_new_years_and_a_change_of_sign_in(teacher, classroom, ada):
    start(teacher, fate(classroom, "moves", "5B"))
    Classroom.objects.filter(name="5B").update(sign_in="words")
    start(teacher, fate(Classroom.objects.get(name="5B"), "moves", "6B"))
    card = User.objects.get(pk=ada.pk).card
    assert (card.made_for, card.uses_pictures) == (classroom, True)


def test_every_choice_of_a_class_is_either_carried_over_or_left_on_purpose():
    def fields(model):
        return {field.name for field in model._meta.concrete_fields}

    its_own = {"id", "name", "code", "joining_open", "created_at", "archived_at", "news_stamp"}
    its_own.add("code_was_stopped")
    for_now = {"classroom", "paused_until", "times_tables", "times_tables_until"}
    for_now |= {"last_class_game_on", "check_put_off_until"}
    assert fields(Classroom) - its_own == set(new_year.CLASS_CHOICES)
    assert fields(ClassSettings) - for_now == {"year", *new_year.GAME_CHOICES}


@pytest.mark.parametrize(
    ("years", "next_year"),
    [
        (("year_4", "year_4"), "year_5"),
        (("grade_2", "grade_3"), "mixed"),
        (("mixed", "mixed"), "mixed"),
        (("year_4", ""), ""),
    ],
)
def test_the_new_year_moves_a_classs_year_on(teacher, classroom, ada, years, next_year):
    other = make_class(teacher, "4C")
    add_student(other, "Omar")
    for each, year in zip((classroom, other), years, strict=True):
        ClassSettings.objects.create(classroom=each, year=year)
    start(teacher, fate(classroom, "moves", "5B") | fate(other, "moves", "5B"))
    assert ClassSettings.objects.get(classroom__name="5B").year == next_year


def test_sending_it_twice_moves_everyone_once(teacher, classroom, ada):
    form = confirmed(teacher, fate(classroom, "moves", "5B"))
    signed_in(teacher).post(page_of(teacher), form)
    assert "ended already" in signed_in(teacher).post(page_of(teacher), form, follow=True).text
    assert (school_list(), Place.objects.moves().count()) == ({"5B": ["Ada"]}, 1)


def test_only_the_plan_that_was_shown_is_carried_out(teacher, classroom, ada):
    form = confirmed(teacher, fate(classroom, "moves", "5B"))
    year = preview(teacher, fate(classroom, "moves", "5B")).context["form"].year
    add_student(classroom, "Omar")
    assert "not the plan that you last saw" in preview(teacher, form).text
    with pytest.raises(Refusal):
        new_year.start_new_year(year, teacher)
    assert school_list() == {"4B": ["Ada", "Omar"]}


def test_a_failure_at_the_last_step_leaves_everything_as_it_was(
    teacher, classroom, ada, monkeypatch
):
    game = start_assignment(assigned(classroom), ada)
    monkeypatch.setattr(new_year.people, "end_classes", lambda year, now: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        start(teacher, fate(classroom, "moves", "5B"))
    assert school_list() == {"4B": ["Ada"]}
    assert User.objects.get(pk=ada.pk).home_class == classroom
    assert Game.objects.get(pk=game.pk).status == Game.Status.PLAYING


def test_a_teacher_cannot_move_anothers_class(teacher, classroom, ada, outsider):
    assert "nothing to do" in preview(outsider, fate(classroom, "leaves")).text
    assert signed_in(outsider).get(page_of(outsider), {"class": classroom.pk}).status_code == 404
    assert "class is called" in preview(teacher, fate(classroom, "moves", "")).text


def test_more_children_cost_no_more_queries(teacher):
    def queries_for(children):
        classroom = make_class(teacher, f"Of {children}")
        for number in range(children):
            add_student(classroom, f"Child{number}")
        year = preview(teacher, fate(classroom, "moves", f"Up {children}")).context["form"].year
        by = User.objects.get(pk=teacher.pk)
        with CaptureQueriesContext(connection) as queries:
            new_year.start_new_year(year, by)
        return len(queries)

    assert queries_for(1) == queries_for(12)


def test_last_years_reports_still_name_the_children(teacher, classroom, ada, omar):
    namesake = add_student(classroom, "Ada", "Moss", roster_id="77")
    move_student(classroom, omar, make_class(teacher, "4C"))
    assignment = assigned(classroom, rounds=1)
    planned(classroom, starts_in_days=2)
    game = start_assignment(assignment, namesake)
    playing.roll(game, "4 − 6 3 ÷")
    playing.finish_turn(game)
    start(teacher, fate(classroom, "splits", "5A", "5B"))
    assert school_list() == {"4C": ["Omar"], "5A": ["Ada"], "5B": ["Ada"]}

    def read(route, *more):
        return signed_in(teacher).get(reverse(f"gameplay:{route}", args=[classroom.pk, *more]))

    assert [str(row.student) for row in read("class_home").context["report"].rows] == [
        "Ada L.",
        "Ada M.",
    ]
    grid = grid_of(Scope(Classroom.objects.get(pk=classroom.pk)))
    turns = [(str(row.student), row.figures.finished_turns) for row in grid.rows]
    assert (turns, grid.departed) == ([("Ada L.", 0), ("Ada M.", 1)], None)
    assert read("assignment_report", assignment.pk).context["grid"].finished.of == 2
    assert "1 of 2 finished" in read("assignments").text
    assert len(read("who_did_what").context["grid"].columns) == 1
    for kind in ("summary", "attempts"):
        assert "Ada M.,Ada,Moss,77" in read("class_export", kind, "csv").getvalue().decode()
    # What they know today comes from this year's play too, which is for this year's teachers.
    assert "Ada" not in read("class_export", "facts", "csv").getvalue().decode()
    assert read("student_game", namesake.pk, game.pk).status_code == 200
