"""The children who have left the school, counted by the class that they left."""

from typing import Any

from django.db.models import Count, F, Min, Q, QuerySet

from classroom.models import Classroom, Place, User


def leavers_by_class(leavers: QuerySet[Place]) -> list[dict[str, Any]]:
    classes = leavers.values("classroom", name=F("classroom__name")).annotate(
        children=Count("pk"),
        kept=Count("pk", filter=Q(is_kept=True)),
        left=Min("ended_at"),
        first_erased=Min("erase_at"),
    )
    return [dict(row) for row in classes.order_by("left", "classroom__name")]


def notices_for(teacher: User) -> list[dict[str, Any]]:
    """The teacher's classes whose leavers are about to be erased."""
    theirs = Place.objects.leavers().filter(classroom__in=Classroom.objects.visible_to(teacher))
    return leavers_by_class(theirs.exclude(erase_at=None))
