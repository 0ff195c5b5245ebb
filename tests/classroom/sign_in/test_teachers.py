import io
import re
import smtplib
from unittest import mock

import pytest
from allauth.account.models import EmailAddress
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classroom.actions import teachers
from classroom.actions.classes import create_class
from classroom.forms.classes import ClassroomForm
from classroom.models import Invitation, User
from tests.cast import make_teacher, signed_in
from tests.gameplay.pages import whole_words

from .children import who_is_on

ADDRESS, PASSWORD = "new@school.example", "seven green dice"


@pytest.fixture
def with_mail(settings):
    settings.NODICE_SENDS_MAIL = True
    settings.NODICE_URL = "https://dice.school.example"


@pytest.fixture
def by_invitation(settings, db):
    settings.NODICE_SIGN_UP_IS_SET, settings.NODICE_SIGN_UP_IS_OPEN = True, False


def sign_up(client, email=ADDRESS, password=PASSWORD, **fields):
    return client.post(reverse("account_signup"), {"email": email, "password1": password, **fields})


def sign_in(client, password=PASSWORD, email=ADDRESS, **options):
    fields = {"login": email, "password": password}
    return client.post(reverse("account_login"), fields, **options)


def link_in(message):
    return re.search(r"https://dice\.school\.example(/\S+)", message.body)[1]


def output_of(*command):
    call_command(*command, stdout=(printed := io.StringIO()))
    return printed.getvalue()


def invite(teacher, classroom, email=ADDRESS):
    url = reverse("classroom:invite", args=[classroom.pk])
    return signed_in(teacher).post(url, {"email": email}, follow=True)


def test_a_teacher_signs_up_and_in_with_no_mail_server(client, db, mailoutbox):
    assert sign_up(client, display_name="Ms Reed", role="student").url == "/"
    teacher = who_is_on(client)
    assert (str(teacher), teacher.role, mailoutbox) == ("Ms Reed", "teacher", [])
    assert teacher.password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
    assert sign_in(Client(), email=ADDRESS.upper()).url == "/"


@pytest.mark.parametrize("password", ["too short", "1234567890", "x" * 201])
def test_a_weak_or_endless_password_is_refused(client, db, password):
    assert "errorlist" in sign_up(client, password=password).text
    assert not User.objects.exists()


def test_guessing_a_password_stops_after_five_tries_from_anywhere(db):
    sign_up(Client())
    sign_up(Client(), "other@school.example")
    for number in range(5):
        origin = {"REMOTE_ADDR": f"192.0.2.{number}", "HTTP_HOST": f"localhost:{number}"}
        sign_in(Client(), "a wrong guess", **origin)
    assert "Too many failed" in sign_in(Client()).text
    assert sign_in(Client(), email="other@school.example").status_code == 302


def test_without_mail_the_page_names_the_command_that_resets_a_password(client, db):
    sign_up(client)
    assert "reset_teacher_password" in Client().get(reverse("account_reset_password")).text
    password = re.search(r": (\S+)", output_of("reset_teacher_password", ADDRESS.upper()))[1]
    assert who_is_on(client) is None
    assert sign_in(client, password).status_code == 302
    with pytest.raises(CommandError, match="No teacher"):
        call_command("reset_teacher_password", "nobody@school.example")


def test_with_mail_a_link_resets_a_password(client, db, with_mail, mailoutbox):
    sign_up(Client())
    assert "reset_teacher_password" not in client.get(reverse("account_reset_password")).text
    client.post(reverse("account_reset_password"), {"email": ADDRESS})
    form = client.get(link_in(mailoutbox[-1])).url
    client.post(form, {"password1": "eight blue dice", "password2": "eight blue dice"})
    assert sign_in(client, "eight blue dice").status_code == 302


def test_a_mail_server_that_is_down_breaks_no_page(client, with_mail, teacher, classroom):
    with mock.patch("django.core.mail.EmailMessage.send", side_effect=smtplib.SMTPException):
        reset = client.post(
            reverse("account_reset_password"), {"email": teacher.email}, follow=True
        )
        assert "could not be sent" in reset.text
        assert "Copy the link" in invite(teacher, classroom).text


def test_sign_up_by_invitation_takes_one_teacher_for_each_link(client, by_invitation):
    assert "need an invitation" in sign_up(client).text
    link, second = output_of("invite_teacher").split()[0], Client()
    client.get(link)
    second.get(link)
    sign_up(client)
    sign_up(second, "second@school.example")
    assert [user.email for user in User.objects.all()] == [ADDRESS]


def test_sign_up_by_domain_needs_the_address_to_be_verified(
    client, settings, by_invitation, with_mail, mailoutbox
):
    settings.NODICE_SIGN_UP_DOMAINS = ["school.example"]
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    for stranger in ("a@notschool.example", "a@school.example.org", '"@school.example"@x.example'):
        assert "errorlist" in sign_up(client, stranger).text
    sign_up(client)
    sign_in(client)
    assert who_is_on(client) is None
    client.post(link_in(mailoutbox[0]))
    sign_in(client)
    assert who_is_on(client).email == ADDRESS


def test_without_mail_a_typed_address_proves_no_domain(client, settings, by_invitation):
    settings.NODICE_SIGN_UP_DOMAINS = ["school.example"]
    page = sign_up(client).text
    assert "Teachers here need an invitation." in page
    assert "verified address" not in page  # Nothing here could verify one.
    assert not User.objects.exists()


def test_without_mail_a_mistyped_address_can_be_put_right(client, db):
    sign_up(client, "nwe@school.example")
    for action in ("action_add", "action_primary"):
        page = client.post(reverse("account_email"), {action: "", "email": ADDRESS}, follow=True)
        assert "sent" not in page.text.partition("<main")[2].partition("<h1")[0]
    assert EmailAddress.objects.get(primary=True).email == ADDRESS


def test_an_invited_newcomer_signs_up_into_the_class(
    client, by_invitation, with_mail, mailoutbox, teacher, classroom
):
    invite(teacher, classroom)
    assert "4B" in whole_words(client.get(link_in(mailoutbox[0])))
    sign_up(client)
    assert set(classroom.teachers.all()) == {teacher, who_is_on(client)}


def test_a_colleague_must_accept_and_the_link_then_dies(teacher, outsider, classroom, ada):
    page = invite(teacher, classroom)
    link = Invitation.objects.get().get_absolute_url()
    assert link in page.text
    assert signed_in(ada).post(link).status_code == 404
    signed_in(teacher).post(link)
    signed_in(outsider).get(link)
    assert classroom.teachers.count() == 1
    signed_in(outsider).post(link)
    assert signed_in(make_teacher("third")).post(link).status_code == 404
    assert set(classroom.teachers.all()) == {teacher, outsider}


def test_an_expired_or_withdrawn_invitation_opens_nothing(teacher, outsider, classroom):
    withdrawn, old = (teachers.invite_to_class(classroom, teacher, f"{n}@x.example") for n in "ab")
    Invitation.objects.filter(pk=old.pk).update(expires_at=timezone.now())
    url = reverse("classroom:withdraw_invitation", args=[classroom.pk, withdrawn.pk])
    signed_in(teacher).post(url)
    for invitation in (old, withdrawn):
        assert signed_in(outsider).post(invitation.get_absolute_url()).status_code == 404


def test_invitations_need_an_address_and_have_a_daily_limit(monkeypatch, teacher, classroom):
    monkeypatch.setattr(teachers, "INVITATIONS_A_DAY", 1)
    assert "not an email address" in invite(teacher, classroom, "a@x.example\nBcc: b").text
    invite(teacher, classroom)
    assert "invitations a day" in invite(teacher, classroom, "b@x.example").text
    assert Invitation.objects.count() == 1


def test_a_removed_teacher_has_no_way_back_and_the_last_must_stay(teacher, colleague, classroom):
    spare = teachers.invite_to_class(classroom, teacher, ADDRESS)
    for leaver in (colleague, teacher):
        signed_in(teacher).post(reverse("classroom:remove_teacher", args=[classroom.pk, leaver.pk]))
    signed_in(colleague).post(spare.get_absolute_url())
    assert list(classroom.teachers.all()) == [teacher]


def test_an_archived_class_comes_back_with_joining_closed(client, teacher, classroom):
    desk, link = signed_in(teacher), f"/go/{classroom.code}/"
    desk.post(reverse("classroom:set_joining", args=[classroom.pk]), {"joining": "open"})
    desk.post(reverse("classroom:archive", args=[classroom.pk]))
    assert client.get(link).status_code == 404
    desk.post(reverse("classroom:unarchive", args=[classroom.pk]))
    assert not client.get(link).context["classroom"].joining_open


def test_a_class_is_made_from_its_form_with_a_real_time_zone(teacher):
    fields = {"name": "5A", "sign_in": "words"}
    assert ClassroomForm({**fields, "time_zone": "../etc"}).has_error("time_zone")
    form = ClassroomForm({**fields, "time_zone": "Asia/Calcutta"})
    assert form.is_valid()
    made = create_class(teacher, form.instance)
    assert (teacher.classes_taught.get(), made.zone.key) == (made, "Asia/Calcutta")


def test_a_teachers_sign_in_leads_back_to_this_site_only(db):
    sign_up(Client())
    for asked, given in [("/account/", "/account/"), ("https://evil.example/", "/")]:
        assert sign_in(Client(), query_params={"next": asked}).url == given


def test_a_teacher_renames_themselves(teacher):
    page = signed_in(teacher).post(
        reverse("classroom:account"), {"display_name": "Mr <Oak>"}, follow=True
    )
    assert "<bdi>Mr &lt;Oak&gt;</bdi>" in page.text


@pytest.mark.parametrize("junk", ["\0@x.example", f"{'a' * 60}@{'.'.join(['b' * 60] * 4)}.example"])
def test_an_impossible_address_is_refused_on_every_form(client, teacher, junk):
    for device, route in [
        (client, "account_signup"),
        (client, "account_login"),
        (client, "account_reset_password"),
        (signed_in(teacher), "account_email"),
    ]:
        fields = dict.fromkeys(["email", "login"], junk) | {"action_add": ""}
        fields |= dict.fromkeys(["password", "password1"], PASSWORD)
        assert device.post(reverse(route), fields).status_code == 200, route
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    "path",
    [
        "password/reset/key/zzzzzzzzzzzzzzzzzzzzzzzzz-x/",
        "password/reset/key/1-x/",
        "confirm-email/x:y:z/",
        "login/code/confirm/",
        "reauthenticate/code/",
        "reauthenticate/code/confirm/",
        "3rdparty/signup/",
        "login/?next=http://[",
        "logout/?next=http://[",
    ],
)
def test_a_broken_account_link_is_no_crash(client, teacher, path):
    for device in (client, signed_in(teacher)):
        assert device.get(f"/accounts/{path}").status_code < 500
        assert device.post(f"/accounts/{path}").status_code < 500
