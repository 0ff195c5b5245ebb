"""Reaching gameplay's pages, and playing through the table's own routes."""

import html
import re

from django.urls import reverse

from tests.cast import HTMX
from tests.gameplay.playing import state_of


def url(name, *subjects):
    """A gameplay route, for these rows or IDs."""
    return reverse(f"gameplay:{name}", args=[getattr(each, "pk", each) for each in subjects])


def next_move(game, move, **fields):
    """What the current player's page would send, unless `fields` differ."""
    state = state_of(game)
    return {"version": state.game.version, "seat": state.current_seat.pk, "move": move, **fields}


def hx_move(game, move, **fields):
    return {"path": url("move", game), "data": next_move(game, move, **fields), "headers": HTMX}


def send(client, game, move, **fields):
    return client.post(**hx_move(game, move, **fields))


def words(response):
    text = re.sub('<span class="face sign">(.)</span>', r"\1", response.text)
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", text)).split())


def whole_words(response):
    """Every word in a page's source. A random token can hold a short word, but is never one."""
    return set(re.findall(r"\w+", response.text))
