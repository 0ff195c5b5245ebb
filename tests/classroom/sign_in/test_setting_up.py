"""How a school gets its first administrator, and who can become a teacher until it says."""

import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classroom.actions.administrators import administrators, make_administrator, set_up_link
from classroom.actions.teachers import invite_to_class, invite_to_site
from classroom.models import Invitation, School, User
from gameplay.actions.school import save_school
from gameplay.demo.people import demo_teacher
from tests.cast import make_admin, make_class, make_teacher, signed_in
from tests.installations.servers import new_device
from tests.interleaving import NoSuchMoment, interleave

from .children import who_is_on
from .test_teachers import ADDRESS, PASSWORD, output_of, sign_in, sign_up

MIGRATIONS = Path(apps.get_app_config("classroom").path, "migrations")
CLOSED = "Teachers here need an invitation."
LINK_HAS_GONE = "link that you opened was used, withdrawn or has run out"


@pytest.fixture
def on_a_network(settings):
    settings.NODICE_IS_FOR_THIS_MACHINE_ONLY = False


@pytest.fixture
def link(db, on_a_network):
    return set_up_link().get_absolute_url()


def test_a_lone_teacher_goes_from_the_link_straight_to_making_a_class(client, link):
    page = client.get(link, follow=True)
    assert "This link makes you the administrator" in page.text
    made = sign_up(client, next=re.findall(r'name="next" value="([^"]+)"', page.text)[-1])
    assert made.url == reverse("gameplay:class_create")
    assert list(administrators()) == [who_is_on(client)]


def test_the_link_works_once_and_is_then_never_made_again(client, link):
    late = Client()
    for browser in (client, late):
        browser.get(link)
    sign_up(client)
    assert CLOSED in sign_up(late, "late@school.example").text
    assert "no longer works" in late.get(link).text
    assert signed_in(make_teacher("other")).post(link).status_code == 404
    assert (administrators().count(), set_up_link()) == (1, None)


@pytest.mark.parametrize("anyone_may_sign_up", [False, True])
@pytest.mark.parametrize("kind", ["set-up", "class"])
def test_someone_whose_link_ends_while_their_form_is_open_is_told(
    client, settings, classroom, teacher, kind, anyone_may_sign_up
):
    settings.NODICE_SIGN_UP_IS_SET, settings.NODICE_SIGN_UP_IS_OPEN = True, anyone_may_sign_up
    link = set_up_link() if kind == "set-up" else invite_to_class(classroom, teacher, "")
    client.get(link.get_absolute_url())
    assert LINK_HAS_GONE not in client.get(reverse("account_signup")).text
    link.delete()
    assert client.get(reverse("account_signup")).text.count(LINK_HAS_GONE) == 1
    form = {"email": ADDRESS, "password1": PASSWORD}
    assert client.post(reverse("account_signup"), form, follow=True).text.count(LINK_HAS_GONE) == 1
    assert User.objects.filter(email=ADDRESS).exists() == anyone_may_sign_up


def test_nobody_hears_of_a_link_that_they_never_opened_or_used_themselves(client, settings, db):
    settings.NODICE_SENDS_MAIL, settings.NODICE_URL = True, "https://dice.school.example"
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    client.get(invite_to_site().get_absolute_url())
    for email in (ADDRESS, "next@school.example"):
        assert LINK_HAS_GONE not in client.get(reverse("account_signup")).text
        assert LINK_HAS_GONE not in client.get(sign_up(client, email).url).text
    assert User.objects.count() == 2


def test_a_teacher_with_an_account_signs_in_and_confirms(client, settings, db):
    sign_up(Client())  # While only this machine could reach the server.
    settings.NODICE_IS_FOR_THIS_MACHINE_ONLY = False
    link = set_up_link().get_absolute_url()
    assert f'href="/accounts/login/?next={link}"' in client.get(link, follow=True).text
    assert ADDRESS in sign_in(client, query_params={"next": link}, follow=True).text
    assert not administrators().exists()
    assert client.post(link).url == reverse("gameplay:class_create")
    assert administrators().get().email == ADDRESS


def test_a_student_or_the_demo_teacher_is_offered_another_account(link, ada):
    for user in (ada, demo_teacher()):
        browser = signed_in(user)
        assert "can’t be the administrator" in browser.post(link).text
        assert browser.post(reverse("account_logout"), {"next": link}).url == link
    with pytest.raises(CommandError, match="demo teacher"):
        call_command("make_admin", demo_teacher().email, "--yes")
    assert not administrators().exists()


def test_the_demo_leaves_alone_an_account_that_an_earlier_release_promoted(db):
    promoted = demo_teacher()
    User.objects.update(is_administrator=True)
    assert demo_teacher() != promoted


def test_an_ordinary_invitation_is_no_set_up_link(client, link, teacher):
    key = invite_to_site().key
    assert signed_in(teacher).post(reverse("classroom:set_up", args=[key])).status_code == 404
    client.get(reverse("classroom:invitation", args=[key]))
    sign_up(client)
    assert not who_is_on(client).is_administrator


def test_making_an_administrator_another_way_ends_the_link(client, link, teacher):
    make_administrator(teacher, by=None)
    assert client.get(link).status_code == 404


def test_a_link_that_ran_out_is_replaced_at_the_next_start(client, link):
    Invitation.objects.update(expires_at=timezone.now())
    assert client.get(set_up_link().get_absolute_url()).status_code == 302
    assert client.get(link).status_code == 404


@pytest.mark.parametrize("make_link", [set_up_link, invite_to_site])
def test_of_two_who_sign_up_at_once_with_one_link_one_is_told_they_need_an_invitation(
    make_link, transactional_db, on_a_network, settings
):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    settings.ACCOUNT_RATE_LIMITS = False
    for moment in count():
        User.objects.all().delete()
        link, one, other = make_link(), Client(), Client()
        for browser in (one, other):
            browser.get(link.get_absolute_url())
        try:
            pages = interleave(
                lambda one=one: sign_up(one),
                lambda other=other: sign_up(other, "other@school.example"),
                moment,
            )
        except NoSuchMoment:
            break
        assert User.objects.get().is_administrator == link.makes_administrator
        assert sorted(CLOSED in page.text for page in pages) == [False, True]
    assert moment > 2


def test_of_two_teachers_who_accept_one_invitation_at_once_one_is_told_it_was_used(
    transactional_db,
):
    owner, one, other = map(make_teacher, ["owner", "one", "other"])
    classroom = make_class(owner)
    browsers = signed_in(one), signed_in(other)
    for moment in count():
        classroom.teachers.remove(one, other)
        link = invite_to_class(classroom, owner, "").get_absolute_url()
        accept = [partial(browser.post, link, follow=True) for browser in browsers]
        try:
            pages = interleave(*accept, moment)
        except NoSuchMoment:
            break
        was_told = ["This invitation no longer works" in page.text for page in pages]
        assert sorted(was_told) == [False, True]
        assert was_told == [not classroom.teachers.contains(teacher) for teacher in (one, other)]
    assert moment > 2


def test_a_stranger_is_told_whom_to_ask(client, link):
    assert "Ask whoever runs this server" in sign_up(client).text
    save_school({"contact": "Ms <Berg>, room 4"}, make_admin())
    page = sign_up(client).text
    assert "Ask your school’s administrator" in page
    assert "Ms &lt;Berg&gt;, room 4" in page
    assert not User.objects.filter(email=ADDRESS).exists()


@pytest.mark.parametrize(
    "origin", [{"REMOTE_ADDR": "192.0.2.7"}, {"HTTP_X_FORWARDED_FOR": "192.0.2.7"}]
)
def test_another_server_or_a_proxy_in_front_does_not_open_sign_up(origin, db):
    assert CLOSED in sign_up(Client(**origin)).text


def test_the_settings_page_starts_at_invitations(link):
    page = signed_in(make_admin()).get(reverse("gameplay:school_settings")).text
    offered = re.findall(r'name="sign_up" value="(\w*)"[^>]*?( checked)?>', page)
    assert offered == [("open", ""), ("domains", ""), ("invitation", " checked")]


@pytest.mark.parametrize(
    ("choices", "is_open"), [([], False), (["invitation"], False), (["invitation", "open"], True)]
)
def test_an_upgraded_school_stays_open_only_if_it_chose_that(choices, is_open, db, on_a_network):
    head = make_admin()
    School.objects.create(sign_up="open")
    save_school({"name": "Hill", "sign_up": "open"}, head)
    for choice in choices:
        save_school({"sign_up": choice}, head)
    [upgrade] = [
        import_module(f"classroom.migrations.{file.stem}")
        for file in MIGRATIONS.glob("*_sign_up_never_chosen.py")
    ]
    upgrade.forget_the_old_default(apps, SimpleNamespace(connection=connection))
    assert (sign_up(Client()).status_code == 302) == is_open


def test_make_admin_asks_before_it_trusts_an_address_that_anyone_could_type(monkeypatch, classroom):
    squatter = classroom.teachers.get()
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda question: "")
    with pytest.raises(CommandError, match="Nothing was changed"):
        call_command("make_admin", squatter.email)
    assert not administrators().exists()
    monkeypatch.setattr("builtins.input", lambda question: "y")
    assert "Classes:   4B" in output_of("make_admin", squatter.email)
    assert administrators().get() == squatter


def test_make_admin_asks_nothing_about_a_confirmed_address(monkeypatch, teacher):
    EmailAddress.objects.create(user=teacher, email=teacher.email, verified=True)
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    assert "Nobody has confirmed" not in output_of("make_admin", teacher.email)
    assert administrators().get() == teacher


def test_a_script_promotes_no_unconfirmed_account_that_signed_itself_up(monkeypatch, db):
    monkeypatch.setattr("sys.stdin.isatty", lambda: False)
    sign_up(Client())
    with pytest.raises(CommandError, match="add --yes"):
        call_command("make_admin", ADDRESS)
    assert not administrators().exists()
    call_command("make_admin", ADDRESS, "--yes")
    assert administrators().get().email == ADDRESS


def test_a_script_promotes_those_whose_invitation_goes_back_to_the_server(monkeypatch, classroom):
    monkeypatch.setattr("sys.stdin.isatty", lambda: False)

    def sign_up_by(invitation, email):
        browser = Client()
        browser.get(invitation.get_absolute_url())
        sign_up(browser, email)
        return who_is_on(browser)

    first = sign_up_by(invite_to_site(), "first@school.example")
    senders = {"second@school.example": first, "head@school.example": classroom.teachers.get()}
    for email, sender in senders.items():
        sign_up_by(invite_to_class(classroom, sender, email), email)
    for email in (first.email, "second@school.example"):
        call_command("make_admin", email)
    with pytest.raises(CommandError, match="no record that this teacher was invited"):
        call_command("make_admin", "head@school.example")
    assert administrators().count() == 2


def accounts():
    return dict(User.objects.values_list("email", "is_administrator"))


def sign_up_at(server, device, email):
    """Send the form even where the page offers none. Return the page that it leads to."""
    device.get(f"{server.url}/accounts/login/")
    form = {"csrfmiddlewaretoken": device.cookies["csrftoken"], "password1": PASSWORD}
    return device.post(f"{server.url}/accounts/signup/", form | {"email": email}).text


def test_real_servers_print_one_link_and_let_nobody_else_in(site):
    with site.serve(NODICE_WORKERS="1") as alone, new_device() as device:
        assert "make your class" in sign_up_at(alone, device, "trying@school.example")
        first_link = alone.set_up_path
    with (
        site.serve("--lan", NODICE_WORKERS="2") as on_lan,
        site.serve(NODICE_URL="http://dice.school.example", NODICE_WORKERS="1") as by_name,
        new_device() as one,
        new_device() as other,
    ):
        servers, link = {one: on_lan, other: by_name}, on_lan.set_up_path
        assert link == first_link
        assert f"http://dice.school.example{link}" in by_name.output
        for device, server in servers.items():
            assert CLOSED in sign_up_at(server, device, "pupil@school.example")
            device.get(server.url + link)
        with ThreadPoolExecutor(2) as threads:
            pages = threads.map(sign_up_at, servers.values(), servers, [ADDRESS, "b@x.example"])
        assert sorted(CLOSED in page for page in pages) == [False, True]
    made = site.call(accounts)
    assert (made.pop("trying@school.example"), list(made.values())) == (False, [True])
    with site.serve("--lan", NODICE_WORKERS="1") as restarted:
        assert "/set-up/" not in restarted.output
