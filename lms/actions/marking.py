"""Working marks out and queueing them.

Nothing in gameplay calls this. It notices that an assignment's games have changed, whatever
changed them, so a move does no more with a platform than without one.
"""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, F, Max, QuerySet, Sum
from django.utils import timezone

from classroom.history import register_of
from gameplay.engine.checks import QUESTIONS
from gameplay.models import Assignment, Game
from gameplay.reports.figures import Share, accuracy_by_student
from gameplay.reports.marks import marks_in
from gameplay.reports.scope import Scope
from gameplay.reports.standing import Standing, class_standings
from lms.models import Link, Mark, Marking, Person, Platform

# Canvas counts every mark as a submission, so a mark for unfinished work waits until the child
# stops.
UNFINISHED_WAITS = timedelta(minutes=2)
# An archived class is watched only this long, so that past years cost nothing. A class that is
# brought back catches up.
WATCHED_AFTER_ARCHIVING = timedelta(days=30)


class Score(NamedTuple):
    percent: int | None = None
    finished_at: datetime | None = None


def changed_links(platform: Platform) -> list[tuple[Link, str]]:
    """List the links whose marks may be out of date, each with its new `marked_from`."""
    links_there = Link.objects.filter(course__platform=platform).exclude(
        course__classroom__archived_at__lt=timezone.now() - WATCHED_AFTER_ARCHIVING
    )
    marked = links_there.exclude(line_item="").exclude(marking=Marking.NONE)
    links = list(marked.order_by("pk"))
    if not links:
        return []
    games = Game.objects.filter(assignment__in=marked.values("assignment")).values("assignment")
    totals = games.annotate(count=Count("pk"), versions=Sum("version"), moved=Max("moved_at"))
    play = {row["assignment"]: row for row in totals}
    people = defaultdict(list)
    in_class = Person.objects.filter(
        platform=platform, user__places__classroom=F("learns_in__classroom")
    )
    for course, *who in in_class.order_by("pk").values_list("learns_in", "pk", "user"):
        people[course].append(who)
    changed = []
    for link in links:
        sources = (link.assignment_id, link.marking, play.get(link.assignment_id or 0))
        digest = hashlib.sha256(repr((sources, people[link.course_id])).encode()).hexdigest()
        if digest != link.marked_from:
            changed.append((link, digest))
    return changed


def queue_marks(link: Link, marked_from: str) -> None:
    scores, now = _scores(link), timezone.now()
    with transaction.atomic():
        # Another worker may have queued later marks since these were worked out.
        same = Link.objects.filter(
            pk=link.pk, line_item=link.line_item, marked_from=link.marked_from
        )
        if not same.update(marked_from=marked_from):
            return
        marks = {mark.person_id: mark for mark in link.marks.all()}
        for person_id in Person.objects.filter(pk__in=scores).values_list("pk", flat=True):
            score = scores[person_id]
            mark = marks.get(person_id) or Mark(link=link, person_id=person_id)
            if score != (mark.percent, mark.finished_at):
                mark.percent, mark.finished_at = score
                is_under_way = score.percent is not None and not score.finished_at
                mark.due_at = now + UNFINISHED_WAITS if is_under_way else now
                mark.queued_at, mark.arrived_at, mark.refusals, mark.problem = now, None, 0, {}
                mark.save()


def _scores(link: Link) -> dict[int, Score]:
    """Work out each person's mark.

    A child who has left the class keeps theirs. Someone who was unlinked has theirs taken back.
    """
    scores = dict.fromkeys(
        link.marks.filter(person__user=None).values_list("person", flat=True), Score()
    )
    assignment = link.assignment
    if assignment is None:
        return scores
    classroom = assignment.classroom
    register = register_of(classroom)
    standing_of = class_standings([assignment], register)[assignment.pk]
    marked = [child for child in register if child.pk in standing_of or not child.has_left]
    people = dict(link.course.learners.filter(user__in=marked).values_list("user", "pk"))
    accuracy = _accuracy(assignment)
    for student_id, person_id in people.items():
        scores[person_id] = Score()
        if standing := standing_of.get(student_id):
            by_accuracy = link.marking == Marking.ACCURACY
            percent = accuracy[student_id].percent if by_accuracy else _completion(standing)
            if percent is not None:
                scores[person_id] = Score(percent, standing.finished_at)
    return scores


def _accuracy(assignment: Assignment) -> Mapping[int, Share]:
    """Return each student's accuracy by ID. For a check it is the mark of a finished sitting."""
    if not assignment.format.gives_a_mark:
        return accuracy_by_student(Scope(assignment.classroom, assignment=assignment))
    marks = marks_in([assignment])[assignment.pk]
    return defaultdict(Share, {pk: Share(it.value, QUESTIONS) for pk, it in marks.items()})


def _completion(standing: Standing) -> int | None:
    if standing.finished:
        return 100
    if not (standing.turns and standing.rounds):
        return None
    return Share(min(standing.turns, standing.rounds), standing.rounds).percent


@transaction.atomic
def send_again(platform: Platform, marks: QuerySet[Mark]) -> int:
    """Make the marks that have not arrived due now, and return how many there are."""
    now = timezone.now()
    # End the platform's rest only after an outage. Otherwise it means that a worker is sending now.
    Platform.objects.filter(pk=platform.pk, outages__gt=0).update(resting_until=now)
    return marks.filter(arrived_at=None).update(due_at=now, refusals=0)
