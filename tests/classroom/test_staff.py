"""An administrator's pages about teachers, sign-up and the log."""

import re

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.urls import reverse

from classroom.actions.teachers import invite_to_class
from classroom.models import Invitation, LogEntry, School, User
from tests.cast import make_admin, signed_in

PASSWORD = "plum kettle orbit 7"
TEACHERS, SETTINGS = "/school/teachers/", "/school/settings/"
USUAL = {"name": "Hill", "sign_up": "open", "time_zone": "UTC", "sign_in": "words", "rules": "box"}


@pytest.fixture
def head(db):
    return make_admin()


@pytest.fixture
def office(head):
    return signed_in(head)


def logged():
    return [str(entry) for entry in LogEntry.objects.order_by("pk")]


def link_on(page):
    return re.search(r'class="copy-link"[^>]*value="http://testserver([^"]+)"', page.text)[1]


def change(office, teacher, what):
    url = reverse("classroom:school_change_account", args=[teacher.pk])
    return office.post(url, {"change": what}, follow=True)


def sign_up(browser, email):
    return browser.post(reverse("account_signup"), {"email": email, "password1": PASSWORD})


def sign_in(email):
    browser = Client()
    browser.post(reverse("account_login"), {"login": email, "password": PASSWORD})
    return "_auth_user_id" in browser.session


def test_the_first_to_sign_up_is_no_administrator(client, db):
    sign_up(client, "first@school.example")
    assert not User.objects.get().is_administrator


def test_only_the_invited_sign_up_once_the_administrator_says_so(office, client, classroom):
    office.post(SETTINGS, USUAL | {"sign_up": "invitation"})
    assert "Sign-up is limited" in sign_up(client, "ines@school.example").text
    form = {"email": "ines@school.example", "classroom": classroom.pk}
    client.get(link_on(office.post(TEACHERS, form, follow=True)))
    sign_up(client, "ines@school.example")
    assert classroom.teachers.filter(email="ines@school.example").exists()
    assert {"Changed who may sign up.", "Invited a teacher to 4B."} <= set(logged())


def test_the_environment_wins_over_the_administrators_choice(office, client, settings):
    office.post(SETTINGS, USUAL | {"sign_up": "invitation"})
    settings.NODICE_SIGN_UP_IS_SET = settings.NODICE_SIGN_UP_IS_OPEN = True
    assert 'name="sign_up"' not in office.get(SETTINGS).text
    assert sign_up(client, "ines@school.example").status_code == 302


def test_a_school_address_must_be_confirmed(office, client, settings, mailoutbox):
    by_address = USUAL | {"sign_up": "domains", "sign_up_domains": "@School.example"}
    assert "can’t check whose an address is" in office.post(SETTINGS, by_address).text
    settings.NODICE_SENDS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"
    assert (
        "is not a domain" in office.post(SETTINGS, by_address | {"sign_up_domains": "a@b.c"}).text
    )
    office.post(SETTINGS, by_address)
    assert "Only school addresses" in sign_up(client, "ines@other.example").text
    sign_up(client, "ines@school.example")
    assert "_auth_user_id" not in client.session
    assert not sign_in("ines@school.example")
    client.post(re.search(r"http://\S+", mailoutbox[0].body)[0])
    assert sign_in("ines@school.example")


def test_a_new_class_starts_with_the_schools_defaults(office, teacher):
    office.post(SETTINGS, USUAL | {"time_zone": "Europe/Oslo", "rules": "school"})
    page = signed_in(teacher).get(reverse("gameplay:class_create"))
    form, rules = page.context["form"], page.context["game_form"]["rules"]
    assert (form["time_zone"].value(), form["sign_in"].value()) == ("Europe/Oslo", "words")
    assert (rules.value(), School.current().name) == ("school", "Hill")
    assert "data-browser-zone" not in page.text


def test_an_invitation_to_no_class_is_mailed_without_naming_one(office, settings, mailoutbox):
    settings.NODICE_SENDS_MAIL = True
    office.post(TEACHERS, {"email": "ines@school.example"})
    assert mailoutbox[0].body.startswith("Head invites you to teach with No Dice!")


def test_someone_with_an_account_is_not_invited(office, teacher):
    assert "has an account" in office.post(TEACHERS, {"email": teacher.email}).text
    assert not Invitation.objects.exists()


def test_a_reset_link_needs_no_mail_is_shown_once_and_works_once(office, teacher, client):
    page = office.post(reverse("classroom:school_reset_link", args=[teacher.pk]), follow=True)
    link = link_on(page)
    assert link not in office.get(page.request["PATH_INFO"]).text
    client.post(client.get(link).url, {"password1": PASSWORD, "password2": PASSWORD})
    assert sign_in(teacher.email)
    assert "no longer works" in Client().get(link, follow=True).text
    assert logged() == ["Made a link to reset the password of Owner."]


def reset_link_for(teacher, desk):
    return link_on(
        desk.post(reverse("classroom:school_reset_link", args=[teacher.pk]), follow=True)
    )


def works(link):
    return 'name="password1"' in Client().get(link, follow=True).text


def test_switching_a_teacher_on_again_revives_no_old_reset_link(office, teacher, colleague):
    old, colleagues = reset_link_for(teacher, office), reset_link_for(colleague, office)
    change(office, teacher, "switch_off")
    assert not works(old)
    change(office, teacher, "switch_on")
    assert not works(old)
    assert works(colleagues)
    assert works(reset_link_for(teacher, office))


def test_a_switched_off_administrator_keeps_no_link_to_another_account(office, head):
    deputy = make_admin("deputy")
    kept = reset_link_for(head, signed_in(deputy))
    assert works(kept)
    change(office, deputy, "switch_off")
    assert not works(kept)


def test_a_reset_link_ends_when_the_teachers_addresses_change(office, teacher):
    second = EmailAddress.objects.create(user=teacher, email="home@elsewhere.example")
    link = reset_link_for(teacher, office)
    assert works(link)
    second.delete()
    assert not works(link)


def test_switching_a_teacher_on_again_revives_no_old_sign_in(office, teacher, colleague):
    left_open, other_desk = signed_in(teacher), signed_in(colleague)
    change(office, teacher, "switch_off")
    change(office, teacher, "switch_on")
    assert left_open.get(reverse("classroom:account")).status_code == 302
    assert other_desk.get(reverse("classroom:account")).status_code == 200


def test_a_teacher_who_is_switched_off_is_out_until_switched_on(office, teacher, classroom, ada):
    teacher.set_password(PASSWORD)
    teacher.save()
    desk = signed_in(teacher)
    invite_to_class(classroom, teacher, "friend@school.example")
    change(office, teacher, "make_admin")
    change(office, teacher, "switch_off")
    assert desk.get(reverse("gameplay:class_home", args=[classroom.pk])).status_code == 302
    assert not sign_in(teacher.email)
    assert not Invitation.objects.exists()
    assert "Switch it on first" in change(office, teacher, "make_admin").text
    assert signed_in(ada).get("/").status_code == 200
    change(office, teacher, "switch_on")
    assert sign_in(teacher.email)
    assert not User.objects.get(pk=teacher.pk).is_administrator


def test_classes_are_handed_over_and_given(office, teacher, classroom, outsider):
    page = reverse("classroom:school_teacher", args=[teacher.pk])
    form = {"classes": classroom.pk, "heir": outsider.pk}
    office.post(page, form)
    assert list(classroom.teachers.all()) == [outsider]
    assert "Something needs mending" in office.post(page, form).text
    office.post(page, {"give": "", "classroom": classroom.pk})
    assert set(classroom.teachers.all()) == {teacher, outsider}
    assert logged() == ["Gave 4B to Outsider.", "Took 4B from Owner.", "Gave 4B to Owner."]


def test_the_last_administrator_cannot_leave_by_any_door(office, head, classroom):
    classroom.teachers.set([head])
    assert "needs an administrator" in change(office, head, "remove_admin").text
    assert "your own account" in change(office, head, "switch_off").text
    erasing = office.post(reverse("gameplay:account_erase"), {"confirm": head.email})
    assert "needs an administrator" in erasing.text
    assert classroom.teachers.get().is_administrator


def test_what_is_done_in_anothers_class_is_logged_without_the_childs_name(
    office, classroom, teacher, ada
):
    office.get(reverse("gameplay:class_home", args=[classroom.pk]))
    office.get(reverse("classroom:cards", args=[classroom.pk]))
    refused = reverse("classroom:remove_teacher", args=[classroom.pk, teacher.pk])
    office.post(refused)
    office.post(reverse("gameplay:student_erase", args=[classroom.pk, ada.pk]), {"confirm": "on"})
    office.post(reverse("gameplay:pause", args=[classroom.pk]))
    signed_in(teacher).post(reverse("classroom:archive", args=[classroom.pk]))
    assert logged() == [
        "Opened the cards of 4B.",
        "Erased a student of 4B.",
        "Made a change in 4B.",
    ]


def test_an_administrators_own_teaching_is_not_logged(office, head, classroom):
    classroom.teachers.add(head)
    office.get(reverse("classroom:cards", args=[classroom.pk]))
    office.post(reverse("gameplay:pause", args=[classroom.pk]))
    assert logged() == []


def test_an_erased_teachers_name_leaves_the_log(office, teacher):
    change(office, teacher, "switch_off")
    teacher.delete()
    assert logged() == ["Switched off the account of an erased account."]


def test_teachers_and_parents_are_told_what_an_administrator_can_see(office, teacher, client):
    office.post(SETTINGS, USUAL | {"contact": "Ms Berg, in the office"})
    account = signed_in(teacher).get(reverse("classroom:account")).text
    privacy = client.get(reverse("gameplay:privacy")).text
    assert "The administrator is <bdi>Head</bdi>" in account
    assert all("can see and do all that a teacher can" in page for page in (account, privacy))
    assert "Ms Berg, in the office" in privacy
    assert "stays in them for 14 more days" in privacy
