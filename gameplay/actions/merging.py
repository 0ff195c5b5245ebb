"""Merges two accounts of one child into one, and keeps all the work of both.

Every column that points at an account is named in one of the three tables at the end of this file.
A test fails when a new one is not, and so does a merge that would lose its rows.
"""

from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.db.models import F, Field, Max, QuerySet
from django.utils.translation import gettext_noop

from classroom.actions.holding import hold_students
from classroom.actions.merging import bring_to, class_to_join_in, fill_in_account, join_places
from classroom.actions.students import tell_apart_everywhere
from classroom.models import Classroom, User
from gameplay.models import Assignment, ClassGame, ClassGamePlayer, Game, Group, Seat, TrailMove
from plumbing.locks import hold
from plumbing.refusals import Refusal

from .games import stop_games
from .learning import start_afresh
from .versus.lobbies import leave_lobbies
from .versus.seating import take_from_table


@transaction.atomic
def merge_students(classroom: Classroom, kept: User, other: User) -> None:
    """Give `kept` all that `other` has, and delete `other` with its card. Raises `Refusal`.

    One of the two is on this class's list. The caller checks that the teacher looks after both.
    """
    both = [kept.pk, other.pk]
    hold_students([kept, other], classroom, *Classroom.objects.filter(home_students__in=both))
    accounts = User.objects.filter(role=User.Role.STUDENT).in_bulk(both)
    if len(accounts) != 2:
        raise Refusal(gettext_noop("One of those accounts is gone. Nothing was merged."))
    kept, other = accounts[kept.pk], accounts[other.pk]
    _hold_play(kept, other)
    classroom = class_to_join_in(classroom, [kept, other])
    bring_to(classroom, kept)
    bring_to(classroom, other)
    hold(User.objects.filter(pk=other.pk), to_delete=True)

    fill_in_account(kept, other)
    for join in JOINED.values():
        join(kept, other)
    for label, column in columns_that_name_an_account().items():
        rows = column.model._base_manager.filter(**{column.name: other})
        if label in HANDED_OVER:
            rows.update(**{column.name: kept})
        elif label not in JOINED and label not in DROPPED and rows.exists():
            raise NotImplementedError(f"Merging would lose {label}.")
    other.delete()
    start_afresh([kept])
    tell_apart_everywhere([kept])


def columns_that_name_an_account() -> dict[str, "Field[Any, Any]"]:
    """Find every foreign key to `User`, by a label such as "gameplay.Turn.student"."""
    relations = User._meta.get_fields(include_hidden=True)
    keys: list[Any] = [
        relation.remote_field
        for relation in relations
        if relation.auto_created and (relation.one_to_many or relation.one_to_one)
    ]
    return {f"{key.model._meta.label}.{key.name}": key for key in keys}


def _hold_play(kept: User, other: User) -> None:
    """Hold their games still. A new version turns away any move that is already on its way."""
    players = ClassGamePlayer.objects.filter(student__in=[kept, other])
    hold(ClassGame.objects.not_ended().filter(pk__in=players.values("class_game")))
    seats = Seat.objects.filter(player__in=[kept, other])
    under_way = hold(Game.objects.filter(pk__in=seats.values("game"), status__in=Game.UNDER_WAY))
    Game.objects.filter(pk__in=under_way).update(version=F("version") + 1)


def _join_seats(kept: User, other: User) -> None:
    """A child has one seat at a table, and one open game of an assignment. Every turn stays."""
    leave_lobbies([other])
    for seat in _lesser_seats(kept, other, "game", Seat.objects.filter(left=False)):
        take_from_table(seat)
        Seat.objects.filter(pk=seat.pk).update(left=True, playing=False)
    assigned = Seat.objects.filter(playing=True, assignment__isnull=False)
    for seat in _lesser_seats(kept, other, "assignment", assigned):
        if seat.game.format.has_opponents and seat.game.status == Game.Status.PLAYING:
            take_from_table(seat)
        elif seat.game.status == Game.Status.WAITING:
            leave_lobbies([kept])
        else:
            stop_games(Game.objects.filter(pk=seat.game_id))
    other.seats.update(player=kept)


def _lesser_seats(kept: User, other: User, shared: str, seats: QuerySet[Seat]) -> list[Seat]:
    """Where both accounts have a seat in one game or assignment, list the one with fewer turns."""
    own = {seat.serializable_value(shared): seat for seat in seats.filter(player=kept)}
    return [
        min(theirs, own[theirs.serializable_value(shared)], key=_progress)
        for theirs in seats.filter(player=other, **{f"{shared}__in": own})
    ]


def _progress(seat: Seat) -> int:
    """Count the seat's turns or, in a check, its answers."""
    return seat.sitting.answered if hasattr(seat, "sitting") else seat.turns_played


def _join_class_games(kept: User, other: User) -> None:
    """Where both played, one stays in that game's counts as a guest. Its turns are the child's."""
    twice = other.class_game_places.filter(
        class_game__in=kept.class_game_places.values("class_game")
    )
    if twice.filter(class_game__in=ClassGame.objects.not_ended()).exists():
        raise Refusal(gettext_noop("Both accounts are in a class game. Merge them once it ends."))
    for player in twice:
        last_guest = player.class_game.players.aggregate(last=Max("guest_number"))["last"]
        player.guest_number = 0 if last_guest is None else last_guest + 1
        player.student = player.record = None
        player.save()
    other.class_game_places.update(student=kept)


def _join_groups(kept: User, other: User) -> None:
    for group in Group.objects.filter(members=other):
        group.members.add(kept)


def _join_chosen_assignments(kept: User, other: User) -> None:
    for assignment in Assignment.objects.filter(chosen_students=other):
        assignment.chosen_students.add(kept)


def _join_trail_moves(kept: User, other: User) -> None:
    """Keep whichever account's move to a stop the teacher made later."""
    if move := TrailMove.objects.filter(student__in=[kept, other]).order_by("moved_at").last():
        move.student = kept
        move.save()


# These rows simply become the kept account's.
HANDED_OVER = {
    "gameplay.EarlierStars.student",
    "gameplay.FirstAnswer.student",
    "gameplay.Game.host",
    "gameplay.ScoreCheck.student",
    "gameplay.Turn.student",
}
# Both accounts may have a row here where a child can have only one. `lms` adds its own.
JOINED: dict[str, Callable[[User, User], None]] = {
    "classroom.Place.student": join_places,
    "gameplay.Assignment_chosen_students.user": _join_chosen_assignments,
    "gameplay.ClassGamePlayer.student": _join_class_games,
    "gameplay.Group_members.user": _join_groups,
    "gameplay.Seat.player": _join_seats,
    "gameplay.TrailMove.student": _join_trail_moves,
}
# These go with the other account, and hold no work.
DROPPED = {
    "classroom.Card.student",
    # They are worked out again from the answers.
    "gameplay.KeptKnowledge.student",
    # Only a teacher has these.
    "account.EmailAddress.user",
    "classroom.Classroom_teachers.user",
    "classroom.Invitation.invited_by",
    "classroom.LogEntry.by",
    "classroom.LogEntry.teacher",
    "classroom.TeacherRemoval.teacher",
    "classroom.User_groups.user",
    "classroom.User_user_permissions.user",
    "gameplay.TeacherDice.teacher",
    "socialaccount.SocialAccount.user",
}
