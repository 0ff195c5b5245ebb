import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError
from django.urls import reverse

from classroom.actions.administrators import administrators, remove_administrator
from classroom.models import Classroom, User
from plumbing.refusals import Refusal
from tests.cast import make_admin, signed_in


def test_the_command_gives_the_right_and_logs_it(teacher, outsider):
    log = reverse("classroom:school_log")
    assert signed_in(teacher).get(log).status_code == 404
    call_command("make_admin", teacher.email.upper(), "--yes")
    teacher.refresh_from_db()
    assert f"Made {teacher} an administrator." in signed_in(teacher).get(log).text
    assert outsider.classes_taught.get() in Classroom.objects.run_by(teacher)


def test_the_command_says_that_a_stranger_must_sign_up_first(db):
    with pytest.raises(CommandError, match="sign up first"):
        call_command("make_admin", "nobody@school.example")


def test_the_last_administrator_stays(db):
    head, deputy = make_admin("head"), make_admin("deputy")
    remove_administrator(deputy, by=head)
    with pytest.raises(Refusal, match="needs an administrator"):
        remove_administrator(head, by=deputy)
    assert list(administrators()) == [head]


def test_a_student_cannot_be_an_administrator(ada):
    with pytest.raises(IntegrityError):
        User.objects.filter(pk=ada.pk).update(is_administrator=True)


@pytest.mark.parametrize(
    ("route", "news"),
    [
        ("account_inactive", "This account is switched off."),
        ("account_reset_password_from_key_done", "Sign in with your new password"),
    ],
)
def test_a_switched_off_or_reset_account_is_told_so_and_shown_the_way_on(route, news, client, db):
    page = client.get(reverse(route)).text
    assert news in page
    assert f'href="{reverse("account_login")}">Teacher sign-in</a>' in page
