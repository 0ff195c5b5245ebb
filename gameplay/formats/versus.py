"""The printed game, for two to six players."""

from django.utils.translation import gettext, pgettext_lazy

from gameplay.actions.dealing import throw
from gameplay.models import Game, Seat
from gameplay.models.formats import Mode
from gameplay.models.running import Deal, RunningFormat, way_to_play


@way_to_play
class Versus(RunningFormat):
    mode = Mode.VERSUS
    place = 3
    name = pgettext_lazy("way to play", "Versus")
    has_opponents = True

    def title(self, skill: str) -> str:
        return gettext("Versus game")

    def deal(self, game: Game, seat: Seat, roll_number: int) -> Deal:
        return Deal(throw(game, seat, roll_number))

    def allows_same_dice(self, skill: str) -> bool:
        """Never offer the same dice.

        Seats differ between tables, so one seed gives different games.
        """
        return False
