"""Playing again: one new table for each game, however many players ask for it."""

from django.utils.translation import gettext_noop

from classroom.models import User
from gameplay.actions.games import start_game
from gameplay.actions.versions import changing, holding
from gameplay.models import Game
from gameplay.models.state import GameState
from plumbing.refusals import Refusal

from . import lobbies, one_device
from .latecomers import sit_down_late


def rematch(game: Game, asker: User | None) -> Game:
    """Return the table that follows this one, with the asker at it. The others must ask too."""
    if not game.format.has_opponents or not game.is_over:
        raise Refusal(gettext_noop("Finish this game first."))
    if game.one_device and game.host != asker:
        raise Refusal(gettext_noop("Ask for a rematch on the device that you all played on."))
    if asker and not game.one_device:
        lobbies.refuse_unless_tables_allowed(game.classroom, asker)
        lobbies.refuse_if_called(asker)
    following = _following(game, asker)
    while following.is_over:
        following = _following(following, asker)
    if asker and not game.one_device:
        _take_a_seat(following, asker)
    return following


def _following(game: Game, asker: User | None) -> Game:
    with holding(game) as state:
        following = Game.objects.filter(pk=game.rematch_id or 0).first()
        if following and (following.status != Game.Status.WAITING or following.takes_players):
            return following
        following = _same_again(state, asker)
        with changing(game) as changed:
            changed.rematch = following
        return following


def _same_again(state: GameState, asker: User | None) -> Game:
    game = state.game
    again = Game(
        classroom=game.classroom,
        host=asker,
        visitor=game.visitor,
        random_start=True,
        **game.options(),
    )
    stayed = [seat for seat in state.seats if not seat.left]
    if game.one_device:
        seats = (
            stayed if len(stayed) > 1 and not all(s.is_computer for s in stayed) else state.seats
        )
        sitters = [one_device.sitter_of(seat) for seat in seats]
        return one_device.set_table(again, sitters)
    computers = [one_device.sitter_of(seat) for seat in stayed if seat.is_computer]
    if computers and all(seat.is_computer or seat.player == asker for seat in state.seats):
        return start_game(again, [asker, *computers])
    return lobbies.new_lobby(again, [asker, *computers])


def _take_a_seat(game: Game, student: User) -> None:
    if game.status == Game.Status.WAITING:
        try:
            lobbies.join(game, student)
        except Refusal:
            if game.status != Game.Status.PLAYING:
                raise
    if game.status == Game.Status.PLAYING:
        # The others started first. Whoever has left this game does not get a second try at it.
        with holding(game) as state:
            if all(seat.player != student for seat in state.seats):
                sit_down_late(state, student)
        lobbies.leave_lobbies([student])
