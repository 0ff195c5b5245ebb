"""A stand-in for the browser's speech, which keeps what it is asked to say.

With `window.needsATap` it is silent until it is asked to speak during a tap, as on an iPad.
"""

import json

ENGLISH = {"name": "Here", "lang": "en-GB", "localService": True}
SPANISH = {"name": "Aquí", "lang": "es-MX", "localService": True}
ONLINE = {"name": "Online", "lang": "en-US", "localService": False}

STAND_IN = """
window.spoken = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => VOICES,
  cancel: () => {},
  speak: (utterance) => {
    if (window.needsATap && !["click", "touchend"].includes(window.event?.type)) return;
    window.needsATap = false;
    spoken.push([utterance.voice.name, utterance.text]);
    utterance.onstart();
    setTimeout(utterance.onend, window.msToSayALine ?? 0);
  },
}});
"""


def install_voices(page, *voices):
    page.add_init_script(STAND_IN.replace("VOICES", json.dumps(voices)))


def spoken(page):
    """What has been said since this was last asked, and by which voices."""
    said = page.evaluate("spoken.splice(0)")
    return {voice for voice, _text in said}, " | ".join(text for _voice, text in said)
