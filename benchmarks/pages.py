"""Reading the product's pages as a player sees them."""

import re
from dataclasses import dataclass
from typing import Self

from .browser import Failed, Fields

_DIE = re.compile(r'id="die-\d"[^>]*>([^<]+)<')
_BUTTON = re.compile(r'name="move"\s+value="(\w+)"')
_FELT = re.compile(r'id="felt"\s+class="(\w+)"[^>]*\sdata-turn="([^"]+)"\s+data-roll="(\d+)"')
_VERSION = re.compile(r'id="version"[^>]*\sdata-poll-ms="(\d+)"(\s+data-stale)?')
_ASKED = re.compile(r'<label class="asked (?:fact|five)"[^>]*>(.*?)<b>=', re.DOTALL)
_LED_STEP = re.compile(r'<label class="led-step"[^>]*>(.*?)</label>', re.DOTALL)
_TAG = re.compile(r"<[^>]+>")


def find(pattern: str | re.Pattern[str], html: str) -> re.Match[str]:
    if match := re.search(pattern, html):
        return match
    raise Failed(f"The page has nothing like {pattern}.")


def field(name: str, html: str) -> str:
    return find(rf'name="{name}"\s+value="([^"]*)"', html)[1]


def csrf_field(html: str) -> Fields:
    return {"csrfmiddlewaretoken": field("csrfmiddlewaretoken", html)}


def htmx_headers(path: str, html: str) -> Fields:
    """What every htmx request from this page carries."""
    drawn_for = find(r'data-drawn-for="(\w+)"', html)[1]
    return {"HX-Request": "true", "HX-Current-URL": path, "X-Drawn-For": drawn_for}


@dataclass(frozen=True)
class TablePage:
    html: str
    phase: str
    # Changes with every roll.
    roll: tuple[str, str]
    faces: str
    buttons: list[str]
    poll_seconds: float
    is_stale: bool
    version: int
    seat: str
    seen: str

    @classmethod
    def read(cls, html: str) -> Self:
        """Read a whole table page, or the answer to a move or a poll."""
        felt, version = find(_FELT, html), find(_VERSION, html)
        hidden = html[version.end() :]
        return cls(
            html=html,
            phase=felt[1],
            roll=(felt[2], felt[3]),
            faces=" ".join(_DIE.findall(html)),
            buttons=_BUTTON.findall(html),
            poll_seconds=int(version[1]) / 1000,
            is_stale=bool(version[2]),
            version=int(field("version", hidden)),
            seat=field("seat", hidden),
            seen=field("seen", hidden),
        )

    @property
    def asked(self) -> str:
        """The dice whose value the Trail asks for."""
        return " ".join(_TAG.sub(" ", find(_ASKED, self.html)[1]).split())

    @property
    def led_step(self) -> str:
        """The step of a way to a fact that it asks for, if any."""
        match = _LED_STEP.search(self.html)
        return " ".join(_TAG.sub(" ", match[1]).split()) if match else ""

    def dice_in(self, css_class: str) -> str:
        """The dice of the last turn: those `laid`, or those `left-over`, if any."""
        match = re.search(f'<p class="{css_class}">[^<]*(.*?)</p>', self.html, re.DOTALL)
        return " ".join(_TAG.sub("", match[1]).split()) if match else ""
