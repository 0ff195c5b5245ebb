from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom.access import classes_of
from classroom.models import Classroom, User

from .options import GameOptions, new_seed


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def open(self) -> "AssignmentQuerySet":
        """Those that can be played now. Work past its due time is late, not shut out."""
        return self.filter(opens_at__lte=timezone.now(), closed_at=None, archived_at=None)

    def given_to(self, student: User) -> "AssignmentQuerySet":
        chosen = Assignment.chosen_students.through.objects.filter(
            assignment=OuterRef("pk"), user=student
        )
        return self.filter(Q(whole_class=True) | Exists(chosen), classroom__in=classes_of(student))


class Assignment(GameOptions):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="assignments")
    title = models.CharField(_("title"), max_length=80)
    # The whole class includes whoever joins it later.
    whole_class = models.BooleanField(default=True)
    chosen_students = models.ManyToManyField(User, blank=True, related_name="+")
    same_dice = models.BooleanField(_("same dice for everyone"), default=False)
    # Secret: whoever knows it knows the coming dice.
    seed = models.CharField(max_length=32, default=new_seed, editable=False)
    opens_at = models.DateTimeField(_("opens"), default=timezone.now)
    due_at = models.DateTimeField(_("due"), null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)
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
        return self.title

    @property
    def is_open(self) -> bool:
        return self.opens_at <= timezone.now() and not self.closed_at and not self.archived_at

    @property
    def is_overdue(self) -> bool:
        return self.due_at is not None and self.due_at < timezone.now()

    def students(self) -> models.QuerySet[User]:
        """Everyone in the class who has this to do."""
        students = self.classroom.students()
        return students if self.whole_class else students.filter(pk__in=self.chosen_students.all())
