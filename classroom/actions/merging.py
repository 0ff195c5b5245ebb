"""The class lists' share of merging two accounts of one child. See `gameplay.actions.merging`."""

from classroom.access import classes_of
from classroom.models import Classroom, Place, User
from classroom.models.supports import SUPPORTS

from .students import move_students


def class_to_join_in(classroom: Classroom, accounts: list[User]) -> Classroom:
    """Return the class that the merged child belongs to: this one, unless it has ended.

    From last year's list, it is the home class in which one of the accounts plays today.
    """
    if classroom.archived_at:
        for account in accounts:
            if (home := account.home_class) and home in classes_of(account):
                return home
    return classroom


def bring_to(classroom: Classroom, student: User) -> None:
    """Move an account that is gone from another class here, so that its history comes too."""
    home = student.home_class
    if home and home != classroom and not home.places.current().filter(student=student).exists():
        move_students(home, [student], classroom)
        student.refresh_from_db()


def join_places(kept: User, other: User) -> None:
    """Give the kept account every stay of the other. Two places on one list become one."""
    own = {place.classroom_id: place for place in kept.places.not_left()}
    for theirs in other.places.not_left().filter(classroom__in=own):
        ours = own[theirs.classroom_id]
        if _rank(theirs) > _rank(ours):
            ours, theirs = theirs, ours
        ours.started_at = min(filter(None, [ours.started_at, theirs.started_at]), default=None)
        # The newer place came from the newer list, which is the likelier to be given again.
        newer, older = sorted([ours, theirs], key=lambda place: -place.pk)
        ours.roster_id = newer.roster_id or older.roster_id
        names = [newer.roster_name, older.roster_name]
        # The account's own name is recognised anyway.
        ours.roster_name = next((n for n in names if n and n != kept.get_full_name()), names[0])
        theirs.delete()
        ours.save()
    # Notice of erasing was given for the other account, not for this one.
    other.places.update(student=kept, erase_at=None, claimed_at=None)


def _rank(place: Place) -> tuple[bool, bool]:
    """Rank a place for a merge: a present stay first, then one that ended with its class."""
    return place.is_listed, place.ended_at is None


def fill_in_account(kept: User, other: User) -> None:
    """Copy the supports, looks and family name that only the other account has."""
    for name in [*SUPPORTS, "chosen_character", "dice_colour", "last_name"]:
        setattr(kept, name, getattr(kept, name) or getattr(other, name))
    kept.save()
