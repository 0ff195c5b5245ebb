"""The figures that are counted over whole turns with five dice. See docs/figures.md."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Count, F, Max, Q, QuerySet, Sum
from django.utils.translation import gettext as _

from gameplay.engine.faces import Sign
from gameplay.engine.practice import SKILL_OF_SIGN, Skill
from gameplay.models import Turn
from gameplay.models.formats import WITH_REROLLS
from gameplay.models.turns import RIGHT_BY_SKILL, finished

from .scope import Scope

# A skill is weak once it is missed this often, and in at least one try of this many.
MISSES_TO_BE_WEAK, ONE_TRY_IN = 2, 3

SCORED = Q(status=Turn.Status.SCORED)
FINISHED = finished()
HINTED = Q(highest_hint__gt=0) | Q(coached=True)
# A turn in which the dice were only rolled says nothing yet about the player.
PLAYED = FINISHED | HINTED | Q(accurate__isnull=False)
COULD_FIND_BEST = SCORED & ~HINTED & ~Q(best_equation="")
# A hand that is dealt once offers no choice.
CHOSE_ROLLS_ALONE = SCORED & Q(coached=False) & Q(mode__in=WITH_REROLLS)

# Doing the steps in the wrong order calls for brackets, not for either sign.
IN_THE_WRONG_ORDER = Q((RIGHT_BY_SKILL[Skill.BRACKETS], False))

ACCURACY = {
    "right": Count("pk", filter=Q(accurate=True)),
    "checked": Count("accurate"),
    "hinted_first": Count("pk", filter=Q(kept_out=True)),
}
TURN_COUNTS = {
    **ACCURACY,
    "finished": Count("pk", filter=FINISHED),
    "played": Count("pk", filter=PLAYED),
    "hinted": Count("pk", filter=HINTED),
    "with_coach": Count("pk", filter=Q(coached=True)),
    "top_hint": Max("highest_hint"),
    "could_find_best": Count("pk", filter=COULD_FIND_BEST),
    "found_best": Count("pk", filter=Q(points=F("best_points")) & COULD_FIND_BEST),
    "above_best": Sum(F("points") - F("best_points"), filter=COULD_FIND_BEST),
    "chose_rolls": Count("pk", filter=CHOSE_ROLLS_ALONE),
    "given_away": Sum("points_given_away", filter=CHOSE_ROLLS_ALONE),
    **{f"right_{s}": Count("pk", filter=Q((column, True))) for s, column in RIGHT_BY_SKILL.items()},
    **{f"checked_{s}": Count(column) for s, column in RIGHT_BY_SKILL.items()},
    **{
        f"misordered_{s}": Count("pk", filter=Q((RIGHT_BY_SKILL[s], False)) & IN_THE_WRONG_ORDER)
        for s in SKILL_OF_SIGN.values()
    },
}
CHECK_COUNTS = {"scores_right": Count("pk", filter=Q(right=True)), "scores": Count("pk")}


@dataclass(frozen=True)
class Share:
    """A count out of a total, such as 7 of 9. Out of 0, it is false and has no percentage."""

    count: int = 0
    of: int = 0
    # Whether this is missed often enough to need attention.
    is_weak: bool = field(default=False, compare=False)

    def __bool__(self) -> bool:
        return self.of > 0

    def __str__(self) -> str:
        if not self:
            return _("no turns yet")
        return _("%(count)d of %(of)d") % {"count": self.count, "of": self.of}

    def is_below(self, percent: int) -> bool:
        return 100 * self.count < percent * self.of

    @property
    def fraction(self) -> float | None:
        return self.count / self.of if self else None

    @property
    def percent(self) -> int | None:
        """The percentage, rounded half up. It is 100 or 0 only where that is exact."""
        if not self:
            return None
        rounded = (200 * self.count + self.of) // (2 * self.of)
        return min(max(rounded, 1), 99) if 0 < self.count < self.of else rounded


@dataclass(frozen=True)
class Mean:
    total: float = 0
    turns: int = 0

    def __bool__(self) -> bool:
        return self.turns > 0

    @property
    def value(self) -> float | None:
        return round(self.total / self.turns, 2) if self else None


@dataclass
class Figures:
    """One student's figures, or several students' together."""

    counts: dict[str, Any] = field(default_factory=lambda: defaultdict(int))

    @classmethod
    def together(cls, parts: Iterable["Figures"]) -> "Figures":
        whole = cls()
        for part in parts:
            whole.add(part.counts)
        return whole

    def add(self, counts: dict[str, Any]) -> None:
        for name, count in counts.items():
            combine = max if name == "top_hint" else sum
            self.counts[name] = combine((self.counts[name], count or 0))

    def _share(self, count: str, of: str) -> Share:
        return Share(self.counts[count], self.counts[of])

    def _judged(self, right: str, checked: str, excused: int = 0) -> Share:
        tries = self.counts[checked] - excused
        misses = tries - self.counts[right]
        is_weak = misses >= MISSES_TO_BE_WEAK and ONE_TRY_IN * misses >= tries
        return Share(self.counts[right], self.counts[checked], is_weak)

    @property
    def finished_turns(self) -> int:
        return self.counts["finished"]

    @property
    def played_turns(self) -> int:
        """How many turns are finished, or have had an answer or a hint."""
        return self.counts["played"]

    @property
    def accuracy(self) -> Share:
        return self._judged("right", "checked")

    @property
    def kept_out(self) -> int:
        """The turns that hints kept out of accuracy."""
        return self.counts["hinted_first"]

    def accuracy_in(self, skill: Skill) -> Share:
        misordered = self.counts.get(f"misordered_{skill}", 0)
        return self._judged(f"right_{skill}", f"checked_{skill}", excused=misordered)

    @property
    def by_sign(self) -> dict[Sign, Share]:
        return {sign: self.accuracy_in(skill) for sign, skill in SKILL_OF_SIGN.items()}

    @property
    def best_found(self) -> Share:
        return self._share("found_best", "could_find_best")

    @property
    def points_above_best(self) -> Mean:
        return Mean(self.counts["above_best"], self.counts["could_find_best"])

    @property
    def hint_use(self) -> Share:
        return self._share("hinted", "played")

    @property
    def highest_hint(self) -> int:
        return self.counts["top_hint"]

    @property
    def coached_turns(self) -> int:
        return self.counts["with_coach"]

    @property
    def score_checks(self) -> Share:
        return self._share("scores_right", "scores")

    @property
    def roll_choices(self) -> Mean:
        return Mean(self.counts["given_away"], self.counts["chose_rolls"])


def counted_by(groups: QuerySet[Any, Any], counts: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Return a row of these counts for each group in a `values()` query."""
    return list(groups.annotate(**counts))


def figures_by_student(scope: Scope) -> dict[int, Figures]:
    """Return each student's figures by ID, in two queries.

    They are empty for one who has not played.
    """
    figures: dict[int, Figures] = defaultdict(Figures)
    turns = counted_by(scope.turns().values("student"), TURN_COUNTS)
    first_tries = counted_by(scope.score_checks().filter(number=1).values("student"), CHECK_COUNTS)
    for counts in (*turns, *first_tries):
        figures[counts.pop("student")].add(counts)
    return figures


def figures_of(scope: Scope) -> Figures:
    by_student = figures_by_student(scope)
    return by_student[scope.student.pk] if scope.student else Figures.together(by_student.values())


def accuracy_by_student(scope: Scope) -> dict[int, Share]:
    """Return each student's accuracy by ID, in one query.

    It is empty for one who has not played.
    """
    rows = counted_by(scope.turns().values("student"), ACCURACY)
    return defaultdict(Share, {row["student"]: Share(row["right"], row["checked"]) for row in rows})
