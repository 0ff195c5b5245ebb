"""The printed game, played alone."""

from django.utils.translation import gettext, pgettext_lazy

from gameplay.actions.dealing import throw
from gameplay.models import Game, Seat
from gameplay.models.formats import Mode
from gameplay.models.running import Deal, RunningFormat, way_to_play


@way_to_play
class Solo(RunningFormat):
    mode = Mode.SOLO
    place = 1
    name = pgettext_lazy("way to play", "Solo")
    has_personal_bests = True
    gives_stars_for_the_game = True

    def title(self, skill: str) -> str:
        return gettext("Solo game")

    def deal(self, game: Game, seat: Seat, roll_number: int) -> Deal:
        return Deal(throw(game, seat, roll_number))

    def limit_that_ends_it(self, rounds: int | None, limit: int | None) -> int | None:
        """Drop the points limit if there is a number of turns, so that a child plays them all."""
        return None if rounds else limit
