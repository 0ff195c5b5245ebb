from datetime import timedelta

from django.db import models
from django.utils import timezone

from .classes import Classroom
from .people import User

TOLD_FOR = timedelta(days=14)


class TeacherRemovalQuerySet(models.QuerySet["TeacherRemoval"]):
    def news_for(self, teacher: User) -> "TeacherRemovalQuerySet":
        recent = self.filter(teacher=teacher, removed_at__gt=timezone.now() - TOLD_FOR)
        return recent.exclude(classroom__teachers=teacher).select_related("classroom")


class TeacherRemoval(models.Model):
    """Records that a colleague removed a teacher from a class, so that the teacher can be told."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="+")
    teacher = models.ForeignKey(User, models.CASCADE, related_name="+")
    removed_at = models.DateTimeField(default=timezone.now)

    objects = TeacherRemovalQuerySet.as_manager()

    def __str__(self) -> str:
        return f"removal {self.pk}"
