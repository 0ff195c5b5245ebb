"""Starting and stopping games."""

import secrets
from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import count

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from classroom.models import Classroom, User
from gameplay.engine.bot import Level
from gameplay.engine.dice import STARTER, TIMES_TABLES, DiceSet
from gameplay.models import Assignment, ClassSettings, Game, Seat
from gameplay.models.robots import Robot
from gameplay.models.state import GameState
from gameplay.reports.standing import Standing, standings
from plumbing.locks import held, hold
from plumbing.queueing import queued_transaction
from plumbing.refusals import Refusal

from .moves import COMPUTER_PACE, finish_if_decided
from .pausing import with_the_teacher_until
from .visitors import make_room_for

# Who takes a seat: someone with an account, a computer player, or None for a guest.
Sitter = User | Level | None

MOST_OWN_GAMES_A_DAY = 200
OWN_DICE: dict[str, DiceSet] = {User.OwnDice.EASIER: STARTER, User.OwnDice.HARDER: TIMES_TABLES}


def next_robot(level: Level, seats: Sequence[Seat]) -> Robot:
    """Return the first robot of this level that is not at the table already."""
    seated = {seat.robot for seat in seats if not seat.left}
    return next(robot for number in count() if (robot := Robot(level, number)) not in seated)


def new_seat(game: Game, earlier: Sequence[Seat], sitter: Sitter) -> Seat:
    """Return an unsaved seat after the `earlier` ones. Only a student's counts in the figures."""
    position = len(earlier)
    if isinstance(sitter, Level):
        return Seat(
            game=game,
            position=position,
            kind=Seat.Kind.COMPUTER,
            level=sitter,
            robot_number=next_robot(sitter, earlier).number,
        )
    if sitter is None or not sitter.is_student:
        return Seat(game=game, position=position, kind=Seat.Kind.GUEST, player=sitter)
    return Seat(
        game=game,
        position=position,
        kind=Seat.Kind.STUDENT,
        player=sitter,
        assignment_id=game.assignment_id,
        counted=True,
    )


def start_game(game: Game, sitters: Sequence[Sitter]) -> Game:
    """Save a new game, and seat the players in the order of play."""
    if game.visitor:
        make_room_for(game.visitor)
    elif game.host and not game.assignment_id:
        _refuse_past_a_days_games(game.host)
    if game.classroom and any(isinstance(s, User) and s.is_student for s in sitters):
        game.paused_until = ClassSettings.of(game.classroom).paused_until
        if game.format.has_opponents:
            game.excused_until = with_the_teacher_until(game.classroom)
    seats: list[Seat] = []
    for sitter in sitters:
        seats.append(new_seat(game, seats, sitter))
    if game.status == Game.Status.PLAYING:
        choose_first_player(game, seats)
    with queued_transaction():
        game.save()
        Seat.objects.bulk_create(seats)
    return game


def choose_first_player(game: Game, seats: Sequence[Seat]) -> Seat:
    """Give the first move to whoever was chosen, or draw lots. The game is not saved."""
    starter = secrets.choice(seats) if game.random_start else seats[game.current]
    game.current, game.skip_after = starter.position, starter.wait_before_skip
    game.computer_moves_at = timezone.now() + COMPUTER_PACE if starter.is_computer else None
    return starter


def _refuse_past_a_days_games(host: User) -> None:
    today = host.games_hosted.filter(created_at__gt=timezone.now() - timedelta(days=1))
    if today.count() >= MOST_OWN_GAMES_A_DAY:
        raise Refusal(
            gettext_noop("That is %(most)s games in a day! You can start more tomorrow."),
            most=MOST_OWN_GAMES_A_DAY,
        )


def free_game(classroom: Classroom | None, host: User | None, visitor: str = "") -> Game:
    """An unsaved game that nobody assigned, with the class's rules and dice."""
    game = Game(classroom=classroom, host=host, visitor=visitor)
    if classroom:
        settings = ClassSettings.of(classroom)
        game.rules, game.dice = settings.rules, settings.dice
    return game


def with_own_dice(game: Game) -> Game:
    """Give the game the dice that a teacher chose for its host, if any.

    Use it only for a game played alone: at a table, other dice would show classmates who has a
    support.
    """
    if dice := game.host and OWN_DICE.get(game.host.own_dice):
        game.dice = str(dice)
    return game


def assigned_game(assignment: Assignment, host: User | None = None) -> Game:
    """An unsaved game that is played for this assignment."""
    game = Game(
        classroom=assignment.classroom,
        assignment=assignment,
        title=assignment.title,
        host=host,
        **assignment.options(),
    )
    if assignment.same_dice:
        game.seed = assignment.seed
    return game


def games_like(wanted: Game) -> QuerySet[Game]:
    """The saved games that were asked for in the same way as this unsaved one."""
    return Game.objects.filter(
        host=wanted.host,
        visitor=wanted.visitor,
        classroom=wanted.classroom,
        assignment=wanted.assignment,
        title=wanted.title,
        one_device=wanted.one_device,
        random_start=wanted.random_start,
        status=wanted.status,
        **wanted.options(),
    )


def start_alone(game: Game) -> Game:
    """Start an unassigned game for its host or visitor. A double click starts only one."""
    return games_like(game).filter(version=0).first() or start_game(game, [game.host])


def start_assignment(assignment: Assignment, student: User) -> Game:
    """Return the student's one game of a solo or practice assignment, starting or resuming it."""
    with queued_transaction():
        # Holding the assignment makes a second click, or a teacher closing it, wait its turn.
        still_open = held(Assignment.objects.open().filter(pk=assignment.pk)).first()
        standing = standings([assignment], [student.pk])[assignment.pk].get(student.pk)
        if standing and (game_id := standing.under_way or standing.game_id):
            if still_open:
                resume_games(still_open, [standing])
            # Coming back to it is the child's own move, so the live board shows them working.
            going_on = Game.objects.filter(pk=game_id, status=Game.Status.PLAYING)
            going_on.update(moved_at=timezone.now())
            return Game.objects.get(pk=game_id)
        if not still_open:
            raise Refusal(gettext_noop("This session is closed."))
        return start_game(assigned_game(assignment, host=student), [student])


def resume_games(assignment: Assignment, students: Iterable[Standing]) -> None:
    """Resume the games that these students were playing alone, with the same dice."""
    stopped = [
        standing.game_id
        for standing in students
        if standing.game_id and not standing.finished and not standing.under_way
    ]
    if not stopped:
        return
    hold(Game.objects.filter(pk__in=stopped))
    Game.objects.filter(pk__in=stopped).update(
        status=Game.Status.PLAYING,
        finished_at=None,
        paused_until=ClassSettings.of(assignment.classroom).paused_until,
        version=F("version") + 1,
    )
    Seat.objects.filter(game__in=stopped).update(playing=True)


def stop_games(games: QuerySet[Game]) -> None:
    """End these games where they stand. All work is kept, and so are an open turn's dice.

    A game whose turns are all played is finished instead, and has a winner.
    """
    under_way = games.filter(status__in=Game.UNDER_WAY)
    with transaction.atomic():
        stopped = hold(under_way)
        under_way.filter(pk__in=stopped).update(
            status=Game.Status.STOPPED,
            finished_at=timezone.now(),
            code="",
            version=F("version") + 1,
        )
        Seat.objects.filter(game__in=stopped).update(playing=False, away=False)
        # Read them only after the update has held them, so that no last turn is missed.
        for game in Game.objects.filter(pk__in=stopped, check_tries__isnull=False):
            finish_if_decided(GameState.of(game))
