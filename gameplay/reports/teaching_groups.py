"""What to teach next: up to three groups of children who need the same thing."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from statistics import median

from django.db.models import Count
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.models import User
from gameplay.engine.aims import Challenge
from gameplay.engine.diagnosis import Slip
from gameplay.engine.faces import Sign
from gameplay.engine.facts import Fact
from gameplay.engine.focus import Focus
from gameplay.engine.learning import STOP_BY_KEY, STOPS, Stop, Wider
from gameplay.engine.learning.memory import MISSED
from gameplay.engine.practice import Skill
from gameplay.models import FirstAnswer
from gameplay.trail_names import stop_name

from .children import Child
from .mistakes import RECURS_FROM
from .summary import RECENT_DAYS

MOST_GROUPS = 3
# A practice has eight turns.
FACTS_TO_PRACTISE = 8

# A group's key is a stop's, or one of these. Between groups of one size, the earlier key wins.
DIVIDING, HARD_FACTS, SPEED = "dividing", "hard_facts", "speed"
KEYS = (*(stop.key for stop in STOPS), DIVIDING, HARD_FACTS, SPEED)

_PRACTICE_OF_TOPIC = {
    Wider.ZERO_AND_ONE: Focus(mistake=Slip.ZERO_OR_ONE),
    Wider.BRACKETS: Focus(skill=Skill.BRACKETS),
    Wider.TWO_DIGIT_ADDING: Focus(skill=Challenge.TWO_DIGIT_ADDING),
    Wider.TWO_DIGIT_TIMES: Focus(skill=Challenge.TWO_DIGIT_TIMES),
}


@dataclass(frozen=True)
class TeachingGroup:
    # Names the group within its class, in a form that fits a URL.
    key: str
    # Each child, with the facts that show their need. A stop without facts has none.
    shown_by: dict[Child, Sequence[Fact]]

    @property
    def stop(self) -> Stop | None:
        return STOP_BY_KEY.get(self.key)

    @property
    def students(self) -> list[User]:
        return [child.student for child in self.shown_by]

    @property
    def title(self) -> str:
        if self.stop and self.stop.times_table:
            return _("Teach the %(number)s times table") % {"number": self.stop.times_table}
        if self.stop:
            return _("Teach “%(stop)s”") % {"stop": stop_name(self.stop)}
        return {
            DIVIDING: _("Teach dividing"),
            HARD_FACTS: _("Teach a few hard facts"),
            SPEED: _("Build speed"),
        }[self.key]

    @cached_property
    def facts(self) -> list[Fact]:
        """Those that most of the group need come first."""
        needed = Counter(fact for facts in self.shown_by.values() for fact in facts)
        return [fact for fact, _children in needed.most_common(FACTS_TO_PRACTISE)]

    @property
    def practice(self) -> Focus:
        if self.key == DIVIDING:
            return Focus(skill=Skill.DIVIDING)
        if self.stop and self.stop.topic:
            return _PRACTICE_OF_TOPIC[self.stop.topic]
        if self.stop and self.stop.times_table:
            return Focus.of_times_tables([self.stop.times_table])
        return Focus.of_facts(sorted(self.facts))


def teaching_groups(children: Sequence[Child]) -> list[TeachingGroup]:
    """Return the largest groups, with no child in two. Odd facts, and then speed, come last."""
    ungrouped = {child: _groups_for(child) for child in children}
    groups: list[TeachingGroup] = []
    while len(groups) < MOST_GROUPS:
        shown_by: dict[str, dict[Child, Sequence[Fact]]] = defaultdict(dict)
        for child, wanted in ungrouped.items():
            for key, facts in wanted.items():
                shown_by[key][child] = facts
        if not shown_by:
            break
        key = min(
            shown_by,
            key=lambda it: (it == SPEED, it == HARD_FACTS, -len(shown_by[it]), KEYS.index(it)),
        )
        groups.append(TeachingGroup(key, shown_by[key]))
        for child in shown_by[key]:
            del ungrouped[child]
    return groups


def _groups_for(child: Child) -> dict[str, Sequence[Fact]]:
    """Return the keys of the groups that would suit this child, with the facts that show it."""
    if child.missed_families:
        return {it.stop.key if it.stop else DIVIDING: it.facts for it in child.missed_families}
    if child.hard_facts:
        return {HARD_FACTS: child.hard_facts}
    return {SPEED: child.slow_facts} if child.works_most_out else {}


def evidence_for(group: TeachingGroup) -> str:
    """Say in a few words what happened with the group's first fact, or with its topic."""
    if group.stop and group.stop.topic:
        recent = "".join(it.knowledge.memory(group.stop.topic).recent for it in group.shown_by)
        words = _("Missed in %(misses)d of the latest %(tries)d tries")
        return words % {"misses": recent.count(MISSED), "tries": len(recent)}
    fact = group.facts[0]
    children = [child for child, facts in group.shown_by.items() if fact in facts]
    if group.key == SPEED:
        times = (child.knowledge.estimate(fact, child.day).seconds or 0 for child in children)
        seconds = round(median(times))
        words = ngettext("Right, in about %d second", "Right, in about %d seconds", seconds)
        return words % seconds
    typed, times_typed = _commonest_wrong_answer(fact, children)
    if times_typed >= RECURS_FROM:
        words = ngettext(
            "The wrong answer %(typed)s came %(times)d time",
            "The wrong answer %(typed)s came %(times)d times",
            times_typed,
        )
        return words % {"typed": typed, "times": times_typed}
    return ngettext("Missed by %d child", "Missed by %d children", len(children)) % len(children)


def _commonest_wrong_answer(fact: Fact, children: Sequence[Child]) -> tuple[str, int]:
    steps = [str(fact)]
    if fact.sign in (Sign.ADD, Sign.MULTIPLY):
        steps.append(f"{fact.right} {fact.sign} {fact.left}")
    misses = FirstAnswer.objects.counted().filter(
        student__in=[child.student for child in children],
        day__gt=children[0].today - timedelta(days=RECENT_DAYS),
        step__in=steps,
        right=False,
    )
    misses = misses.exclude(asked=FirstAnswer.Asked.OUT_OF_TIME)
    counted = misses.exclude(typed="").values_list("typed").annotate(times=Count("pk"))
    return counted.order_by("-times", "typed").first() or ("", 0)
