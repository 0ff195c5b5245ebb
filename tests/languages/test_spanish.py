"""Spanish is whole: the catalogue, every page, and what is written for someone else to read."""

import gettext
import re
from pathlib import Path
from unittest import mock

import pytest
from allauth.account.models import EmailAddress
from django.conf import settings
from django.template import Context, Template
from django.test import Client
from django.urls import reverse
from django.utils import formats, translation

from classroom.actions.students import remove_student
from classroom.models import Classroom, User
from tests.cast import signed_in
from tests.every_route.walk.walker import Walker
from tests.every_route.walk.wording import assert_no_page_has, foreign_name
from tests.languages.pseudo_language import SHOWN_ATTRIBUTES, real_translations_marked, untranslated

CATALOGUES = sorted(Path(settings.LOCALE_PATHS[0]).glob("*/LC_MESSAGES/django.mo"))
PLACEHOLDER_OR_TAG = re.compile(r"%(?:\(\w+\))?[sd%]|\{\w*\}|<[^>]+>")
# Stands in for the decimal comma, as a real one could be a list's.
COMMA = "⸲"
ATTRIBUTE_WITH_COMMA = re.compile(rf'([\w-]+)="[^"<]*{COMMA}[^"<]*"')


def read(user, language):
    User.objects.filter(pk=user.pk).update(language=language)


@pytest.mark.parametrize("catalogue", CATALOGUES, ids=lambda path: path.parts[-3])
def test_every_translation_keeps_its_placeholders_and_tags(catalogue):
    def marks(text):
        return sorted(PLACEHOLDER_OR_TAG.findall(text))

    with catalogue.open("rb") as file:
        translations = gettext.GNUTranslations(file)._catalog
    # Python's reader drops the English plural, which may have a number that the singular lacks.
    plurals = dict(re.findall(r'^msgid "(.*)"\nmsgid_plural "(.*)"', _source(catalogue), re.M))
    del translations[""]
    assert len(translations) > 2000
    for key, said in translations.items():
        english, form = key if isinstance(key, tuple) else (key, 0)
        english = english.rpartition("\x04")[2]
        if form:
            english = plurals[english.replace('"', r"\"")].replace(r"\"", '"')
        assert marks(said) == marks(english), said


def _source(catalogue):
    return catalogue.with_suffix(".po").read_text("utf-8")


def test_no_page_has_english_left_or_a_decimal_comma_where_a_machine_reads_it(db):
    real_format = formats.get_format

    def get_format(name, *args, **kwargs):
        found = real_format(name, *args, **kwargs)
        return COMMA if (name, found) == ("DECIMAL_SEPARATOR", ",") else found

    def faults_in(page, names):
        commas = ATTRIBUTE_WITH_COMMA.finditer(page)
        # The "de" of a date comes from its format.
        english = untranslated(page, [*names, "de"])
        return english | {at[0] for at in commas if at[1] not in SHOWN_ATTRIBUTES}

    walker = Walker(foreign_name)
    walker.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "es"
    walker.forms["classroom:switch_language"] = [{"language": "es"}]
    Classroom.objects.update(language="es")
    with real_translations_marked(), mock.patch.object(formats, "get_format", get_format):
        with translation.override("es"):
            assert faults_in(Template('<circle r="{{ 1.5 }}">').render(Context()), [])
        assert_no_page_has(faults_in, walker)


def test_each_parents_page_of_a_class_is_in_its_own_language(classroom, teacher, ada, omar):
    User.objects.filter(pk=ada.pk).update(home_language="es")
    page = signed_in(teacher).get(reverse("gameplay:class_for_parents", args=[classroom.pk])).text
    around, adas, omars = page.split("<article")
    assert "One page for each child" in around
    for expected in ('lang="es"', "Ada está empezando", "Un juego para casa"):
        assert expected in adas
    assert re.search(r"\d+ de \w+ de \d{4}", adas)
    for expected in ('lang="en"', "Omar is just starting", "A game to play at home"):
        assert expected in omars


def test_mail_is_in_the_language_of_whoever_gets_it(
    classroom, teacher, outsider, settings, mailoutbox
):
    settings.NODICE_SENDS_MAIL = True
    read(outsider, "es")
    EmailAddress.objects.get_or_create(user=outsider, email=outsider.email)
    for address in (outsider.email, "new@school.example"):
        signed_in(teacher).post(
            reverse("classroom:invite", args=[classroom.pk]), {"email": address}
        )
    Client().post(reverse("account_reset_password"), {"email": outsider.email})
    known, stranger, reset = mailoutbox
    assert "te invita a enseñar" in known.body
    assert "invites you to teach" in stranger.body
    assert "contraseña" in reset.subject.lower()
    assert "Saludos de No Dice!" in reset.body


def test_a_child_is_told_why_they_were_signed_out_in_their_own_language(classroom, ada):
    read(ada, "es")
    device = signed_in(ada)
    ada.refresh_from_db()
    remove_student(classroom, ada)
    assert "Tu profe te quitó de 4B" in device.get("/", follow=True).text
