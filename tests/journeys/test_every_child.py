"""A child who reads Spanish and has supports plays one who reads English."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.gameplay.playing import loaded_dice, versus_game
from tests.journeys.browser import TABLET, assert_accessible, follow, press, sign_in
from tests.journeys.table import assert_fit_for_every_child, key_in, says, tap_dice
from tests.journeys.voices import ENGLISH, ONLINE, SPANISH, install_voices, spoken

pytestmark = pytest.mark.django_db(transaction=True)


def test_two_children_share_a_table_each_in_their_own_language(
    new_page, live_server, classroom, teacher, ada, omar
):
    desk, adas, omars = new_page(), new_page(TABLET), new_page()
    for page, user in ((desk, teacher), (adas, ada), (omars, omar)):
        install_voices(page, ONLINE, ENGLISH, SPANISH)
        sign_in(page, live_server, user)

    desk.goto(reverse("classroom:students", args=[classroom.pk]))
    follow(desk, "Supports")
    desk.get_by_role("checkbox", name=re.compile("^Ada")).check()
    for support, choice in (
        ("Language", "Español"),
        ("Language at home", "Español"),
        ("Always read aloud", "On"),
        ("On the dice", "Dots"),
    ):
        desk.get_by_label(support, exact=True).select_option(label=choice)
    press(desk, "Save the supports")
    expect(desk.get_by_text("Saved for 1 child.")).to_be_visible()

    table = versus_game(ada, omar).get_absolute_url()
    adas.goto(table)
    omars.goto(table)
    expect(adas.locator("html")).to_have_attribute("lang", "es")
    says(omars, "It is Ada’s turn.")
    with loaded_dice("4 6 3 - /"):
        press(adas, "Tira los dados")
        says(adas, "¡Acércate a 0 todo lo que puedas!")
    says(omars, "What would you make with these dice?")
    expect(adas.locator("#die-0 circle")).to_have_count(4)
    expect(omars.locator("#felt .die")).to_have_count(5)
    expect(omars.locator("#felt .die circle")).to_have_count(0)

    tap_dice(adas, "4 − 6 ÷ 3")
    press(adas, "Mover paréntesis")
    press(adas, "Pista")
    says(adas, "Con estos dados, la mejor jugada vale 2.")
    adas.wait_for_function("() => spoken.some(([, text]) => text.includes('vale 2'))")
    assert spoken(adas)[0] == {"Aquí"}
    press(adas, "Leer en voz alta")
    said = spoken(adas)[1]
    assert "4 menos abre paréntesis 6 entre 3 cierra paréntesis" in said
    assert not re.search("[−÷()]", said)
    assert_fit_for_every_child(adas)
    adas.locator("#value").click()
    key_in(adas, 2)
    press(adas, "Revisar")

    says(adas, "Omar está calculando los puntos.")
    says(omars, "How many points for Ada?")
    assert spoken(omars) == (set(), "")
    press(omars, "Read aloud")
    voices, said = spoken(omars)
    assert voices == {"Here"}
    assert "4 minus open bracket 6 divided by 3 close bracket" in said
    key_in(omars, 2)
    press(omars, "Check")
    says(omars, "That score is right.")
    says(adas, "Le toca a Omar.")
    adas.wait_for_function("() => spoken.some(([, text]) => text.includes('Le toca a Omar'))")
    assert spoken(adas)[1].count("Tu jugada vale 2 puntos") == 1

    desk.goto(reverse("gameplay:student_for_parents", args=[classroom.pk, ada.pk]))
    assert_accessible(desk)
    desk.evaluate("() => { window.print = () => { window.printed = true; }; }")
    press(desk, "Print")
    assert desk.evaluate("window.printed")
    desk.emulate_media(media="print")
    on_paper = desk.locator("main").inner_text()
    assert "Ada está empezando." in on_paper
    assert "Un juego para casa: lo más cerca de cero" in on_paper
    assert not re.search(r"\b(the|and|for|your|facts?)\b", on_paper, re.IGNORECASE)
    assert len(re.findall(rb"/Type /Page\b", desk.pdf(format="A4"))) == 1
