"""That errors in a page are noticed, and taps as an iPad reports them."""

from tests.gameplay import playing

# This WebKit has no touch screen. On an iPad each click's `detail` is 1, however quick the taps.
TAPS_THAT_COUNT = """const [button, pauses, done] = arguments;
    let counted = 0;
    button.addEventListener("click", (event) => { counted += 1; event.preventDefault(); });
    (async () => {
        for (const pause of pauses) {
            if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
            const tap = { bubbles: true, cancelable: true, detail: 1, pointerType: "touch" };
            button.dispatchEvent(new PointerEvent("pointerdown", tap));
            button.dispatchEvent(new MouseEvent("click", tap));
        }
        done(counted);
    })();"""


def test_an_error_in_one_of_our_scripts_is_a_fault(tablet, faults):
    tablet.open("/sign-in/")
    tablet.run("document.dispatchEvent(new Event('htmx:beforeOnLoad'))")  # It lacks its details.
    assert "connection.js" in faults.pop()
    faults.clear()


def test_a_double_tap_presses_once(tablet, ada):
    tablet.open(ada.card.secrets.link_path)
    tablet.find("header", "Ada")
    tablet.open(playing.solo_game(ada).get_absolute_url())
    roll = tablet.find("#roll")
    assert tablet.driver.execute_async_script(TAPS_THAT_COUNT, roll, [0, 0, 500]) == 2
