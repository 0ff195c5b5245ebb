"""Store the stars and the stop that each child had under the second release's rules.

Those rules worked them out from the answers, so this is the last copy of them.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef

from gameplay.engine.equation import Step
from gameplay.engine.faces import Sign
from gameplay.engine.facts import Fact
from gameplay.engine.learning import STOPS, Stop, topic_of


@dataclass
class Memory:
    """Bayesian Knowledge Tracing of one fact or skill, with chances in thousandths."""

    chance: int = 500
    recent: list[bool] = field(default_factory=list)
    rights: int = 0
    days_right: int = 0
    right_day: int = 0
    seen_day: int = 0
    was_known: bool = False
    best_recent: int = 0

    def add(self, right: bool, day: int, helped: bool, is_a_fact: bool) -> None:
        guess = 0.7 if is_a_fact and self.seen_day == day else 0.2
        self.seen_day = day
        if right and helped:
            return
        if_known = self.chance / 1000 * (0.92 if right else 0.08)
        if_unknown = (1 - self.chance / 1000) * (guess if right else 1 - guess)
        known = if_known / (if_known + if_unknown)
        self.chance = min(990, round(1000 * (known + (1 - known) * 0.1)))
        self.rights += right
        if right and day > self.right_day:
            self.days_right, self.right_day = self.days_right + 1, day
        self.recent = [*self.recent[-7:], right]
        self.best_recent = max(self.best_recent, sum(self.recent))
        self.was_known |= self.chance >= 900 and self.days_right >= 2


# For each topic, its answers given unaided, and those given with a picture as a support.
Memories = dict[Any, tuple[Memory, Memory]]


def keep_earlier_stars(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("gameplay", model).objects.using(schema_editor.connection.alias)

    answers = rows("FirstAnswer").filter(counted=True, student__isnull=False)
    placings = rows("Visit").filter(
        kind="placing", seat__counted=True, seat__game__status="finished"
    )
    starts = dict(placings.order_by("pk").values_list("seat__player", "stop"))
    starts |= dict(rows("TrailMove").values_list("student", "stop"))
    visits_since = rows("Visit").filter(
        kind="stop",
        stop=OuterRef("stop"),
        seat__player=OuterRef("student"),
        seat__counted=True,
        seat__game__status="finished",
        seat__game__finished_at__gt=OuterRef("moved_at"),
    )
    earlier = rows("EarlierStars")
    for student in {*answers.values_list("student", flat=True).distinct(), *starts} - {None}:
        memories = _memories(answers.filter(student=student).exclude(asked="score_check"))
        stars = {stop: _stars(stop, memories) for stop in STOPS}
        start = next((stop for stop in STOPS if stop.key == starts.get(student)), None)
        ahead = STOPS[start.number :] if start else ()
        reached = next((stop for stop in ahead if stars[stop] < 2), ahead[-1] if ahead else None)
        earlier.bulk_create(
            earlier.model(student_id=student, stop=stop.key, stars=count, reached=stop is reached)
            for stop, count in stars.items()
            if count or stop is reached
        )
        if reached is not start:
            # They have gone on from where a teacher put them. The new model would send them back
            # there if it was less sure of that stop than the old one.
            rows("TrailMove").filter(Exists(visits_since), student=student).delete()


def _memories(answers: Any) -> Memories:
    memories: Memories = defaultdict(lambda: (Memory(), Memory()))
    columns = answers.order_by("pk").values_list("step", "skill", "right", "day", "help")
    for step, skill, right, day, help in columns:
        topic = skill or _topic(step)
        alone, pictured = memories[topic]
        alone.add(right, day.toordinal(), bool(help), isinstance(topic, Fact))
        if help == "support":
            pictured.add(right, day.toordinal(), False, False)
    return memories


def _topic(written: str) -> Any:
    """The fact or the skill of one step in whole numbers. Any other row counted for nothing."""
    if not (parts := re.fullmatch(r"([0-9]+) (.) ([0-9]+)", written)):
        return None
    step = Step(int(parts[1]), Sign(parts[2]), int(parts[3]))
    topic = topic_of(step)
    is_within_the_tables = sorted((step.left, step.right, step.result))[1] <= 12
    return None if topic == "two_digit_times" and is_within_the_tables else topic


def _stars(stop: Stop, memories: Memories) -> int:
    both = [memories[topic] for topic in stop.topics]
    rights = [alone.rights + pictured.rights for alone, pictured in both]
    known = [alone.was_known or pictured.was_known for alone, pictured in both]
    days = min(max(alone.days_right, pictured.days_right) for alone, pictured in both)
    if stop.topic:
        practised = min(rights[0] / 20, max(it.best_recent for it in both[0]) / 7, 1)
        progress = practised if known[0] else practised / 2
    else:
        needed = round(len(both) * 90 / 100)
        progress = (min(sum(map(bool, rights)), needed) + min(sum(known), needed)) / (2 * needed)
    if progress < 1:
        return int(progress >= 0.5)
    return 3 if all(known) and days >= (6 if stop.topic else 3) else 2


class Migration(migrations.Migration):
    dependencies = [("gameplay", "0006_record_earlier_answers")]

    operations = [migrations.RunPython(keep_earlier_stars, migrations.RunPython.noop)]
