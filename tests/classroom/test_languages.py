import re
from datetime import date

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import translation
from django.utils.formats import date_format

from classroom.actions.students import add_student
from classroom.card_words import WORDS
from tests.cast import signed_in

SWITCH = "classroom:switch_language"


def language_of(client, path="/", browser="en-GB"):
    page = client.get(path, headers={"Accept-Language": browser})
    return re.search(r'<html\s+lang="([^"]+)"', page.text)[1]


@pytest.fixture
def spanish_class(classroom):
    classroom.language = "es"
    classroom.save()
    return classroom


@pytest.mark.parametrize(
    ("browser", "language"), [("es-ES,en;q=0.5", "es"), ("es-MX", "es-mx"), ("de", "en")]
)
def test_a_visitor_gets_their_browsers_language(db, browser, language):
    assert language_of(Client(), browser=browser) == language


@pytest.mark.parametrize("language", ["es", "es-mx"])
def test_spanish_dates_have_accents_and_no_capitals(language):
    with translation.override(language):
        assert date_format(date(2027, 3, 3), "l D j F") == "miércoles mié 3 marzo"


def test_a_child_reads_their_own_language_or_else_their_classs(spanish_class, ada, omar):
    signed_in(omar).post(reverse(SWITCH), {"language": "en"})
    assert language_of(signed_in(ada)) == "es"
    assert language_of(signed_in(ada), browser="en-US,es-MX") == "es-mx"
    assert language_of(signed_in(omar), browser="es") == "en"


def test_a_childs_choice_does_not_stay_on_a_shared_device(ada):
    device = signed_in(ada)
    device.post(reverse(SWITCH), {"language": "es"})
    assert language_of(device) == "es"
    device.post(reverse("account_logout"))
    assert language_of(device) == "en"


def test_a_visitors_choice_does_not_outrank_a_childs_class(ada):
    device = Client()
    device.post(reverse(SWITCH), {"language": "es"})
    assert language_of(device) == "es"
    device.force_login(ada)
    assert language_of(device) == "en"


def test_the_switch_comes_back_only_to_a_page_of_this_site(db):
    def back_from(page):
        return Client().post(reverse(SWITCH), {"language": "es", "next": page}).url

    assert back_from("/how-to-play/?a=1") == "/how-to-play/?a=1"
    assert {back_from(page) for page in ("//elsewhere.example/", "account_logout", "")} == {"/"}


def test_what_the_children_read_is_in_the_classs_language(spanish_class, teacher):
    assert language_of(Client(), reverse("classroom:class_link", args=[spanish_class.code])) == "es"
    projector, home = (
        reverse(f"gameplay:{page}", args=[spanish_class.pk]) for page in ("projector", "class_home")
    )
    assert [language_of(signed_in(teacher), page) for page in (projector, home)] == ["es", "en"]


def test_a_new_card_has_the_classs_words_and_an_old_one_keeps_working(ada, classroom):
    classroom.language, classroom.sign_in = "es", "words"
    classroom.save()
    luz = add_student(classroom, "Luz", "Vega")
    for child, language in ((ada, "en"), (luz, "es")):
        card = child.card.secrets
        assert set(card.words) <= set(WORDS[language])
        device = Client()
        typed = {"username": child.username, "password": card.password}
        device.post(reverse("classroom:student_sign_in"), typed)
        assert device.session["_auth_user_id"] == str(child.pk)


@pytest.mark.parametrize("language", WORDS)
def test_every_language_has_enough_words_that_any_keyboard_can_type(language):
    assert len(set(WORDS[language])) == len(WORDS[language]) >= len(WORDS["en"])
    assert all(re.fullmatch("[a-km-z]+", word) for word in WORDS[language])


def test_a_teacher_sets_the_language_and_signs(classroom, teacher, ada):
    def save(**more):
        fields = {"name": "4B", "time_zone": "UTC", "sign_in": "pictures", "rules": "box"}
        page = reverse("gameplay:class_settings", args=[classroom.pk])
        dice = signed_in(teacher).get(page).context["game_form"]["dice"].value()
        assert signed_in(teacher).post(page, {**fields, "dice": dice, **more}).status_code == 302
        classroom.refresh_from_db()
        return classroom.language, classroom.signs

    assert save(language="es", signs="dot colon") == ("es", "dot colon")
    assert re.findall(r"css/signs/(\w+)", signed_in(ada).get("/").text) == ["dot", "colon"]
    assert save(language="es", signs="") == ("es", "")


def test_a_new_class_has_its_teachers_language(teacher):
    fields = {"name": "3A", "time_zone": "UTC", "sign_in": "pictures", "rules": "box"}
    spanish = {"Accept-Language": "es-MX"}
    signed_in(teacher).post(
        reverse("gameplay:class_create"), fields | {"year": "mixed"}, headers=spanish
    )
    assert teacher.classes_taught.get().language == "es"
