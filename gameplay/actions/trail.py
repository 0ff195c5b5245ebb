"""Starting a visit to the Trail, and going from one item of it to the next.

A visit is a game with one seat, the child's. Their turns are that game's turns. The robot's turns
and the warm-ups are items of the visit, each guarded by the game's version as a move is.
"""

from collections.abc import Mapping, Sequence
from typing import cast

from django.db import transaction
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from classroom.models import User
from gameplay.engine import trail
from gameplay.engine.dice import CLASSIC, DiceSet
from gameplay.engine.learning import STOP_BY_KEY, STOPS, Knowledge, Stop
from gameplay.engine.puzzles import Puzzle
from gameplay.engine.rules import SCHOOL
from gameplay.engine.trail.first_visit import expected_in
from gameplay.engine.trail.stop_dice import STOP_DICE, dice_for
from gameplay.models import (
    ClassSettings,
    FirstAnswer,
    Game,
    Mode,
    Seat,
    TrailMove,
    Visit,
    VisitItem,
)
from gameplay.models.options import MOST_ROUNDS
from gameplay.models.state import GameState
from gameplay.player.puzzle_visits import hand_started_today
from gameplay.player.trail import (
    VisitSoFar,
    start_of_today,
    visits_of,
)
from gameplay.reports.learning import add_unsaved, knowledge_at
from plumbing import prepared
from plumbing.locks import hold
from plumbing.queueing import queued_transaction

from . import moves
from .dealing import secret_chance
from .games import start_game, stop_games
from .learning import keep
from .trail_items import ITEM_KINDS, ItemInPlay
from .trail_items.kind import answer_this_first
from .versions import advancing, changing, save_as


def start_visit(game: Game, stop: Stop | None) -> Game:
    """Go on with today's visit to this stop, or start one. A first visit has no stop."""
    visit = Visit(
        kind=Visit.Kind.STOP if stop else Visit.Kind.PLACING, stop=stop.key if stop else ""
    )
    if stop and game.classroom:
        visit.times_tables = ClassSettings.of(game.classroom).this_weeks_tables
    if game.host and game.host.is_student:
        keep(game.host.pk)
        move = TrailMove.objects.filter(student=game.host).first()
        visit.way = move.way if move else ""
    with transaction.atomic():
        _wait_for_other_tabs(game.host)
        visits = visits_of(game.host, game.visitor).exclude(kind=Visit.Kind.HAND_OF_THE_DAY)
        under_way = visits.filter(seat__playing=True)
        same = under_way.filter(
            stop=visit.stop,
            seat__game__classroom=game.classroom,
            seat__game__moved_at__gte=start_of_today(game.classroom),
        )
        if todays := same.select_related("seat__game").first():
            return todays.seat.game
        stop_games(Game.objects.filter(pk__in=list(under_way.values_list("seat__game", flat=True))))
        dice = CLASSIC
        if not (stop and stop.is_endless):
            dice = dice_for(stop or STOPS[0], visits.filter(stop=visit.stop).count()).dice
        _start(game, visit, rounds=MOST_ROUNDS, dice=dice)
    return game


def start_hand_of_the_day(game: Game, puzzle: Puzzle) -> Game:
    """Start the child's hand of the day, or return the one that they have already started today."""
    assert game.host is not None
    with transaction.atomic():
        _wait_for_other_tabs(game.host)
        if started := hand_started_today(game.host):
            return started.visit.seat.game
        visit = Visit(kind=Visit.Kind.HAND_OF_THE_DAY)
        _start(game, visit, rounds=1)
        _row_for(puzzle, visit, 1, game.host).save()
    return game


def play_item(state: GameState, posted: Mapping[str, str]) -> bool:
    """Play a post on the visit's latest item. Returns False if it is no move of that item's."""
    moves.refuse_unless_playing(state.game)
    so_far = VisitSoFar.at(state)
    if not so_far.latest:
        _go_on(state, so_far, None)
        return True
    at = ItemInPlay(state, so_far)
    played = ITEM_KINDS[at.row.kind].play(at, posted)
    if played is None:
        return False
    if played.goes_on:
        _go_on(state, so_far, played.row, played.answers)
        return True
    with queued_transaction():
        with advancing(state.game) as game:
            game.moved_at = timezone.now()
        save_as(at.row, played.row)
        for answer in played.answers:
            prepared.insert(answer)
    return True


def go_on(state: GameState) -> None:
    """Press Next: at the start, or after a hand."""
    if state.open_turn:
        raise answer_this_first()
    if not play_item(state, {"move": "roll"}):
        moves.roll(state, state.current_seat)


def move_to_stop(students: Sequence[User], stop: Stop, way: str = "") -> None:
    """A teacher's choice. Each child's next visit is there, even if they have finished it.

    `way` is the key of a way to its facts that the teacher has shown them.
    """
    TrailMove.objects.bulk_create(
        [TrailMove(student=student, stop=stop.key, way=way) for student in students],
        update_conflicts=True,
        unique_fields=["student"],
        update_fields=["stop", "way", "moved_at"],
    )


def _wait_for_other_tabs(player: User | None) -> None:
    if player:
        hold(User.objects.filter(pk=player.pk))


def _start(game: Game, visit: Visit, rounds: int, dice: DiceSet = CLASSIC) -> None:
    """Create a visit and its game. The visit is a match if its dice are a stop's."""
    game.mode, game.rules, game.rounds, game.dice = Mode.TRAIL, SCHOOL.name, rounds, str(dice)
    visit.seat = start_game(game, [game.host]).seats.get()
    visit.save(force_insert=True)


def _go_on(
    state: GameState,
    so_far: VisitSoFar,
    answered: VisitItem | None,
    rows: Sequence[FirstAnswer] = (),
) -> None:
    """Save this answer with the item that follows from it, or end the visit."""
    game, seat, visit, now = state.game, state.current_seat, so_far.visit, timezone.now()
    today = so_far.today.toordinal()
    history = [*so_far.earlier, answered.as_answered] if answered else []
    # Reading the model costs as much as the rest of the move, and most items don't need it.
    knowledge = cast(Knowledge, SimpleLazyObject(lambda: _knowledge_after(rows, seat)))
    chance = secret_chance(game, "item", len(history))
    stop, tables = STOP_BY_KEY.get(visit.stop), visit.times_tables
    dice, item = STOP_DICE.get(game.dice) if stop else None, None
    if visit.kind != Visit.Kind.HAND_OF_THE_DAY:
        expected = knowledge if stop else _allowing_for_the_year(game, knowledge, today)
        item = trail.next_item(
            expected, stop, history, today=today, chance=chance, tables=tables, dice=dice
        )
    next_row = _row_for(item, visit, len(history) + 1, seat.player) if item else None
    has_found_their_place = item is None and visit.kind == Visit.Kind.PLACING
    place = knowledge.current_stop(today) if has_found_their_place else None

    with queued_transaction():
        with advancing(game) as moved:
            moved.moved_at = now
            if isinstance(item, trail.RobotsTurn):
                # In a first visit, each round's dice follow the child's place.
                moved.dice = item.dice
            if item is None:
                moved.status, moved.finished_at = Game.Status.FINISHED, now
        if so_far.latest and answered:
            save_as(so_far.latest, answered.without_its_line())
        for row in rows:
            prepared.insert(row)
        if next_row:
            prepared.insert(next_row)
        else:
            with changing(seat) as done:
                done.playing = False
            if place:
                visit.stop = place.key
                visit.save(update_fields=["stop"])
    if next_row:
        so_far.earlier, so_far.latest = history, next_row
        ITEM_KINDS[next_row.kind].begin(state)


def _knowledge_after(unsaved: Sequence[FirstAnswer], seat: Seat) -> Knowledge:
    knowledge = knowledge_at(seat)
    add_unsaved(knowledge, unsaved)
    return knowledge


def _allowing_for_the_year(game: Game, knowledge: Knowledge, today: int) -> Knowledge:
    """Return what a first visit chooses its questions from."""
    settings = ClassSettings.objects.filter(pk=game.classroom_id).first()
    year = settings.school_year if settings else None
    return expected_in(year, knowledge, today) if year else knowledge


def _row_for(item: trail.Item, visit: Visit, number: int, player: User | None) -> VisitItem:
    row = ITEM_KINDS[item.kind].row_for(item, player)
    row.visit, row.number = visit, number
    return row
