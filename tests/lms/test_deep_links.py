"""A teacher adds a link to a course, in a frame with no cookies."""

import pytest
from django.test import Client

from classroom.actions.classes import archive
from gameplay.engine.dice import STARTER
from gameplay.models import Assignment, ClassSettings, Game
from lms.protocol import names
from tests.gameplay.lesson.assigning import assigned
from tests.gameplay.pages import whole_words

from .launching import OURS, field, linked
from .pretend import INSTRUCTOR, ISSUER, LEARNER

USUAL = {"work": "new", "mode": "solo", "rounds": 5, "marking": "accuracy"}


def asking(device, roles=(INSTRUCTOR,), **settings):
    asked = {
        "deep_link_return_url": f"{device.platform.addresses}/return?sesskey=A",
        "accept_types": ["link", "ltiResourceLink"],
        "data": "Their Own",
        **settings,
    }
    more = {names.MESSAGE_TYPE: "LtiDeepLinkingRequest", names.DEEP_LINKING: asked}
    return device.post(device.form(sub="t1", roles=roles, more=more))


def choose(page, **fields):
    return Client().post("/lti/choose/", {"ticket": field(page, "ticket"), **fields}, headers=OURS)


@pytest.fixture
def page(device, course, teacher):
    linked(course, teacher, "t1")
    return choose(asking(device))


def item_in(pretend, answer):
    [item] = pretend.read(field(answer, "JWT"), ISSUER)[names.CONTENT_ITEMS]
    return item


def test_a_new_session_is_made_and_its_link_opens_it(page, pretend, device):
    answer = choose(page, **USUAL, title="Friday")
    assert f'action="{pretend.url}/return?sesskey=A"' in answer.text
    claims = pretend.read(field(answer, "JWT"), ISSUER)
    assert (claims["iss"], claims[names.DEPLOYMENT]) == ("hill", "1")
    assert claims[names.DEEP_LINKING_DATA] == "Their Own"
    item = item_in(pretend, answer)
    assert item["lineItem"] == {"label": "Friday", "scoreMaximum": 100}
    device.launch(work=item["custom"][names.WORK])
    assert (Game.objects.get().assignment.title, Game.objects.get().rounds) == ("Friday", 5)


def test_no_link_is_made_to_a_class_that_lets_no_child_in(page, classroom):
    archive(classroom)
    assert "class is archived" in choose(page, **USUAL | {"work": "trail"}).text


@pytest.mark.parametrize("mode", ["solo", "practice"])
def test_a_new_session_has_the_dice_of_the_classs_year(page, classroom, mode):
    ClassSettings.objects.update_or_create(classroom=classroom, defaults={"year": "grade_2"})
    choose(page, **USUAL | {"mode": mode})
    assert Assignment.objects.values_list("mode", "dice").get() == (mode, str(STARTER))


def test_a_session_can_be_picked_but_not_another_classs(page, pretend, classroom, outsider):
    ours, theirs = assigned(classroom), assigned(outsider.classes_taught.get())
    item = item_in(pretend, choose(page, **USUAL | {"work": ours.pk, "marking": "none"}))
    assert (item["title"], "lineItem" in item) == ("Warm-up", False)
    assert "JWT" not in whole_words(choose(page, **USUAL | {"work": theirs.pk}))


def test_the_trail_has_no_column_in_the_gradebook(page, pretend):
    item = item_in(pretend, choose(page, **USUAL | {"work": "trail"}))
    assert (item["custom"], "lineItem" in item) == ({names.WORK: "trail"}, False)


def test_a_session_with_no_length_is_not_made(page):
    assert "Say how many turns" in choose(page, **USUAL | {"rounds": ""}).text
    assert not Assignment.objects.exists()


def test_a_teacher_who_is_not_known_yet_sets_up_first(device, course):
    assert "First, set this course up" in choose(asking(device), **USUAL).text
    assert not Assignment.objects.exists()


def test_a_learner_cannot_choose(device, course):
    assert "Only a teacher" in asking(device, [LEARNER]).text
    assert choose(device.post(device.form()), **USUAL).status_code == 403


def test_our_answer_goes_only_to_the_platform(device, foreign):
    for url in (f"{foreign.url}/return", "javascript:alert(1)"):
        assert "way back" in asking(device, deep_link_return_url=url).text
