"""A check: 25 questions and a mark. Its game has no turns, and its `skill` names its paper."""

from django.utils.translation import gettext, gettext_noop, pgettext_lazy

from gameplay.engine.checks import TABLES_CHECK
from gameplay.engine.years import YEAR_BY_KEY
from gameplay.models import Game, Seat
from gameplay.models.formats import Mode
from gameplay.models.running import Deal, RunningFormat, way_to_play
from gameplay.year_names import year_name
from plumbing.refusals import Refusal


@way_to_play
class Check(RunningFormat):
    mode = Mode.CHECK
    place = 6
    name = pgettext_lazy("way to play", "Check")
    marks_each_hand = True
    has_its_own_way_in = True
    gives_a_mark = True

    def title(self, skill: str) -> str:
        if skill == TABLES_CHECK:
            return gettext("Times tables check")
        return gettext("%(year)s facts check") % {"year": year_name(YEAR_BY_KEY[skill])}

    def deal(self, game: Game, seat: Seat, roll_number: int) -> Deal:
        raise Refusal(gettext_noop("A check has no dice."))
