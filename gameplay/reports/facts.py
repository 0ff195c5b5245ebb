"""The grid of facts, for one child or for a class."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import date

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from gameplay.engine.equation import Step
from gameplay.engine.faces import Sign
from gameplay.engine.facts import ADDENDS, ALL_FACTS, FACTORS, Fact, fact_in
from gameplay.engine.learning import Status

from .children import Child
from .figures import Share

FACTS_OF_SIGN = {sign: [fact for fact in ALL_FACTS if fact.sign is sign] for sign in Sign}
# A class's square takes the first shade whose percentage of the whole class knows the fact.
SHADES = (("nearly_all", 80), ("half_or_more", 50), ("under_half", 0))


class Shown(TextChoices):
    """What a page says of one child and one fact."""

    BY_HEART = "by_heart", pgettext_lazy("a fact", "By heart")
    WORKED_OUT = "worked_out", pgettext_lazy("a fact", "Worked out")
    # Known, with no time to tell which of those two it is.
    KNOWN = "known", pgettext_lazy("a fact", "Known")
    BEING_LEARNT = "being_learnt", pgettext_lazy("a fact", "Being learnt")
    OFTEN_MISSED = "often_missed", pgettext_lazy("a fact", "Often missed")
    NOT_MET = "not_met", pgettext_lazy("a fact", "Not met yet")


def shown_for(child: Child, fact: Fact) -> Shown:
    estimate = child.estimates[fact]
    if not estimate.is_known:
        if not estimate.asked:
            return Shown.NOT_MET
        return Shown.OFTEN_MISSED if fact in child.often_missed else Shown.BEING_LEARNT
    if not child.is_timed or estimate.seconds is None:
        return Shown.KNOWN
    return Shown.BY_HEART if estimate.status is Status.BY_HEART else Shown.WORKED_OUT


@dataclass(frozen=True)
class Square:
    fact: Fact
    # Its classes in the stylesheet, and the same in words.
    looks: list[str]
    words: list[str]
    # Drawn beneath its number, so that colour is never the only signal.
    mark: str

    @property
    def number(self) -> int:
        """The sum or the product."""
        undoes = self.fact.sign in (Sign.SUBTRACT, Sign.DIVIDE)
        return self.fact.left if undoes else self.fact.answer


_MARKS = {
    Shown.BY_HEART: "✓✓",
    Shown.WORKED_OUT: "✓",
    Shown.KNOWN: "✓",
    Shown.BEING_LEARNT: "…",
    Shown.OFTEN_MISSED: "▼",
}


@dataclass(frozen=True)
class FactGrid:
    sign: Sign
    columns: list[str]
    rows: list[tuple[str, list[Square]]]


def childs_grid(child: Child, sign: Sign, since: date, *, gentle: bool = False) -> FactGrid:
    """A `gentle` grid is for the child to read, and says nothing of misses."""
    learnt = set(child.learnt_after(since))

    def square(fact: Fact) -> Square:
        shown, estimate = shown_for(child, fact), child.estimates[fact]
        if gentle and shown is Shown.OFTEN_MISSED:
            shown = Shown.BEING_LEARNT
        looks, words = [shown.value], [str(shown.label)]
        if estimate.is_known and not estimate.asked:
            looks.append("inferred")
            words.append(_("Not asked yet: judged from other facts"))
        if estimate.with_picture:
            words.append(_("Right, with a picture showing"))
        if fact in learnt:
            looks.append("new")
            words.append(_("Newly learnt"))
        return Square(fact, looks, words, _MARKS.get(shown, ""))

    return _grid(sign, square)


def class_grid(children: Collection[Child], sign: Sign) -> FactGrid:
    """Each square says one thing: how many of the whole class know the fact."""

    def square(fact: Fact) -> Square:
        know = Share(sum(it.knowledge.knows(fact, it.day) for it in children), len(children))
        shade = next(name for name, least in SHADES if not know.is_below(least))
        words = _("Known by %(count)d of %(of)d") % {"count": know.count, "of": know.of}
        return Square(fact, [shade if know.count else "not_met"], [words], f"✓{know.count}")

    return _grid(sign, square)


def _grid(sign: Sign, square: Callable[[Fact], Square]) -> FactGrid:
    """Lay out a sign's facts. A − or ÷ fact is in the same square as the + or × fact it undoes."""
    adds = sign in (Sign.ADD, Sign.SUBTRACT)
    undoes = sign in (Sign.SUBTRACT, Sign.DIVIDE)
    numbers = ADDENDS if adds else FACTORS

    def at(row: int, column: int) -> Square:
        whole = row + column if adds else row * column
        fact = fact_in(Step(whole if undoes else column, sign, row))
        assert fact is not None
        return square(fact)

    return FactGrid(
        sign,
        [f"={number}" if undoes else str(number) for number in numbers],
        [
            (f"{sign}{row}" if undoes else str(row), [at(row, column) for column in numbers])
            for row in numbers
        ],
    )


def sign_in_hand(children: Collection[Child]) -> Sign:
    """Return the sign that most of them are working on. Stops without facts count as ×."""
    signs = Counter(
        child.stop.facts[0].sign if child.stop.facts else Sign.MULTIPLY
        for child in children
        if child.stop
    )
    if signs:
        return signs.most_common(1)[0][0]
    products = FACTS_OF_SIGN[Sign.MULTIPLY]
    has_multiplied = any(it.knowledge.memory(fact).recent for it in children for fact in products)
    return Sign.MULTIPLY if has_multiplied else Sign.ADD
