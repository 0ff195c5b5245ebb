"""The kinds of item in a visit to the Trail. Each is one `ItemKind`, in a module of its own."""

from .bracketed import BracketedKind
from .kind import ItemInPlay, ItemKind, Played
from .puzzle import EveryWayKind, HiddenDieKind, KeepOrRollKind
from .quick_fact import QuickFactKind
from .turns import OwnTurnKind, RobotsTurnKind

__all__ = ["ITEM_KINDS", "ItemInPlay", "ItemKind", "Played"]

# By the name that a `VisitItem` stores.
ITEM_KINDS: dict[str, ItemKind] = {
    kind.name: kind
    for kind in (
        *(QuickFactKind(), BracketedKind(), RobotsTurnKind(), OwnTurnKind()),
        *(HiddenDieKind(), EveryWayKind(), KeepOrRollKind()),
    )
}
