from datetime import date, datetime
from typing import Any

from django.db import models
from django.db.models import Case, Exists, F, OuterRef, Q, Subquery, When
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.access import classes_of
from classroom.models import Classroom, User
from gameplay.engine.focus import WEAK_SPOTS
from plumbing.prepared import Blank

from .options import GameOptions, new_seed
from .plans import Group, Pattern, Series

# A child with such a seat has the assignment, even if they are not among its chosen students.
HOLDS_A_GAME = Q(counted=True) | Q(playing=True)


def open_at(now: datetime | Blank) -> Q:
    """The condition that an assignment can be played. It stays open past its due time."""
    return _has_its_turn(now) & Q(closed_at=None, archived_at=None)


def _has_its_turn(now: datetime | Blank) -> Q:
    return Q(opens_at__lte=now) & (Q(gives_way_at=None) | Q(gives_way_at__gt=now))


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def open(self) -> "AssignmentQuerySet":
        """The assignments that can be played now."""
        return self.filter(open_at(timezone.now()))

    def not_called_off(self) -> "AssignmentQuerySet":
        """Leave out the assignments that were closed before they opened."""
        return self.filter(Q(closed_at=None) | Q(closed_at__gte=F("opens_at")))

    def to_come(self) -> "AssignmentQuerySet":
        return self.filter(opens_at__gt=timezone.now())

    def listed(self) -> "AssignmentQuerySet":
        """Those that get a row in a teacher's list.

        A series is shown by its open sessions, or else by the next that will open. So its row says
        Closed only when nothing more is to come.
        """
        now, kept = timezone.now(), self.filter(archived_at=None)
        preference = Case(
            When(closed_at=None, opens_at__gt=now, then=0),
            When(opens_at__lte=now, closed_at__gte=F("opens_at"), then=1),
            default=2,
        )
        current = kept.filter(_has_its_turn(now) | Q(opens_at__gt=now), series=OuterRef("series"))
        stands_in = Q(pk=Subquery(current.order_by(preference, "opens_at").values("pk")[:1]))
        has_one_open = Q(series__in=kept.open().exclude(series=None).values("series"))
        return kept.filter(Q(series=None) | open_at(now) | (~has_one_open & stands_in))

    def given_to(self, student: User) -> "AssignmentQuerySet":
        chosen = Assignment.chosen_students.through.objects.filter(
            assignment=OuterRef("pk"), user=student
        )
        holds_a_game = student.seats.filter(HOLDS_A_GAME, assignment=OuterRef("pk"))
        has_it = Q(whole_class=True) | Exists(chosen) | Exists(holds_a_game)
        return self.filter(has_it, classroom__in=classes_of(student))


class Assignment(GameOptions):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="assignments")
    # Only what a teacher typed. Show `str(assignment)`, which makes one up where this is empty.
    title = models.CharField(_("title"), max_length=80, blank=True)
    # The whole class includes whoever joins it before this closes.
    whole_class = models.BooleanField(default=True)
    chosen_students = models.ManyToManyField(User, blank=True, related_name="+")
    # Where the chosen students came from. They follow changes to it, until this is closed.
    group = models.ForeignKey(
        Group, models.SET_NULL, null=True, blank=True, related_name="assignments"
    )
    series = models.ForeignKey(
        Series, models.SET_NULL, null=True, blank=True, related_name="assignments"
    )
    # When the next session of its series replaces it. From then it counts as closed, though nothing
    # is written.
    gives_way_at = models.DateTimeField(null=True, blank=True)
    same_dice = models.BooleanField(_("same dice for everyone"), default=False)
    # Secret: whoever knows it knows the coming dice.
    seed = models.CharField(max_length=32, default=new_seed, editable=False)
    opens_at = models.DateTimeField(_("opens"), default=timezone.now)
    due_at = models.DateTimeField(_("due"), null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)
    reopened_at = models.DateTimeField(null=True, blank=True)
    archived_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(rounds__isnull=False) | Q(limit__isnull=False), name="assignment_ends"
            )
        ]

    def __str__(self) -> str:
        return self.title or self.made_up_title

    @property
    def made_up_title(self) -> str:
        """A title for one that has none.

        It is never stored, so that it follows an edit and is in the reader's language.
        """
        if self.skill == WEAK_SPOTS:
            return gettext("Practise your weak spots")
        if self.skill and not self.format.gives_a_mark:
            return self.format.title(self.skill)
        # Translators: the title of a session that has none, as in "Solo game, 4 March".
        return gettext("%(game)s, %(day)s") % {
            "game": self.format.title(self.skill),
            "day": date_format(self.day, "MONTH_DAY_FORMAT"),
        }

    @property
    def day(self) -> date:
        """The day when it opens, on the class's clock."""
        return self.opens_at.astimezone(self.classroom.zone).date()

    @property
    def pattern(self) -> Pattern | None:
        """The weekdays and times that its series keeps on its day."""
        return self.series.pattern_on(self.day) if self.series else None

    @property
    def open_since(self) -> datetime:
        return max(self.opens_at, self.reopened_at or self.opens_at)

    @property
    def is_open(self) -> bool:
        return self.opens_at <= timezone.now() and not self.is_closed

    @property
    def is_closed(self) -> bool:
        gave_way = self.gives_way_at is not None and self.gives_way_at <= timezone.now()
        return bool(self.closed_at or self.archived_at or gave_way)

    @property
    def takes_no_more_play(self) -> bool:
        """Whether it or its class has ended. Archiving a class does not close its sessions."""
        return self.is_closed or self.classroom.archived_at is not None

    @property
    def can_be_played(self) -> bool:
        return self.is_open and not self.takes_no_more_play

    @property
    def is_over(self) -> bool:
        """Whether it has opened and closed. Its report is then fixed, until it is reopened."""
        return self.opens_at <= timezone.now() and self.is_closed

    @property
    def closed_since(self) -> datetime | None:
        """When it stopped taking work. None if it has not."""
        ends = [self.closed_at, self.archived_at, self.gives_way_at]
        return min(filter(None, ends)) if self.is_closed else None

    @property
    def is_overdue(self) -> bool:
        return self.due_at is not None and self.due_at < timezone.now()

    @property
    def link_path(self) -> str:
        """Return the path of the link for students.

        A repeat's link also names its series, so that it still works if that day is dropped.
        """
        ids = [self.classroom.code, self.pk]
        if self.series_id:
            return reverse("gameplay:series_link", args=[*ids, self.series_id])
        return reverse("gameplay:assignment_link", args=ids)

    def choices(self) -> dict[str, Any]:
        """Return everything that the teacher chose, except the times and the list of students."""
        names = ("title", "whole_class", "group", "same_dice")
        return {name: getattr(self, name) for name in names} | dict(self.options())

    def students(self) -> models.QuerySet[User]:
        """Return the students in the class whom the teacher gave it to."""
        students = self.classroom.students()
        return students if self.whole_class else students.filter(pk__in=self.chosen_students.all())
