"""A student's part in a class game. Each reveal adds a turn, so nobody moves at its table."""

from django.utils.translation import gettext, gettext_noop, pgettext_lazy

from gameplay.models import Game, Seat
from gameplay.models.formats import Mode
from gameplay.models.running import Deal, RunningFormat, way_to_play
from plumbing.refusals import Refusal


@way_to_play
class WithTheClass(RunningFormat):
    mode = Mode.CLASS_GAME
    place = 5
    name = pgettext_lazy("way to play", "Class game")
    marks_each_hand = True
    gives_stars_for_each_hand = True
    can_be_assigned = False
    has_its_own_way_in = True
    is_led_by_the_teacher = True

    def title(self, skill: str) -> str:
        return gettext("Class game")

    def deal(self, game: Game, seat: Seat, roll_number: int) -> Deal:
        raise Refusal(gettext_noop("Your teacher rolls the dice in a class game."))
