"""Playing through the table's own routes."""

import html
import re

from django.urls import reverse

from tests.gameplay.playing import state_of


def hx_move(game, move, **fields):
    """A move as the page would post it, drawn from the game as it stands unless `fields` differ."""
    state = state_of(game)
    return {
        "path": reverse("gameplay:move", args=[game.pk]),
        "data": {"version": state.game.version, "seat": state.current_seat.pk, "move": move}
        | fields,
        "headers": {"HX-Request": "true"},
    }


def send(client, game, move, **fields):
    return client.post(**hx_move(game, move, **fields))


def words(response):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", response.text)).split())
