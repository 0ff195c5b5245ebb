"""The one record of who was in which class, and when."""

from datetime import datetime

from django.db import models
from django.db.models import Exists, OuterRef, Q

from .people import User


class Ending(models.TextChoices):
    """Why a place ended."""

    REMOVED = "removed"
    MOVED = "moved"
    # The class ended, and the child went on to another.
    MOVED_UP = "moved up"
    # The class ended at a new year, and the child left the school with it.
    LEFT_SCHOOL = "left school"
    # The class ended, and nobody said where the child went.
    CLASS_ENDED = "class ended"
    # The class's teacher said no to a request.
    DECLINED = "declined"
    # The child's home class said no to a request.
    NOT_AGREED = "not agreed"


MOVES = [Ending.MOVED, Ending.MOVED_UP]
# These children stay on the archived class's list, and come back if the class does.
WITH_THE_CLASS = [Ending.LEFT_SCHOOL, Ending.CLASS_ENDED]
NOT_LEFT = ["", *WITH_THE_CLASS]


class PlaceQuerySet(models.QuerySet["Place"]):
    def taken_up(self) -> "PlaceQuerySet":
        """Every stay in a class, past or present. Requests are left out."""
        return self.filter(started_at__isnull=False)

    def current(self) -> "PlaceQuerySet":
        """The places in which children can play today."""
        return self.taken_up().filter(ended_at=None)

    def listed(self) -> "PlaceQuerySet":
        """The places on a class's list: current ones, and those that were archived with it."""
        return self.taken_up().not_left()

    def waiting(self) -> "PlaceQuerySet":
        """The requests that have no answer yet."""
        return self.filter(started_at=None, ended_at=None)

    def not_left(self) -> "PlaceQuerySet":
        """Listed places and requests. A child has at most one of these in a class."""
        return self.filter(ending__in=NOT_LEFT)

    def left(self) -> "PlaceQuerySet":
        """The past stays of children who are not on that class's list again."""
        back = Place.objects.listed().filter(
            classroom=OuterRef("classroom"), student=OuterRef("student")
        )
        return self.taken_up().exclude(ending__in=NOT_LEFT).filter(~Exists(back))

    def moves(self) -> "PlaceQuerySet":
        return self.filter(ending__in=MOVES)

    def leavers(self) -> "PlaceQuerySet":
        """The last places of children who left the school, and have not come back to it."""
        theirs = Place.objects.taken_up().filter(student=OuterRef("student"))
        since = theirs.filter(Q(ended_at=None) | Q(started_at__gt=OuterRef("ended_at")))
        return self.filter(~Exists(since), ending=Ending.LEFT_SCHOOL)


class Place(models.Model):
    """One stay of a child in a class, or a request for one. Coming back makes a new place."""

    student = models.ForeignKey(User, models.CASCADE, related_name="places")
    # Empty once the class is erased. The record of a move is kept, because the child's history
    # follows it.
    classroom = models.ForeignKey(
        "Classroom", models.SET_NULL, null=True, blank=True, related_name="places"
    )
    # Empty for a request.
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    ending = models.CharField(max_length=12, choices=Ending, blank=True)
    moved_to = models.ForeignKey(
        "Classroom", models.SET_NULL, null=True, blank=True, related_name="arrivals"
    )
    # For a request: the class has said yes, and the child's home class has yet to agree.
    waits_for_home = models.BooleanField(default=False)
    # The school's own ID for the child, from a roster.
    roster_id = models.CharField(max_length=100, blank=True)
    # The name as it was first listed, so that the same list still finds a renamed child.
    roster_name = models.CharField(max_length=301, blank=True)

    # For a leaver: an administrator has chosen not to have them erased.
    is_kept = models.BooleanField(default=False)
    # For a leaver: empty until notice is given.
    erase_at = models.DateTimeField(null=True, blank=True)
    # When a server began to erase the leaver, so that the other servers leave it to that one.
    claimed_at = models.DateTimeField(null=True, blank=True)

    objects = PlaceQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["classroom", "student"],
                condition=Q(ending__in=[str(ending) for ending in NOT_LEFT]),
                name="one_place_at_a_time",
            ),
            models.CheckConstraint(
                condition=Q(ended_at=None, ending="") | (Q(ended_at__isnull=False) & ~Q(ending="")),
                name="an_ended_place_says_why",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.student} in {self.classroom}"

    @property
    def is_listed(self) -> bool:
        return self.started_at is not None and self.ending in NOT_LEFT

    @property
    def is_a_move(self) -> bool:
        return self.ending in MOVES

    def had_begun_by(self, moment: datetime) -> bool:
        return self.started_at is not None and self.started_at <= moment

    def covers(self, moment: datetime | None) -> bool:
        """Whether the child was in the class at that moment. None stands for the present."""
        if moment is None:
            return self.started_at is not None and self.ended_at is None
        return self.had_begun_by(moment) and (self.ended_at is None or moment <= self.ended_at)
