"""A restore brings back a school's work, but not the ways in that were withdrawn since."""

import shutil
from datetime import timedelta
from io import StringIO

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.core.management import call_command
from django.test import Client
from django.test.utils import setup_test_environment
from django.utils import timezone

from classroom.actions import classes, leavers, staff, students, teachers
from classroom.actions.administrators import remove_administrator, set_up_link
from classroom.actions.cards import reset_card, sign_out_everywhere
from classroom.models import Classroom, Invitation, Place, School, User
from gameplay.actions.erasing import erase_student
from lms.models import OwnKey, Person, Platform
from nodice_site import data_folder
from tests.cast import make_admin, make_class, make_teacher, signed_in
from tests.gameplay.new_year.moving_up import fate, start
from tests.gameplay.pages import words

OLD_PASSWORD = "chalk and blackboard"


def named(name):
    return User.objects.get(first_name=name)


def open_school():
    """Return the secrets that the school is about to withdraw."""
    data_folder.remember_key()
    head, _deputy = make_admin(), make_admin("deputy")
    berg, cruz, gone = map(make_teacher, ("berg", "cruz", "gone"))
    berg.set_password(OLD_PASSWORD)
    berg.save()
    EmailAddress.objects.create(user=berg, email=berg.email, primary=True)
    EmailAddress.objects.create(user=cruz, email=cruz.email, primary=True)
    SocialAccount.objects.create(user=cruz, provider="google", uid="1")
    School.objects.create(sign_up=School.SignUp.OPEN)
    home, second = make_class(berg, joining_open=True), make_class(cruz, "Club")
    home.teachers.add(cruz)
    ada, omar, _mei, _ravi = (
        students.add_student(home, name) for name in ("Ada", "Omar", "Mei", "Ravi")
    )
    students.share_student(home, ada, second)
    earlier = make_class(gone, "3B")
    students.move_student(earlier, jon := students.add_student(earlier, "Jon"), home)
    Person.objects.create(platform=Platform.objects.create(issuer="kept"), sub="1", user=omar)
    Platform.objects.create(issuer="removed")
    OwnKey.objects.create(kid="leaked", public={})
    return {
        "card": ada.card.secrets.link_path,
        "code": home.code,
        "earlier code": [f"/go/{earlier.code}/{jon.pk}/", " ".join(jon.card.secrets.pictures)],
        "invitation": teachers.invite_to_class(home, berg, "new@school.example").get_absolute_url(),
        "cookies": [signed_in(user).session.session_key for user in (head, omar)],
    }


def withdraw_everything(old):
    head, cruz, home = named("Head"), named("Cruz"), Classroom.objects.get(name="4B")
    reset_card(named("Ada"))
    sign_out_everywhere(User.objects.filter(first_name="Omar"))
    with_cookie(old["cookies"][0]).logout()
    teachers.give_new_password(named("Berg"))
    staff.switch_off(named("Gone"), head)
    remove_administrator(named("Deputy"), head)
    teachers.remove_teacher(home, cruz)
    students.remove_student(Classroom.objects.get(name="Club"), named("Ada"))
    classes.change_code(home)
    Classroom.objects.update(joining_open=False)
    User.objects.filter(pk=cruz.pk).update(email="cruz@elsewhere.example")
    EmailAddress.objects.filter(user=cruz).update(email="cruz@elsewhere.example")
    School.objects.update(sign_up=School.SignUp.INVITATION)
    Person.objects.update(user=None)
    for gone in (
        Invitation.objects,
        SocialAccount.objects,
        Platform.objects.filter(issuer="removed"),
    ):
        gone.all().delete()
    OwnKey.objects.create(kid="new", public={})
    erase_student(named("Mei"))
    erase_student(named("Ravi"))
    return named("Ada").card.secrets.link_path


def with_cookie(key):
    device = Client()
    device.cookies["sessionid"] = key
    return device


def signs_in(path, form=None, device=None):
    device = device or Client()
    page = device.post(path, form, follow=True) if form else device.get(path, follow=True)
    return page.wsgi_request.user.is_authenticated


def what_works(old, new_card):
    setup_test_environment()
    home, (tapped_name, pictures) = Classroom.objects.get(name="4B"), old["earlier code"]
    password = {"login": "berg@school.example", "password": OLD_PASSWORD}
    works = {
        "new card": signs_in(new_card),
        "old card": signs_in(old["card"]),
        "old code": "Omar" in words(Client().get(f"/go/{old['code']}/")),
        "earlier code": signs_in(tapped_name, {"secret": pictures}),
        "old password": signs_in("/accounts/login/", password),
        "old address": EmailAddress.objects.filter(email="cruz@school.example").exists(),
        "teacher's cookie": signs_in("/", device=with_cookie(old["cookies"][0])),
        "child's cookie": signs_in("/", device=with_cookie(old["cookies"][1])),
        "invitation": "4B" in words(Client().get(old["invitation"], follow=True)),
        "switched off": named("Gone").is_active,
        "administrator": named("Deputy").is_administrator,
        "co-teacher": home.teachers.contains(named("Cruz")),
        "second class": Classroom.objects.get(name="Club").students().exists(),
        "joining": home.joining_open,
        "open sign-up": School.current().sign_up == School.SignUp.OPEN,
        "provider": SocialAccount.objects.exists(),
        "platform link": Person.objects.exclude(user=None).exists(),
        "platform": Platform.objects.filter(issuer="removed").exists(),
        "platform key": OwnKey.objects.filter(kid="leaked").exists(),
    }
    return works | {
        "erased children": home.students().filter(first_name__in=["Mei", "Ravi"]).count()
    }


def test_what_was_withdrawn_stays_withdrawn_unless_the_restore_is_exact(site, tmp_path):
    old = site.call(open_school)
    site.run("backup", backup := tmp_path / "backup.zip")
    new_card = site.call(withdraw_everything, old)

    said = site.run("restore", "--overwrite", backup)
    works = site.call(what_works, old, new_card)
    assert {name: value for name, value in works.items() if value} == {
        "new card": True,
        "erased children": 2,
    }
    for line in ("replaced cards: 1", "switched-off teachers: 1", "2 erased or merged"):
        assert line in said

    site.run("restore", "--overwrite", "--exactly", backup)
    works = site.call(what_works, old, new_card)
    assert [name for name, value in works.items() if not value] == ["new card"]


def back_up(path):
    call_command("backup", path, stdout=StringIO())


def live_a_week(folder):
    """Back up on Monday and Tuesday. Return every card that was made, by child and day."""
    data_folder.remember_key()
    classroom, cards = make_class(berg := make_teacher("berg")), {}

    def note_cards(day):
        for child in classroom.students():
            cards[f"{child}, {day}"] = child.card.secrets.link_path

    ada = students.add_student(classroom, "Ada")
    note_cards("Monday")
    back_up(f"{folder}/monday.zip")
    reset_card(ada)
    omar = students.add_student(classroom, "Omar")
    classroom.teachers.add(make_teacher("cruz"))
    note_cards("Tuesday")
    back_up(f"{folder}/tuesday.zip")
    reset_card(omar)
    cards["Omar, Friday"] = named("Omar").card.secrets.link_path
    assert classroom.teachers.contains(berg)
    return cards


def working_cards_and_teachers(cards):
    setup_test_environment()
    working = [name for name, link in cards.items() if signs_in(link)]
    return working, Classroom.objects.get().teachers.count()


def test_trying_backups_in_a_row_revives_no_card_and_takes_no_right(sqlite_site, tmp_path):
    cards = sqlite_site.call(live_a_week, str(tmp_path))
    sqlite_site.run("restore", "--overwrite", tmp_path / "monday.zip")
    assert "erased" not in sqlite_site.run("restore", "--overwrite", tmp_path / "tuesday.zip")
    found = sqlite_site.call(working_cards_and_teachers, cards)
    assert found == [["Ada, Tuesday", "Omar, Friday"], 2]


def test_older_data_never_overrules_a_newer_backup(sqlite_site, tmp_path):
    cards = sqlite_site.call(live_a_week, str(tmp_path))
    shutil.rmtree(sqlite_site.folder)
    assert "no later data here" in sqlite_site.run("restore", tmp_path / "monday.zip")
    sqlite_site.run("restore", "--overwrite", tmp_path / "tuesday.zip")
    found = sqlite_site.call(working_cards_and_teachers, cards)
    assert found == [["Ada, Tuesday", "Omar, Tuesday"], 2]


def move_up_and_change_a_code(folder):
    """Back up before and after a new year. Return the codes that the cards carry, by class."""
    setup_test_environment()
    data_folder.remember_key()
    berg = make_teacher("berg")
    four_a, four_b, three_c = (make_class(berg, name) for name in ("4A", "4B", "3C"))
    for classroom, name in [(four_a, "Omar"), (four_b, "Ada"), (three_c, "Mei")]:
        students.add_student(classroom, name)
    students.move_student(three_c, students.add_student(three_c, "Jon"), four_b)
    back_up(f"{folder}/july.zip")
    start(berg, fate(four_a, "moves", "5A") | fate(four_b, "moves", "5B"))
    back_up(f"{folder}/september.zip")
    classes.change_code(Classroom.objects.get(name="5B"))
    return {each.name: each.code for each in (four_a, four_b, three_c)}


def names_behind(codes):
    setup_test_environment()
    pages = {name: words(Client().get(f"/go/{code}/")).split() for name, code in codes.items()}
    everyone = ("Ada", "Jon", "Mei", "Omar")
    return {name: [one for one in everyone if one in page] for name, page in pages.items()}


def test_going_back_past_a_new_year_revives_no_code_that_was_stopped(sqlite_site, tmp_path):
    codes = sqlite_site.call(move_up_and_change_a_code, str(tmp_path))
    for backup in ("september.zip", "july.zip"):
        said = sqlite_site.run("restore", "--overwrite", tmp_path / backup)
        assert "old class codes: 1" in said
        assert sqlite_site.call(names_behind, codes) == {"4A": ["Omar"], "4B": [], "3C": ["Mei"]}


def back_up_with_links_and_a_notice(path):
    setup_test_environment()
    data_folder.remember_key()
    classroom = make_class(berg := make_teacher("berg"))
    students.add_student(classroom, "Ada")
    start(berg, fate(classroom, "leaves"))
    leavers.keep_leavers_for(3, berg)
    now = timezone.now()
    left_at = now - timedelta(days=100)
    Place.objects.update(started_at=left_at, ended_at=left_at, erase_at=now)
    links = [set_up_link().get_absolute_url(), staff.make_reset_link(berg, berg)]
    assert all(map(asks_for_a_password, links))
    back_up(path)
    return links


def asks_for_a_password(link):
    return 'name="password1"' in Client().get(link, follow=True).text


def links_and_days_of_notice(links):
    setup_test_environment()
    leavers.give_notice()
    links.append(set_up_link().get_absolute_url())
    days = round((Place.objects.get().erase_at - timezone.now()) / timedelta(days=1))
    return [*map(asks_for_a_password, links), days]


def test_even_with_no_later_data_old_links_are_dead_and_leavers_get_new_notice(
    sqlite_site, tmp_path
):
    links = sqlite_site.call(back_up_with_links_and_a_notice, str(backup := tmp_path / "old.zip"))
    shutil.rmtree(sqlite_site.folder)
    sqlite_site.run("restore", backup)
    assert sqlite_site.call(links_and_days_of_notice, links) == [False, False, True, 30]
