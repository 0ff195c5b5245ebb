"""Playing through the table's own routes."""

import html
import re

from django.urls import reverse

from tests.gameplay.playing import state_of


def send(client, game, move, **fields):
    """Post a move as the page would, drawn from the game as it stands unless `fields` differ."""
    state = state_of(game)
    data = {"version": state.game.version, "seat": state.current_seat.pk, "move": move, **fields}
    return client.post(
        reverse("gameplay:move", args=[game.pk]), data, headers={"HX-Request": "true"}
    )


def words(response):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", response.text)).split())
