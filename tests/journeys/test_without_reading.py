"""A child who reads little: reading aloud, and pictures on the dice."""

import re

from playwright.sync_api import expect

from classroom.models import User
from gameplay.actions.pausing import pause
from gameplay.models import VisitItem
from gameplay.player.puzzle_visits import TodaysHand
from tests.gameplay.playing import loaded_dice, roll, solo_game
from tests.journeys.browser import (
    PHONE,
    assert_accessible,
    button,
    follow,
    press,
    sign_in,
    with_live_script,
    without_polls,
)
from tests.journeys.table import assert_fit_for_every_child, laid, says, tap_dice
from tests.journeys.trail import answer_fact
from tests.journeys.voices import ENGLISH, ONLINE, SPANISH, install_voices, spoken


def test_the_speaker_reads_equations_as_words_and_only_when_asked(new_page, live_server, ada):
    game = solo_game(ada)
    roll(game, "4 6 3 - /")
    page = new_page(PHONE)
    install_voices(page, ONLINE, SPANISH, ENGLISH)
    sign_in(page, live_server, ada)
    page.goto(game.get_absolute_url())
    tap_dice(page, "4 − 6 ÷ 3")
    press(page, "Move the brackets")
    press(page, "Hint")
    says(page, "The best these dice can score is 2.")
    assert spoken(page) == (set(), "")
    press(page, "Read aloud")
    voices, said = spoken(page)
    assert voices == {"Here"}
    assert "4 minus open bracket 6 divided by 3 close bracket" in said
    assert "The best these dice can score is 2." in said
    assert_fit_for_every_child(page)

    page.goto("/how-to-play/")
    button(page.locator("[data-read]").nth(1), "Read aloud").click()
    assert spoken(page)[1] == (
        "2. Make an equation | 4 minus open bracket 6 divided by 3 close bracket equals 2"
        " | Your answer is your score."
    )
    page.evaluate("speechSynthesis.speaking = true")
    button(page.locator("[data-read]").nth(1), "Read aloud").click()
    assert spoken(page) == (set(), "")
    assert_accessible(page)


def test_the_speaker_misses_no_instruction_and_reads_loose_dice_as_a_list(
    new_page, live_server, ada, monkeypatch
):
    todays = TodaysHand("hidden_die", ["4", "+", "?", "−", "10"])
    monkeypatch.setattr("gameplay.views.play.childs_home.todays_hand", lambda *_: todays)
    page, game = new_page(), solo_game(ada)
    install_voices(page, ENGLISH)
    sign_in(page, live_server, ada)

    def read():
        page.locator("#speaker").click()
        return spoken(page)[1]

    page.goto("/")
    assert "Today’s hand | 4, plus, what, minus, 10 | The hidden die | Try it" in read()
    page.goto("/how-to-play/")
    assert "Left over: | 5, times | 1 plus 5 plus 2 equals 8" in read()
    page.goto(game.get_absolute_url())
    assert read() == "Your turn. | Get close to 0: low points win!"
    with loaded_dice("4 6 3 - /"):
        press(page, "Roll the dice")
        says(page, "Roll 1 of 3")
    assert "4, 6, 3, minus, divided by" in read()
    tap_dice(page, "6 − 4")
    assert "Total with the dice left over: what plus 3 plus 2 equals what" in read()
    page.context.set_offline(True)
    expect(page.get_by_text("No connection.")).to_be_visible()
    assert read().startswith("No connection.")


def test_supports_that_change_in_the_middle_of_a_turn_arrive_with_the_next_move(
    new_page, live_server, ada
):
    page, game = without_polls(new_page(PHONE)), solo_game(ada)
    roll(game, "4 6 3 - /")
    sign_in(page, live_server, ada)
    page.goto(game.get_absolute_url())
    tap_dice(page, "6 − 4")
    User.objects.filter(pk=ada.pk).update(dice_pictures="dots", language="es")
    press(page, "Hint")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    expect(page.locator(".equation circle")).to_have_count(6 + 4)
    says(page, "Con estos dados, la mejor jugada vale 2.")

    press(page, "English")
    says(page, "The best these dice can score is 2.")
    expect(laid(page)).to_have_text(["6", "−", "4"])
    expect(page.locator(".who .character")).to_be_visible()


def test_a_child_can_have_everything_read_aloud(new_page, live_server, ada):
    page = new_page()
    install_voices(page, ENGLISH)
    sign_in(page, live_server, ada)
    page.goto("/")
    follow(page, "My things")
    press(page, "Always read aloud to me")
    expect(button(page, "Always read aloud to me")).to_have_attribute("aria-pressed", "true")
    follow(page, "‹ Home")
    press(page, "Play")
    says(page, "What did I make?")
    page.wait_for_function("() => spoken.length > 1")
    said = spoken(page)[1]
    assert re.fullmatch(
        r"What did I make\? \| \d+ (plus|minus) \d+ equals what \| Type the answer\.", said
    )
    VisitItem.objects.update(faces="7 × 8", state={"is_trusted": True})
    for miss, help_given in [
        (99, "Have another go. | 7 times 8 equals what"),
        (98, "7 is 5 and 2. Start with the 5. | 5 times 8 equals what"),
    ]:
        answer_fact(page, miss)
        assert f"Not {miss}. {help_given} | Type the answer." in spoken(page)[1]


def test_with_no_voice_on_the_device_the_page_says_so(new_page):
    page = new_page()
    install_voices(page, ONLINE, SPANISH)
    page.goto("/how-to-play/")
    expect(page.get_by_text("This device has no voice")).to_be_visible()
    expect(button(page, "Read aloud")).to_have_count(0)


def apple(name, family):
    uri = f"com.apple.{family}.{name}"
    return {"name": name, "voiceURI": uri, "lang": "en-US", "localService": True, "default": True}


def test_the_devices_usual_voice_is_chosen(new_page):
    android = [
        {"name": "America", "lang": "en_US", "localService": True},
        {"name": "Britain", "lang": "en_GB", "localService": True},
    ]
    ipad = [apple("Bubbles", "speech.synthesis.voice"), apple("Eddy", "eloquence.en-US")]
    devices = {
        "Britain": android,
        "Chosen": [*android, {**ENGLISH, "name": "Chosen", "lang": "en-AU", "default": True}],
        "Samantha": [*ipad, apple("Samantha", "voice.compact.en-US")],
    }
    for expected, voices in devices.items():
        page = new_page(locale="en-GB")
        install_voices(page, *voices)
        page.goto("/how-to-play/")
        page.locator("#speaker").click()
        assert spoken(page)[0] == {expected}


def test_an_ipad_reads_the_page_at_the_first_tap_and_only_then(new_page, live_server, ada):
    User.objects.filter(pk=ada.pk).update(reads_aloud=True)
    page = new_page(has_touch=True)
    install_voices(page, ENGLISH)
    page.add_init_script("window.needsATap = true")
    sign_in(page, live_server, ada)
    page.goto(solo_game(ada).get_absolute_url())
    assert spoken(page)[1] == ""
    for heard in ("Your turn. | Get close to 0: low points win!", ""):
        page.locator("#felt h1").tap()
        assert spoken(page)[1] == heard


def test_dice_have_ten_frames_and_still_play(new_page, live_server, ada):
    User.objects.filter(pk=ada.pk).update(dice_pictures="frames", calm_pages=True)
    game = solo_game(ada, mode="practice", skill="adding")
    roll(game, "13 6 7 − −")
    page = new_page()
    sign_in(page, live_server, ada)
    page.goto(game.get_absolute_url())
    expect(page.locator("#die-0 circle")).to_have_count(13)
    expect(page.locator("#die-0 rect")).to_have_count(20)
    tap_dice(page, "13 − 6 − 7")
    page.locator("#first").fill("7")
    page.locator("#value").fill("0")
    press(page, "Check")
    says(page, "Zero!")


def test_home_shows_and_says_a_pause_and_keeps_play_in_sight(new_page, live_server, classroom, ada):
    User.objects.filter(pk=ada.pk).update(reads_aloud=True)
    page = new_page()
    install_voices(page, ENGLISH)
    sign_in(page, live_server, ada)
    page.goto("/")
    pause(classroom)
    with_live_script(page, "live.restart('table-list')")
    expect(page.get_by_text("Your teacher has paused")).to_be_in_viewport()
    page.wait_for_function("() => spoken.some(([, text]) => text.includes('has paused'))")

    page.locator(".todays-hand").evaluate("(card) => { card.style.minHeight = '200vh'; }")
    for name in ("Read aloud", "Play"):
        expect(button(page, name)).to_be_in_viewport(ratio=1)
