"""Leavers are erased only if the school chooses, and only after notice."""

import pytest
from django.urls import reverse

from classroom.actions.classes import archive, unarchive
from classroom.actions.joining import join_as
from classroom.actions.leavers import give_notice
from classroom.actions.students import enrol, share_student
from classroom.models import LogEntry, Place, User
from gameplay.actions import erasing_leavers
from gameplay.actions.erasing_leavers import erase_leavers
from gameplay.models import Game
from nodice_site.serving.tidying import CHORES
from tests.cast import make_admin, make_class, signed_in
from tests.gameplay import playing

from .moving_up import fate, start


@pytest.fixture
def head(clock, classroom, ada):
    """Ada has just left."""
    playing.solo_game(ada, classroom=classroom)
    head = make_admin()
    start(head, fate(classroom, "leaves"))
    return head


def choose(head, months):
    signed_in(head).post(reverse("classroom:school_leavers"), {"months": months})


def is_kept_after(clock, days, student):
    clock.wait(days=days)
    for chore in CHORES:
        if chore in (give_notice, erase_leavers):
            chore()
    return User.objects.filter(pk=student.pk).exists()


def test_by_default_nothing_is_erased(head, clock, ada):
    assert is_kept_after(clock, 4000, ada)
    assert is_kept_after(clock, 40, ada)


def test_they_are_erased_after_the_period_with_notice_first(
    head, teacher, outsider, clock, ada, settings, mailoutbox
):
    settings.NODICE_SENDS_MAIL = True
    choose(head, 3)
    assert is_kept_after(clock, 61, ada)
    assert not mailoutbox
    assert is_kept_after(clock, 2, ada)
    told = [who for who in (head, teacher, outsider) if "be erased" in signed_in(who).get("/").text]
    assert told == [head, teacher]
    assert is_kept_after(clock, 29, ada)
    assert sorted(mail.to[0] for mail in mailoutbox) == [head.email, teacher.email]
    assert "4B (1), from" in mailoutbox[0].body
    assert not is_kept_after(clock, 2, ada)
    assert not Game.objects.exists()


def test_a_period_that_is_long_past_still_gets_the_whole_notice(head, clock, ada):
    clock.wait(days=1000)
    choose(head, 3)
    assert is_kept_after(clock, 0, ada)
    assert is_kept_after(clock, 29, ada)
    assert not is_kept_after(clock, 2, ada)


@pytest.mark.parametrize("rescue", ["never", "longer", "keep", "enrol", "unarchive"])
def test_notice_can_be_undone(head, teacher, classroom, clock, ada, rescue):
    choose(head, 3)
    assert is_kept_after(clock, 70, ada)
    keep = reverse("classroom:keep_leavers", args=[classroom.pk])
    {
        "never": lambda: choose(head, ""),
        "longer": lambda: choose(head, 12),
        "keep": lambda: signed_in(head).post(keep),
        "enrol": lambda: enrol(make_class(teacher, "5B"), ada),
        "unarchive": lambda: unarchive(classroom),
    }[rescue]()
    clock.wait(days=40)
    erase_leavers()
    assert is_kept_after(clock, 0, ada)
    assert not Place.objects.exclude(erase_at=None).exists()


def test_a_leaver_who_is_removed_by_hand_is_kept_as_the_page_says(
    head, teacher, classroom, clock, ada
):
    choose(head, 3)
    assert is_kept_after(clock, 70, ada)
    remove = reverse("classroom:remove_student", args=[classroom.pk, ada.pk])
    assert "kept until you erase them" in signed_in(teacher).post(remove, follow=True).text
    assert is_kept_after(clock, 40, ada)
    assert is_kept_after(clock, 40, ada)


def test_asking_to_join_a_class_does_not_keep_a_leaver(head, teacher, clock, ada):
    join_as(make_class(teacher, "5B", joining_open=True), ada)
    choose(head, 3)
    assert is_kept_after(clock, 70, ada)
    assert not is_kept_after(clock, 31, ada)


def test_keeping_them_can_be_undone_and_they_get_the_whole_notice(head, classroom, clock, ada):
    choose(head, 3)
    keep = reverse("classroom:keep_leavers", args=[classroom.pk])
    assert is_kept_after(clock, 70, ada)
    assert "Stop keeping them" in signed_in(head).post(keep, follow=True).text
    assert is_kept_after(clock, 400, ada)
    signed_in(head).post(keep, {"stop": ""})
    assert is_kept_after(clock, 0, ada)
    assert is_kept_after(clock, 29, ada)
    assert not is_kept_after(clock, 2, ada)


def test_only_a_childs_own_class_makes_them_a_leaver(teacher, classroom, ada, outsider):
    club = outsider.classes_taught.get()
    share_student(classroom, ada, club)
    archive(classroom)
    start(outsider, fate(club, "leaves"))
    assert not Place.objects.leavers().exists()


def test_two_servers_erase_each_child_once(clock, classroom, ada, omar, monkeypatch):
    head = make_admin()
    start(head, fate(classroom, "leaves"))
    choose(head, 3)
    assert is_kept_after(clock, 70, ada)
    erase_student, erased = erasing_leavers.erase_student, []

    def erase_while_another_server_tidies(student):
        erased.append(student.pk)
        erase_leavers()
        erase_student(student)

    monkeypatch.setattr(erasing_leavers, "erase_student", erase_while_another_server_tidies)
    assert not is_kept_after(clock, 31, ada)
    assert erased == [ada.pk, omar.pk]
    assert [entry.details["count"] for entry in LogEntry.objects.filter(by_server=True)] == [
        2,
        1,
        1,
    ]
