"""What a teacher chooses for a class, and the dice sets that they keep."""

from django.db import transaction
from django.utils.translation import gettext_noop

from classroom.actions.classes import create_class
from classroom.models import Classroom, User
from gameplay.engine.dice import DICE_SETS, DiceSet
from gameplay.engine.phrases import Illegal
from gameplay.models import ClassSettings, TeacherDice

MOST_CLASSES = 200
MOST_DICE_SETS = 20


@transaction.atomic
def start_class(teacher: User, classroom: Classroom, rules: str) -> Classroom:
    """A double click finds the empty class that the first click made."""
    User.objects.select_for_update(no_key=True).get(pk=teacher.pk)
    empty = teacher.classes_taught.filter(enrolments=None, archived_at=None)
    if twin := empty.filter(
        name=classroom.name,
        time_zone=classroom.time_zone,
        sign_in=classroom.sign_in,
        game_settings__rules=rules,
    ).first():
        return twin
    if teacher.classes_taught.count() >= MOST_CLASSES:
        raise Illegal(
            gettext_noop("A teacher can have %(most)s classes. Erase an old one first."),
            most=MOST_CLASSES,
        )
    ClassSettings.objects.create(classroom=create_class(teacher, classroom), rules=rules)
    return classroom


@transaction.atomic
def save_settings(classroom: Classroom, settings: ClassSettings) -> None:
    """Only what the form shows is written, so a colleague's pause or new code is not undone."""
    classroom.save(update_fields=["name", "time_zone", "sign_in"])
    chosen = {name: getattr(settings, name) for name in ("rules", "dice", "student_tables")}
    ClassSettings.objects.update_or_create(classroom=classroom, defaults=chosen)


@transaction.atomic
def keep_dice(teacher: User, name: str, dice: DiceSet) -> TeacherDice:
    """Keeping the same faces again only renames them."""
    if dice in DICE_SETS.values():
        raise Illegal(gettext_noop("These are a ready-made set’s faces. Change one first."))
    User.objects.select_for_update(no_key=True).get(pk=teacher.pk)
    others = teacher.dice_sets.exclude(dice=str(dice))
    if others.filter(name=name).exists():
        raise Illegal(gettext_noop("You have a set with that name already. Pick another name."))
    if others.count() >= MOST_DICE_SETS:
        raise Illegal(
            gettext_noop("You can keep %(most)s sets. Delete one first."), most=MOST_DICE_SETS
        )
    return teacher.dice_sets.update_or_create(dice=str(dice), defaults={"name": name})[0]


def delete_dice(own: TeacherDice) -> None:
    """Sessions and games hold their own copy of the faces, and go on with it."""
    own.delete()
