"""Visits to the Trail, and what is kept about a child from class to class."""

import json
from copy import copy
from functools import lru_cache

from django.db import models
from django.db.models.functions import Cast
from django.utils import timezone

from classroom.models import User
from gameplay.engine import trail
from gameplay.engine.equation import Step
from gameplay.engine.trail.items import LINED_UP

from .games import Seat


class Visit(models.Model):
    """One visit to the Trail.

    It belongs to a seat, so it follows when its game is moved, left out or erased.
    """

    class Kind(models.TextChoices):
        # A child's first visit, which has no stop until it has found their place.
        PLACING = "placing"
        STOP = "stop"
        HAND_OF_THE_DAY = "daily"

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    kind = models.CharField(max_length=8, choices=Kind)
    # The key of the stop that was visited. A first visit gets one when it ends.
    stop = models.CharField(max_length=24, blank=True)
    # The teacher's tables for that week, as a list of numbers.
    times_tables = models.JSONField(default=list, blank=True)
    # The key of the way to a fact that the teacher has taught this child's group, if any.
    way = models.CharField(max_length=24, blank=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.stop}"


class VisitItem(models.Model):
    """One thing that a visit asked. What the child typed is in the record of answers."""

    visit = models.ForeignKey(Visit, models.CASCADE, related_name="items", db_index=False)
    # The first is 1.
    number = models.PositiveSmallIntegerField()
    # A key of `engine.trail.KINDS`.
    kind = models.CharField(max_length=16, default=trail.QuickFact.kind)
    # Three faces in the order that they were laid, or the five of a hand.
    faces = models.CharField(max_length=24)
    # The topic of a hand that was dealt before visits were matches.
    dealt_for = models.CharField(max_length=24, blank=True)
    # A picture was showing, or a hint was taken.
    helped = models.BooleanField(default=False)
    # A picture showed only as one of this child's supports: the fact's own, or dots on the dice.
    supported = models.BooleanField(default=False, db_default=False)

    # Whatever else its kind needs to keep.
    state = models.JSONField(default=dict, blank=True)

    # Whether the arithmetic of the first answer was right.
    right = models.BooleanField(null=True, blank=True)
    answered_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["visit", "number"], name="each_item_once")]

    def __str__(self) -> str:
        return self.faces

    def without_its_line(self) -> "VisitItem":
        """Return a copy to keep for good, without the quick facts that were lined up behind it."""
        row = copy(self)
        row.state = {key: value for key, value in self.state.items() if key != LINED_UP}
        return row

    @property
    def item(self) -> trail.Item:
        return trail.KINDS[self.kind].read(self.faces, self.state)

    @property
    def as_answered(self) -> trail.Answered:
        return trail.Answered(self.item, bool(self.right))

    @property
    def is_quick_fact(self) -> bool:
        return self.kind == trail.QuickFact.kind

    @property
    def step(self) -> Step:
        return Step.parse(self.faces)


# What `read_answered` takes. Each move reads all of a visit's items, and a live board a class's.
ANSWERED_COLUMNS = ("kind", "faces", Cast("state", models.TextField()), "right")


@lru_cache(maxsize=8192)
def read_answered(kind: str, faces: str, state: str, right: bool | None) -> trail.Answered:
    return trail.Answered(trail.KINDS[kind].read(faces, json.loads(state)), bool(right))


class TrailMove(models.Model):
    """Where a teacher last put a child."""

    student = models.OneToOneField(User, models.CASCADE, primary_key=True)
    stop = models.CharField(max_length=24)
    # The key of the way to a fact that they were taught for it, if any.
    way = models.CharField(max_length=24, blank=True)
    moved_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.stop
