from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classroom.actions.students import add_student
from tests.cast import signed_in

from .children import SIGN_IN, scan, tap, who_is_on

TABLE = "/the/table/?seat=1"
BACK_TO_TABLE = f"{SIGN_IN}?next=/the/table/%3Fseat%3D1"
A_MOVE = "/joining/card-noted/"


def from_table(drawn_for=None):
    headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{TABLE}"}
    return headers | ({"X-Drawn-For": str(drawn_for)} if drawn_for else {})


def a_poll(student):
    return reverse("classroom:waiting", args=[student.home_class_id])


def signed_in_until(student):
    student.refresh_from_db()
    return student.signed_in_until


@pytest.mark.parametrize("path", ["/", "/no/such/page/"])
def test_a_childs_page_names_her_and_is_never_stored(ada, path):
    page = signed_in(ada).get(path)
    assert "<bdi>Ada</bdi>" in page.text
    assert "Not you?" in page.text
    assert page["Cache-Control"] == "no-store"


@pytest.mark.parametrize("says_whose", [True, False])
def test_a_move_or_poll_after_expiry_loads_the_sign_in_page_whole(client, ada, says_whose):
    scan(client, ada)
    Session.objects.update(expire_date=timezone.now())
    headers = from_table(says_whose and ada.pk)
    for response in client.post(A_MOVE, headers=headers), client.get(a_poll(ada), headers=headers):
        assert response["HX-Redirect"] == BACK_TO_TABLE
        assert response.content == b""


def test_a_form_sent_after_expiry_returns_to_its_page_not_to_its_action(client, db):
    assert (
        client.post(A_MOVE, headers={"Referer": f"http://testserver{TABLE}"}).url == BACK_TO_TABLE
    )


def test_an_old_tab_is_turned_away_before_any_view_runs(client, ada, omar):
    scan(client, omar)
    assert client.get(a_poll(omar), headers=from_table(ada.pk))["HX-Redirect"] == BACK_TO_TABLE
    assert "You are in" in client.get(a_poll(omar), headers=from_table(omar.pk)).text


def test_an_old_tabs_token_is_no_good_under_the_next_child(ada, omar):
    device = Client(enforce_csrf_checks=True)
    scan(device, ada)
    old_form = {"csrfmiddlewaretoken": str(device.get(SIGN_IN).context["csrf_token"])}
    assert device.post(A_MOVE, old_form).status_code == 302
    scan(device, omar)
    plain = device.post(A_MOVE, old_form)
    assert plain.status_code == 403
    assert "That page was out of date" in plain.text
    assert device.post(A_MOVE, old_form, headers=from_table())["HX-Redirect"] == BACK_TO_TABLE


def test_an_old_tab_of_the_same_child_just_reloads(ada):
    device = Client(enforce_csrf_checks=True)
    scan(device, ada)
    assert device.post(A_MOVE, headers=from_table(ada.pk))["HX-Refresh"] == "true"


def test_the_next_child_goes_home_not_to_the_last_ones_page(client, outsider, ada):
    page = a_poll(add_student(outsider.classes_taught.get(), "Zed"))
    assert tap(client, ada, query=f"?next={page}").url == page
    assert client.get(page).url == "/"
    assert client.get(page).status_code == 404


def test_a_poll_costs_the_session_the_user_and_the_views_own_query(
    client, ada, django_assert_num_queries
):
    scan(client, ada)
    ada.places.update(started_at=None)
    with django_assert_num_queries(3):
        assert client.get(a_poll(ada), headers=from_table(ada.pk)).status_code == 204


def test_signed_in_until_is_the_end_of_the_latest_sign_in(ada):
    left_behind, in_use = Client(), Client()
    scan(left_behind, ada)
    tap(in_use, ada)
    until = signed_in_until(ada)
    assert until == Session.objects.get(pk=in_use.session.session_key).expire_date
    assert round((until - timezone.now()) / timedelta(minutes=1)) == 180
    left_behind.post(reverse("account_logout"))
    assert signed_in_until(ada) == until
    assert in_use.post(reverse("account_logout")).url == SIGN_IN
    assert signed_in_until(ada) is None


def test_a_child_who_is_replaced_on_a_device_is_signed_out(client, ada, omar):
    scan(client, ada)
    scan(client, omar)
    assert signed_in_until(ada) is None


def test_the_teacher_signs_the_class_out_and_nobody_else(teacher, outsider, classroom, ada, omar):
    zed = add_student(outsider.classes_taught.get(), "Zed")
    devices = [signed_in(user) for user in (ada, omar, zed, teacher)]
    devices[-1].post(reverse("classroom:sign_class_out", args=[classroom.pk]))
    assert [who_is_on(device) for device in devices] == [None, None, zed, teacher]
    assert signed_in_until(ada) is None
    tap(devices[0], ada)
    assert who_is_on(devices[0]) == ada


@pytest.mark.parametrize(
    "route",
    [
        "account_email",
        "account_set_password",
        "account_change_password",
        "account_reset_password",
        "account_reauthenticate",
        "account_signup",
        "socialaccount_connections",
        "classroom:account",
    ],
)
def test_a_student_reaches_no_account_page(ada, route):
    device = signed_in(ada)
    assert device.get(reverse(route)).status_code == 404
    assert device.post(reverse(route), {"email": "ada@home.example"}).status_code == 404


def test_a_teacher_can_take_over_a_childs_device(ada):
    device, login = signed_in(ada), reverse("account_login")
    assert device.get(login).url == SIGN_IN
    assert device.post(reverse("account_logout"), {"next": login}).url == login
    assert device.get(login).status_code == 200
