"""Starting a visit to the Trail, and going from one item of it to the next.

A visit is a game with one seat. Its hands are turns, and each quick fact is guarded by the game's
version, as a move is.
"""

from collections.abc import Sequence
from copy import copy

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from classroom.models import User
from gameplay.engine import trail
from gameplay.engine.equation import Number
from gameplay.engine.first_answers import dots_give_away
from gameplay.engine.learning import STOP_BY_KEY, Stop
from gameplay.engine.rules import SCHOOL
from gameplay.models import (
    ClassSettings,
    FirstAnswer,
    Game,
    Mode,
    TrailMove,
    Turn,
    Visit,
    VisitItem,
)
from gameplay.models.options import MOST_ROUNDS
from gameplay.models.state import GameState
from gameplay.player.stars import stars_on_the_map
from gameplay.player.trail import (
    VisitSoFar,
    hand_of_the_day,
    hands_started_today,
    start_of_today,
    visits_of,
)
from gameplay.reports.learning import add_unsaved, knowledge_at, knowledge_of
from plumbing import prepared
from plumbing.locks import hold
from plumbing.queueing import queued_transaction
from plumbing.refusals import Refusal

from . import moves
from .answers import Answers
from .dealing import secret_chance
from .games import start_game, stop_games
from .learning import keep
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
        visit.map_stars_before = stars_on_the_map(knowledge_of(game.host))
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
        _start(game, visit, rounds=MOST_ROUNDS)
    return game


def start_hand_of_the_day(game: Game, stop: Stop) -> Game:
    """A child has one a day. Asking again leads back to it."""
    puzzle = hand_of_the_day(game.classroom, stop)
    with transaction.atomic():
        _wait_for_other_tabs(game.host)
        if started := hands_started_today(game.host, game.classroom).first():
            return started.seat.game
        visit = Visit(kind=Visit.Kind.HAND_OF_THE_DAY, stop=stop.key)
        _start(game, visit, rounds=1)
        _row_for(puzzle, visit, 1, game.host).save()
    return game


def answer_quick_fact(state: GameState, typed: Number, took_ms: int | None) -> None:
    """After a right answer the next item comes at once. A miss stays, to be looked at."""
    moves.refuse_unless_playing(state.game)
    so_far = VisitSoFar.of(state.game)
    if not so_far.asked or not so_far.asked.is_quick_fact:
        raise Refusal(gettext_noop("There is nothing to answer just now."))
    answers = Answers(state.game, state.current_seat, so_far.today)
    row = answers.to_a_quick_fact(so_far.asked.step, typed, _help_with(so_far.asked), took_ms)
    answered = copy(so_far.asked)
    answered.right, answered.answered_at = row.right, timezone.now()
    if answered.right:
        _go_on(state, so_far, answered, [row])
        return
    with queued_transaction():
        with advancing(state.game) as game:
            game.moved_at = answered.answered_at
        save_as(so_far.asked, answered)
        prepared.insert(row)


def go_on(state: GameState) -> None:
    """At the start, after a miss, or after a hand."""
    moves.refuse_unless_playing(state.game)
    so_far = VisitSoFar.of(state.game)
    if so_far.asked is None:
        _go_on(state, so_far, None)
    elif so_far.asked.is_quick_fact or state.open_turn:
        raise Refusal(gettext_noop("Answer this one first."))
    elif so_far.hands_dealt > state.current_seat.turns_played:
        moves.roll(state, state.current_seat)
    else:
        turn = state.played_turns[0]
        answers = Answers(state.game, state.current_seat, so_far.today)
        _go_on(state, so_far, _with_its_result(so_far.asked, turn), answers.to_a_tricky_hand(turn))


def move_to_stop(students: Sequence[User], stop: Stop) -> None:
    """A teacher's choice. Each child's next visit is there, even if they have finished it."""
    TrailMove.objects.bulk_create(
        [TrailMove(student=student, stop=stop.key) for student in students],
        update_conflicts=True,
        unique_fields=["student"],
        update_fields=["stop", "moved_at"],
    )


def _wait_for_other_tabs(player: User | None) -> None:
    if player:
        hold(User.objects.filter(pk=player.pk))


def _start(game: Game, visit: Visit, rounds: int) -> None:
    game.mode, game.rules, game.rounds = Mode.TRAIL, SCHOOL.name, rounds
    visit.seat = start_game(game, [game.host]).seats.get()
    visit.save(force_insert=True)


def _with_its_result(asked: VisitItem, turn: Turn) -> VisitItem:
    answered = copy(asked)
    answered.right = not turn.wrong_answers if turn.accurate is None else turn.accurate
    answered.helped = bool(turn.highest_hint)
    answered.answered_at = timezone.now()
    return answered


def _go_on(
    state: GameState,
    so_far: VisitSoFar,
    answered: VisitItem | None,
    rows: Sequence[FirstAnswer] = (),
) -> None:
    """Save this answer with the item that follows from it, or end the visit."""
    game, seat, visit, now = state.game, state.current_seat, so_far.visit, timezone.now()
    today = so_far.today.toordinal()
    items = [*so_far.items[:-1], answered] if answered else so_far.items
    knowledge = knowledge_at(seat)
    add_unsaved(knowledge, rows)
    history = VisitSoFar(visit, items, so_far.time_zone).answered
    chance = secret_chance(game, "item", len(items))
    stop, tables = STOP_BY_KEY.get(visit.stop), visit.times_tables
    item = trail.next_item(knowledge, stop, history, today=today, chance=chance, tables=tables)

    with queued_transaction():
        with advancing(game) as moved:
            moved.moved_at = now
            if item is None:
                moved.status, moved.finished_at = Game.Status.FINISHED, now
        if answered:
            save_as(so_far.items[-1], answered)
        for row in rows:
            prepared.insert(row)
        if item:
            prepared.insert(_row_for(item, visit, len(items) + 1, seat.player))
        else:
            with changing(seat) as done:
                done.playing = False
            if visit.kind == Visit.Kind.PLACING:
                visit.stop = knowledge.current_stop(today).key
                visit.save(update_fields=["stop"])
    if item and item.hand:
        moves.roll(state, seat)


def _row_for(item: trail.Item, visit: Visit, number: int, player: User | None) -> VisitItem:
    row = VisitItem(visit=visit, number=number, kind=item.kind, faces=item.faces)
    has_dots = bool(player and player.dice_pictures)
    if isinstance(item, trail.QuickFact):
        always_pictured = bool(player and player.picture_with_every_fact)
        can_count_dots = has_dots and dots_give_away(item.step)
        row.helped = item.picture or always_pictured
        row.supported = (always_pictured or can_count_dots) and not item.picture
    else:
        row.dealt_for, row.supported = str(item.dealt_for), has_dots
    return row


def _help_with(asked: VisitItem) -> str:
    if asked.supported:
        return FirstAnswer.Help.SUPPORT
    return FirstAnswer.Help.HINT if asked.helped else FirstAnswer.Help.NONE
