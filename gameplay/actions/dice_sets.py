"""The dice sets that a teacher keeps."""

from django.db import transaction
from django.utils.translation import gettext_noop

from classroom.actions.holding import hold_account
from classroom.models import User
from gameplay.engine.dice import DICE_SETS, DiceSet
from gameplay.engine.trail.stop_dice import STOP_DICE
from gameplay.models import TeacherDice
from plumbing.refusals import Refusal

MOST_DICE_SETS = 20


@transaction.atomic
def keep_dice(
    teacher: User, name: str, dice: DiceSet, instead_of: TeacherDice | None = None
) -> TeacherDice:
    """Save a teacher's dice set. With `instead_of`, that set gets the new name and faces."""
    if dice in DICE_SETS.values() or str(dice) in STOP_DICE:
        raise Refusal(gettext_noop("These are a ready-made set’s faces. Change one first."))
    hold_account(teacher)
    own = instead_of or teacher.dice_sets.filter(name=name, dice=str(dice)).first()
    own = own or TeacherDice(teacher=teacher)
    others = teacher.dice_sets.exclude(pk=own.pk)
    if twin := others.filter(dice=str(dice)).first():
        raise Refusal(
            gettext_noop("You have these faces already, as “%(name)s”. Change one first."),
            name=twin.name,
        )
    if others.filter(name=name).exists():
        raise Refusal(gettext_noop("You have a set with that name already. Pick another name."))
    if others.count() >= MOST_DICE_SETS:
        raise Refusal(
            gettext_noop("You can keep %(most)s sets. Delete one first."), most=MOST_DICE_SETS
        )
    own.name, own.dice = name, str(dice)
    own.save()
    return own


def delete_dice(own: TeacherDice) -> None:
    """Delete a teacher's dice set. Assignments and games have their own copy of the faces."""
    own.delete()
