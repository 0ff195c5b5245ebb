"""What teachers and parents call each way to a fact."""

from django.utils.translation import gettext_lazy as _

from gameplay.engine.ways import Method, Way

_NAMES = {
    Method.COUNT: _("Count the dots"),
    Method.BOND_TO_TEN: _("Pairs that make ten"),
    Method.TEN_AND_ONES: _("A ten and some ones"),
    Method.COUNT_IN_ROWS: _("Count in rows"),
    Method.COUNT_ON: _("Count on"),
    Method.COUNT_BACK: _("Count back"),
    Method.BRIDGE_TEN: _("Make ten first"),
    Method.BACK_THROUGH_TEN: _("Go back to ten first"),
    Method.DOUBLE_THE_FIVES: _("Double the fives"),
    Method.NEAR_DOUBLE: _("Near doubles"),
    Method.THINK_OF_THE_SUM: _("Think of adding"),
    Method.DOUBLE: _("Double it"),
    Method.HALVE_THE_TENS: _("Half of ten times"),
    Method.ONE_MORE: _("One more row"),
    Method.ONE_FEWER: _("One row fewer"),
    Method.SPLIT: _("Split it in two"),
    Method.THINK_OF_THE_PRODUCT: _("Think of times"),
    Method.RULE: _("The rules of 0 and 1"),
    Method.TENS_FIRST: _("Tens, then ones"),
}


def way_name(way: Way) -> str:
    return str(_NAMES[way.method])
