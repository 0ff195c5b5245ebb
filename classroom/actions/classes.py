"""Making a class, changing its code, and archiving it."""

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from classroom.actions.holding import held_class
from classroom.codes import new_class_code
from classroom.models import Card, Classroom, Ending, Place, User

# Each is sent with `classroom` and the time when it was `archived_at`, inside the transaction.
class_archived = Signal()
class_brought_back = Signal()


@transaction.atomic
def create_class(teacher: User | None, classroom: Classroom) -> Classroom:
    """Save a new class, such as a valid ClassroomForm's `instance`, with its first teacher."""
    classroom.code = unused_code(Classroom.objects.all())
    classroom.save()
    if teacher:
        classroom.teachers.add(teacher)
    return classroom


@transaction.atomic
def change_code(classroom: Classroom) -> bool:
    """Stop the class's code, and every earlier class's code for the children of this one.

    Returns whether any of them had a card from an earlier class, which now needs printing again.
    """
    classroom.code, classroom.code_was_stopped = unused_code(Classroom.objects.all()), False
    classroom.save(update_fields=["code", "code_was_stopped"])
    moves = Place.objects.filter(student__home_class=classroom, ending=Ending.MOVED_UP)
    earlier = Classroom.objects.filter(pk__in=moves.values("classroom")).exclude(archived_at=None)
    earlier.update(code_was_stopped=True)
    classroom.cards_taken_away.update(made_for=None)
    older = Card.objects.filter(student__home_class=classroom).exclude(made_for=None)
    return bool(older.filter(made_with_pictures=True).update(made_for=None))


@transaction.atomic
def archive(classroom: Classroom) -> None:
    """End the class, and with it every place and request in it."""
    classroom.archived_at = held_class(classroom.pk).archived_at or timezone.now()
    classroom.joining_open = False
    classroom.save(update_fields=["archived_at", "joining_open"])
    still_open = classroom.places.filter(ended_at=None)
    still_open.update(ended_at=classroom.archived_at, ending=Ending.CLASS_ENDED)
    class_archived.send(Classroom, classroom=classroom, archived_at=classroom.archived_at)


@transaction.atomic
def unarchive(classroom: Classroom) -> None:
    """Bring the class back, with the children who have not gone on to another."""
    archived_at = held_class(classroom.pk).archived_at
    classroom.archived_at = None
    classroom.save(update_fields=["archived_at"])
    classroom.places.not_left().update(ended_at=None, ending="", erase_at=None, is_kept=False)
    if archived_at:
        class_brought_back.send(Classroom, classroom=classroom, archived_at=archived_at)


def unused_code(classes: QuerySet[Classroom]) -> str:
    code = new_class_code()
    while classes.filter(code=code).exists():
        code = new_class_code()
    return code
