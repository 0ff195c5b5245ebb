"""Everything that the table page shows to one viewer."""

from dataclasses import dataclass, replace
from zlib import crc32

from gameplay.actions.leading import stuck_on
from gameplay.engine.judging import Outcome
from gameplay.engine.moves import Result
from gameplay.engine.table import Table
from gameplay.engine.ways import Working
from gameplay.models import Game, Seat, Turn
from gameplay.models.running import Panel, running
from gameplay.models.state import GameState
from gameplay.player.stars import earned_at

from .endings import Over, ending_for
from .guiding import is_led_to_roll_again, tells_of_no_equation
from .messages import Message, about_score_check
from .phases import (
    BeingLed,
    BetweenTurns,
    Calling,
    Checking,
    Felt,
    HandOver,
    Paused,
    Playing,
    Ready,
    Rolls,
    Watching,
)
from .presence import Presence, presence_of
from .rematch_offer import rematch_stamp
from .scorepad import played_turn
from .sides import Side, side_for
from .turn import dice_of, turn_view

# How often a table polls, on a server that can't hold polls open.
LIVE_POLL_MS = 1000
# Little can happen while the move is one's own, and polls are most of a school's requests.
OWN_MOVE_POLL_MS = 4000
ALONE_POLL_MS = 5000


@dataclass(frozen=True)
class Sync:
    """What the page sends back with a move or a poll."""

    version: int
    seat_id: int
    stamp: str
    poll_ms: int
    presence: Presence = Presence.SAFE


@dataclass(frozen=True)
class Screen:
    felt: Felt
    # The script keeps what is laid and typed for as long as this stays the same.
    turn_id: str
    # None where the page is to keep the one that it has.
    side: Side | None = None
    # None where nothing is recorded.
    sync: Sync | None = None

    @property
    def key(self) -> int:
        """A hash of the felt.

        While it stays the same, the page keeps its felt and the focus in it.
        """
        return crc32(repr((self.turn_id, self.felt)).encode())


def stamp(game: Game) -> str:
    """Return a stamp that changes whenever the page would.

    It covers more than the version, as a pause ends and a player goes idle with no write.
    """
    by_the_clock = f"{game.is_paused:d}{game.is_nearly_idle:d}{game.is_idle:d}"
    return f"{game.version}.{by_the_clock}{rematch_stamp(game)}"


def may_skip(state: GameState, mine: list[Seat]) -> bool:
    others = (seat for seat in mine if seat != state.current_seat and not seat.left)
    return state.game.is_idle and any(others)


def may_hurry(state: GameState, mine: list[Seat]) -> bool:
    return state.game.computer_moves_at is not None and any(not seat.left for seat in mine)


def screen_for(
    state: GameState,
    mine: list[Seat],
    result: Result | None = None,
    message: Message | None = None,
    working: Working | None = None,
) -> Screen:
    """Build what one viewer sees. The last three come from their own latest move."""
    game, seat = state.game, state.current_seat
    checks_here = game.check_tries is not None and (seat in mine or game.one_device)
    hidden = state.played_turns[0] if checks_here and not game.is_over else None
    score_check = result.verdict if result and result.turn is None else None
    if score_check and game.check_tries is None:
        right = score_check.outcome is Outcome.RIGHT
        message = about_score_check(right, state.played_turns[0].points)
    felt = _felt(state, mine, hidden, message)
    if working and isinstance(felt, Playing):
        led = BeingLed(working, running(game).opponents_picture(game))
        felt = BetweenTurns(Panel("gameplay/table/_led.html", led), message)
    is_mid_turn = result and result.turn and isinstance(felt, Playing)
    return Screen(
        felt,
        turn_id=f"{game.pk}.{seat.pk}.{seat.turns_played + 1}",
        side=None if is_mid_turn else side_for(state, mine, hidden),
        sync=Sync(
            game.version, seat.pk, stamp(game), _poll_ms(state, felt), presence_of(state, mine)
        ),
    )


def _felt(state: GameState, mine: list[Seat], hidden: Turn | None, message: Message | None) -> Felt:
    """Choose what the felt shows.

    `hidden` is a turn whose points the viewer must still work out.
    """
    game, table, seat = state.game, state.table, state.current_seat
    if game.is_paused and not game.is_over:
        return Paused()
    rolls = Rolls(table.turn.rolls if table.turn else 0, table.setup.rolls)
    name_if_shared = str(seat) if len(mine) > 1 else ""
    if table.turn and seat in mine and not (game.is_over or game.handing_over):
        if table.call:
            return _calling(table, running(game).opponents_picture(game), message)
        turn = turn_view(
            table,
            state.coach if table.setup.rolls > 1 else None,
            asks_for_each_step=game.format.marks_each_hand,
            lays_the_signs=game.format.lays_the_signs(game.dice),
            leads_to_roll_again=is_led_to_roll_again(state),
        )
        return Playing(
            turn,
            message or turn.message,
            rolls,
            name_if_shared,
            tells_of_no_equation(state),
            offers_a_way=not message and stuck_on(table) is not None,
        )

    if seat in mine and not game.is_over and (panel := running(game).between_turns(state)):
        return BetweenTurns(panel, message)

    played = state.played_turns
    last_turn = played_turn(state, played[0], mine, played[0] is hidden) if played else None
    if game.is_over:
        ending = ending_for(state, mine, last_turn, message)
        return replace(ending, is_paused=game.is_paused, earned=list(map(earned_at, mine)))
    if seat not in mine:
        has_stopped = len(mine) == 1 and not mine[0].playing
        return Watching(
            name=str(seat),
            picture=seat.picture,
            may_hurry=may_hurry(state, mine),
            is_away=seat.away,
            is_checking=table.check is not None,
            rolls=rolls,
            dice=dice_of(table.turn.hand) if table.turn else [],
            last_turn=last_turn,
            may_skip=may_skip(state, mine),
            viewer_has_stopped=has_stopped,
            viewer_left=has_stopped and mine[0].left,
            message=message,
        )
    if game.handing_over:
        return HandOver(
            str(seat), seat.picture, table.check is not None, last_turn, may_skip(state, mine)
        )
    if table.check and last_turn:
        try_again = about_score_check(right=False, points=None) if table.check.tries else None
        return Checking(last_turn, table.check.tries, message or try_again)
    return Ready(name_if_shared, last_turn, message)


def _calling(table: Table, picture: str, message: Message | None) -> Calling:
    """Build the felt for calling a die.

    The wanted number is left out, so the page can't leak it.
    """
    call, turn = table.call, table.turn
    assert call is not None
    assert turn is not None
    assert turn.calling is not None
    words = call.equation.shown(table.setup.rules).split()
    words[call.gap] = words[call.gap].replace(str(call.number), "?")
    before, after = " ".join(words).split("?")
    face = str(turn.hand.faces[turn.calling])
    return Calling(picture, before, after, face, table.rolls_left, message)


def _poll_ms(state: GameState, felt: Felt) -> int:
    if isinstance(felt, Over) or len(state.seats) == 1:
        return ALONE_POLL_MS if state.game.classroom_id else 0
    return LIVE_POLL_MS if isinstance(felt, Watching | Paused) else OWN_MOVE_POLL_MS
