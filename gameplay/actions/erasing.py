"""Erasing a student, a class or a teacher, for good.

Games go first, a few at a time, so that nobody else's move waits long. The account or the class
goes last. If a game was started meanwhile, the steps are repeated. If the server stops halfway,
erasing again finishes the job.
"""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from classroom.actions.administrators import remove_administrator
from classroom.actions.holding import hold_students
from classroom.actions.students import tell_apart
from classroom.models import Classroom, Invitation, Place, User
from classroom.models.places import MOVES
from gameplay.actions.versus.lobbies import get_up
from gameplay.actions.versus.seating import take_from
from gameplay.models import (
    Assignment,
    Attempt,
    ClassGame,
    ClassGamePlayer,
    FirstAnswer,
    Game,
    Hint,
    Roll,
    ScoreCheck,
    Seat,
    Turn,
)
from gameplay.models.turns import RIGHT_BY_SKILL
from plumbing.checkpoints import forget_what_was_deleted
from plumbing.locks import hold

from .class_game.leading import end_class_game_of
from .deleting import BATCH, delete_games
from .games import stop_games
from .learning import start_afresh
from .versions import holding

# What a turn says about its player, beyond the dice and the points that the table saw.
PERSONAL = [
    "student",
    "rolls_made",
    "hint_level",
    "highest_hint",
    "coached",
    "wrong_answers",
    "points_given_away",
    "accurate",
    "kept_out",
    "slip",
    *RIGHT_BY_SKILL.values(),
]


@dataclass(frozen=True)
class Erasure:
    """What erasing some classes does to the accounts that those classes made."""

    classes: list[Classroom]
    # Children who are in no other class.
    erased: list[User]
    # Children who are also in another class, each with the class that becomes their home. It is one
    # of the same teacher's. With no such class it is None, and administrators look after the child.
    handed_over: list[tuple[User, Classroom | None]]
    # Children who moved to a class that stays. These classes' games are part of their history.
    moved_on: list[User]


def plan_erasure(classes: Collection[Classroom], teacher: User) -> Erasure:
    """Work out what erasing these classes would do to each child's account.

    An account is handed only to a class of the same teacher, and to a current one if possible.
    """
    own = set(Classroom.objects.taught_by(teacher).values_list("pk", flat=True))
    stayed = Place.objects.taken_up().filter(classroom__in=classes).values("student")
    students = User.objects.filter(Q(home_class__in=classes) | Q(home_class=None, pk__in=stayed))
    elsewhere = Place.objects.listed().filter(student__in=students).exclude(classroom__in=classes)
    heirs: dict[int, Classroom | None] = {}
    for place in sorted(
        elsewhere.select_related("classroom"),
        key=lambda place: (place.classroom_id not in own, bool(place.ended_at), place.pk),
    ):
        heirs.setdefault(place.student_id, place.classroom if place.classroom_id in own else None)
    by_name = list(students.order_by("sort_name", "pk"))
    moves = Place.objects.moves().filter(classroom__in=classes).exclude(moved_to__in=classes)
    moved_on = User.objects.filter(pk__in=moves.values("student")).exclude(pk__in=students)
    return Erasure(
        list(classes),
        [student for student in by_name if student.pk not in heirs],
        [(one, heirs[one.pk]) for one in by_name if one.pk in heirs and one.home_class_id],
        list(moved_on.order_by("sort_name", "pk")),
    )


def classes_taught_alone(teacher: User) -> list[Classroom]:
    theirs = Classroom.objects.filter(pk__in=Classroom.objects.taught_by(teacher))
    return list(theirs.annotate(staff=Count("teachers")).filter(staff=1).order_by("name", "pk"))


def erase_student(student: User) -> None:
    _erase_people([student])
    forget_what_was_deleted()


def erase_classes(
    erasure: Erasure, erase_handed_over: bool = False, erase_history: bool = False
) -> None:
    kept = [] if erase_handed_over else erasure.handed_over
    also = [student for student, _heir in erasure.handed_over if erase_handed_over]
    while True:
        _erase_games(erasure, erase_history)
        _erase_people([*erasure.erased, *also])
        if _delete_classes(erasure.classes, kept):
            break
    forget_what_was_deleted()


def erase_teacher(
    teacher: User, erasure: Erasure, erase_handed_over: bool = False, erase_history: bool = False
) -> None:
    """Erase a teacher, and the classes in `erasure`, which they teach alone.

    A class that has another teacher carries on.
    """
    remove_administrator(teacher, by=teacher)  # This refuses to remove the last one.
    erase_classes(erasure, erase_handed_over, erase_history)
    if teacher.email:
        Invitation.objects.filter(email__iexact=teacher.email).delete()
    _erase_people([teacher])
    forget_what_was_deleted()


def _erase_games(erasure: Erasure, erase_history: bool) -> None:
    for classroom in erasure.classes:
        end_class_game_of(classroom)
    games = Game.objects.filter(classroom__in=erasure.classes)
    with transaction.atomic():
        hold_students([], *erasure.classes)
        stop_games(games)
    players = set(Seat.objects.filter(game__in=games).values_list("player", flat=True))
    # Before as well as after, in case the server stops halfway.
    start_afresh(players)
    if not erase_history:
        _keep_history(games, erasure.moved_on)
    delete_games(games)
    start_afresh(players)


@transaction.atomic
def _delete_classes(classes: list[Classroom], kept: list[tuple[User, Classroom | None]]) -> bool:
    """Delete the classes. Return False, and do nothing, if one of them still has a game."""
    doomed = Classroom.objects.filter(pk__in=[classroom.pk for classroom in classes])
    stay = User.objects.filter(places__classroom__in=classes)
    hold_students([*stay, *(student for student, _heir in kept)], *classes)
    hold(Assignment.objects.filter(classroom__in=classes))
    hold(ClassGame.objects.filter(classroom__in=classes))
    hold(doomed, to_delete=True)
    if Game.objects.filter(classroom__in=classes).exists():
        return False
    for student, heir in kept:
        User.objects.filter(pk=student.pk).update(home_class=heir)
    neighbours = list(Classroom.objects.listing(stay))
    Place.objects.filter(classroom__in=classes).exclude(ending__in=MOVES).delete()
    doomed.delete()
    for classroom in neighbours:
        if classroom not in classes:
            tell_apart(classroom)
    return True


def _keep_history(games: QuerySet[Game], students: list[User]) -> None:
    """Take these children's games out of their class. Everyone else leaves an empty seat."""
    seats = Seat.objects.filter(game__in=games, player__in=students)
    theirs = list(seats.values_list("game", flat=True).distinct())
    for start in range(0, len(theirs), BATCH):
        batch = theirs[start : start + BATCH]
        others = Seat.objects.filter(game__in=batch, player__isnull=False)
        with transaction.atomic():
            hold(Game.objects.filter(pk__in=batch))
            for seat in others.exclude(player__in=students).select_related("game"):
                assert seat.player_id is not None
                _leave_an_empty_seat(seat.game, {seat.player_id})
            kept = Game.objects.filter(pk__in=batch)
            kept.exclude(host__in=students).update(host=None)
            kept.update(classroom=None, assignment=None)
            Turn.objects.filter(game__in=batch).update(classroom=None, assignment=None)
            FirstAnswer.objects.filter(seat__game__in=batch).update(classroom=None)
            ScoreCheck.objects.filter(seat__game__in=batch).update(classroom=None, assignment=None)


def _erase_people(people: list[User]) -> None:
    while True:
        _take_from_games(people)
        if _delete_accounts(people):
            return


def _games_of(people: list[User]) -> QuerySet[Game]:
    seats = Seat.objects.filter(player__in=people)
    return Game.objects.filter(Q(pk__in=seats.values("game")) | Q(host__in=people))


def _take_from_games(people: list[User]) -> None:
    seats = Seat.objects.filter(player__in=people)
    for seat in seats.filter(game__status=Game.Status.WAITING).select_related("game", "player"):
        assert seat.player is not None
        get_up(seat.game, seat.player)

    opponents = Seat.objects.filter(game=OuterRef("pk"), player__isnull=False).exclude(
        player__in=people
    )
    alone = _games_of(people).filter(~Exists(opponents))
    with transaction.atomic():
        hold_students(people)
        _take_from_class_games(people)
        stop_games(alone)
    delete_games(alone)
    for game in list(_games_of(people).filter(Exists(opponents))):
        with suppress(Game.DoesNotExist):  # Its last other player was erased meanwhile.
            _leave_an_empty_seat(game, {person.pk for person in people})


def _take_from_class_games(people: list[User]) -> None:
    """Remove these people from any class game, so that no reveal records an answer of theirs."""
    players = ClassGamePlayer.objects.filter(student__in=people)
    hold(ClassGame.objects.filter(pk__in=players.values("class_game")))
    players.update(removed=True)


@transaction.atomic
def _delete_accounts(people: list[User]) -> bool:
    """Delete the accounts. Return False, and do nothing, if one of them is still in a game."""
    doomed = User.objects.filter(pk__in=[person.pk for person in people])
    hold_students(people)
    _take_from_class_games(people)
    hold(doomed, to_delete=True)
    if _games_of(people).exists():
        return False
    classes = list(Classroom.objects.listing(people))
    doomed.delete()
    for classroom in classes:
        tell_apart(classroom)
    return True


def _leave_an_empty_seat(game: Game, people: set[int]) -> None:
    """Erase these people from a game that others keep. Only their scores stay, with no name."""
    with holding(game) as state:
        seats = [seat for seat in state.seats if seat.player_id in people]
        for seat in seats:
            if game.status == Game.Status.PLAYING and seat.playing:
                take_from(state, seat.position)
        turns = Turn.objects.filter(seat__in=seats)
        for rows in (Roll, Attempt, Hint):
            rows.objects.filter(turn__in=turns).delete()
        ScoreCheck.objects.filter(seat__in=seats).delete()
        FirstAnswer.objects.filter(seat__in=seats).delete()
        turns.filter(points=None).delete()
        blank = {f.name: f.get_default() for f in Turn._meta.fields if f.name in PERSONAL}
        turns.update(counted=False, **blank)
        Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(
            player=None, assignment=None, counted=False
        )
        Game.objects.filter(pk=game.pk, host__in=people).update(host=None)
