"""A table that is waiting for its players: opening it, sitting down, getting up and starting."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from classroom.access import classes_of
from classroom.actions.holding import hold_account
from classroom.codes import new_code
from classroom.models import Classroom, User
from gameplay.actions.games import Sitter, choose_first_player, games_like, new_seat, start_game
from gameplay.actions.versions import changing, holding
from gameplay.engine.bot import Level
from gameplay.engine.rules import MOST_PLAYERS
from gameplay.models import ClassSettings, Game, Seat
from gameplay.models.games import IDLE_BEFORE_SKIP, LONGEST_WAIT_FOR_PLAYERS, active_since
from gameplay.models.state import GameState
from gameplay.player.whereabouts import Whereabouts
from plumbing.refusals import Refusal

TABLE_CODE_LENGTH = 4
TRIES_AT_A_CODE = 5
CLOSED = gettext_noop("That table has closed. Join another, or open your own.")


def refuse_unless_tables_allowed(classroom: Classroom | None, student: User) -> None:
    if classroom is None or not classes_of(student).filter(pk=classroom.pk).exists():
        raise Refusal(gettext_noop("You need to be in a class to play with classmates."))
    if not ClassSettings.of(classroom).student_tables:
        raise Refusal(gettext_noop("Your teacher sets the tables in this class."))


def refuse_if_called(student: User) -> None:
    """Refuse a student whose teacher has given them a game, as nobody sits at two tables."""
    if Whereabouts.of(student).call:
        raise Refusal(gettext_noop("Your teacher has given you a game. Play that one first."))


def open_table(wanted: Game) -> Game:
    """Open a table that waits for players, and take its host from any other waiting table.

    A double click opens only one.
    """
    host = wanted.host
    assert host is not None
    refuse_unless_tables_allowed(wanted.classroom, host)
    refuse_if_called(host)
    wanted.status = Game.Status.WAITING
    with transaction.atomic():
        hold_account(host)
        game = next((game for game in games_like(wanted) if game.takes_players), None)
        game = game or new_lobby(wanted, [host])
    leave_lobbies([host], but_for=game)
    return game


def new_lobby(game: Game, sitters: Sequence[Sitter]) -> Game:
    def with_new_code() -> Game:
        game.status, game.code = Game.Status.WAITING, new_code(TABLE_CODE_LENGTH)
        return start_game(game, sitters)

    for _ in range(TRIES_AT_A_CODE - 1):
        with suppress(IntegrityError):  # Another table in the class has that code.
            return with_new_code()
    return with_new_code()


def join(game: Game, student: User) -> None:
    """Take a seat. Of two who race for the last one, the second is refused."""
    if not game.seats.filter(player=student, left=False).exists():
        refuse_unless_tables_allowed(game.classroom, student)
        refuse_if_called(student)
        with waiting(game) as state:
            if all(seat.player_id != student.pk for seat in state.seats):
                _sit_down(state, student)
    leave_lobbies([student], but_for=game)


def add_computer(game: Game, host: User, level: Level, position: int) -> None:
    """Seat a robot.

    `position` is the empty seat that the host saw, so a double click adds only one.
    """
    with _hosting(game, host) as state:
        taken = state.seats[position : position + 1]
        if not (taken and taken[0].level == level):
            _sit_down(state, level)


def remove_computer(game: Game, host: User, seat_id: int) -> None:
    with _hosting(game, host) as state:
        for seat in state.seats:
            if seat.pk == seat_id and seat.is_computer:
                remove_seat(state, seat)
                break


def choose_starter(game: Game, host: User, seat_id: int | None) -> None:
    """Choose who starts. With no seat, or one that has gone, the starter will be drawn by lot."""
    with _hosting(game, host) as state:
        chosen = next((seat for seat in state.seats if seat.pk == seat_id), None)
        with changing(game) as changed:
            changed.random_start = chosen is None
            changed.current = chosen.position if chosen else 0


def may_start(game: Game, student: User) -> bool:
    """Say whether this student may start the game.

    The host always may. Anyone may after a long wait, in case the host has wandered off.
    """
    return game.host_id == student.pk or timezone.now() - game.still_since >= IDLE_BEFORE_SKIP


def start(game: Game, student: User) -> None:
    refuse_unless_tables_allowed(game.classroom, student)
    with waiting(game) as state:
        if not may_start(game, student):
            raise Refusal(gettext_noop("The host starts the game."))
        if len(state.seats) < 2:
            raise Refusal(gettext_noop("Wait for a classmate, or add a computer player."))
        begin(state)


def begin(state: GameState) -> None:
    """Start the game at a waiting table. The caller holds the game."""
    seats = state.seats
    people = sum(not seat.is_computer for seat in seats)
    with changing(state.game) as game:
        game.status, game.code = Game.Status.PLAYING, ""
        starter = choose_first_player(game, seats)
        game.handing_over = game.one_device and people > 1 and not starter.is_computer


def get_up(game: Game, student: User) -> None:
    """Leave a table before the start.

    If the host leaves, the next student becomes the host. If the last student leaves, the table
    closes.
    """
    with suppress(Refusal), waiting(game) as state:
        own = [seat for seat in state.seats if seat.player_id == student.pk]
        others = [seat.player for seat in state.seats if seat.player and seat not in own]
        if own and not others:
            Game.objects.filter(pk=game.pk).delete()
        elif own:
            remove_seat(state, own[0])
            if game.host_id == student.pk:
                with changing(game) as changed:
                    changed.host = others[0]


def leave_lobbies(students: Sequence[User], but_for: Game | None = None) -> None:
    """Take these students from the waiting tables that they sit at, except `but_for`.

    Never call this while holding a table: two students who swap tables would wait for each other.
    """
    seats = Seat.objects.filter(
        player__in=students, game__status=Game.Status.WAITING, game__one_device=False
    )
    for seat in seats.select_related("game", "player").order_by("game"):
        if seat.player and seat.game != but_for:
            get_up(seat.game, seat.player)


def remove_seat(state: GameState, gone: Seat) -> None:
    """Delete a seat, and move the later seats up. The caller holds the game."""
    state.seats.remove(gone)
    gone.delete()
    for position, seat in enumerate(state.seats):
        with changing(seat) as moved_up:
            moved_up.position = position
    with changing(state.game) as game:
        if gone.position == game.current:
            game.current, game.random_start = 0, True
        elif gone.position < game.current:
            game.current -= 1


def clear_forgotten_lobbies() -> None:
    """Delete waiting tables that closed long ago.

    They are kept until then, so that a page left open can still say what happened.
    """
    long_ago = timezone.now() - 6 * LONGEST_WAIT_FOR_PLAYERS
    Game.objects.filter(~active_since(long_ago), status=Game.Status.WAITING).delete()


@contextmanager
def waiting(game: Game) -> Iterator[GameState]:
    """Hold a table that has yet to start, or raise `Refusal` and change nothing."""
    try:
        with holding(game) as state:
            if game.status == Game.Status.PLAYING:
                raise Refusal(gettext_noop("That game has already started."))
            if not game.takes_players:
                raise Refusal(CLOSED)
            yield state
            Game.objects.filter(pk=game.pk).update(moved_at=timezone.now())
    except Game.DoesNotExist:
        raise Refusal(CLOSED) from None


@contextmanager
def _hosting(game: Game, host: User) -> Iterator[GameState]:
    with waiting(game) as state:
        if game.host_id != host.pk:
            raise Refusal(gettext_noop("Only the host can change the table."))
        yield state


def _sit_down(state: GameState, sitter: Sitter) -> None:
    if len(state.seats) >= MOST_PLAYERS:
        raise Refusal(gettext_noop("This table is full."))
    new_seat(state.game, state.seats, sitter).save()
