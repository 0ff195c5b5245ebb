"""The kinds of item in a visit to the Trail. Each is one `ItemKind`, in a module of its own."""

from .hand import HandKind
from .kind import ItemInPlay, ItemKind, Played
from .puzzle import EveryWayKind, HiddenDieKind, KeepOrRollKind
from .quick_fact import QuickFactKind

__all__ = ["ITEM_KINDS", "ItemInPlay", "ItemKind", "Played"]

# By the name that a `VisitItem` stores.
ITEM_KINDS: dict[str, ItemKind] = {kind.name: kind for kind in (QuickFactKind(), HandKind())}
ITEM_KINDS |= {kind.name: kind for kind in (HiddenDieKind(), EveryWayKind(), KeepOrRollKind())}
