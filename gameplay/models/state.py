"""A game's rows, read together and turned into the engine's state."""

from dataclasses import dataclass

from django.db.models import F

from gameplay.engine.coach import Coach, coach_for
from gameplay.engine.dice import Hand
from gameplay.engine.table import Latest, Player, ScoreToCheck, Table, TurnState
from plumbing.prepared import Blank, Prepared

from .games import Game, Seat
from .turns import Turn, stored_answer, stored_number

TURNS_SHOWN = 5

_SEATS = Prepared(
    Seat.objects.filter(game=Blank("game")).select_related("player").order_by("position")
)
_RECENT_TURNS = Prepared(
    Turn.objects.filter(game=Blank("game"))
    .annotate(version=F("game__version"))
    .order_by("-pk")[:TURNS_SHOWN]
)


@dataclass
class GameState:
    game: Game
    seats: list[Seat]
    # The last few, newest first.
    turns: list[Turn]
    given_coach: Coach | None = None
    # The rows that only this game's format has, once it has read them.
    formats_rows: object = None

    @classmethod
    def of(cls, game: Game, coach: Coach | None = None) -> "GameState":
        """Everything at one version, with no transaction: if a move lands midway, read again."""
        while True:
            seats, turns = _SEATS.all(game=game.pk), _RECENT_TURNS.all(game=game.pk)
            if not seats:
                raise Game.DoesNotExist  # It has just been erased.
            if not turns or getattr(turns[0], "version") == game.version:  # noqa: B009
                for seat in seats:
                    seat.game = game
                return cls(game, seats, list(turns), coach)
            game.refresh_from_db()

    @property
    def coach(self) -> Coach:
        """The coach that was passed to `of`. Without one it is made here, which can be slow."""
        return self.given_coach or coach_for(self.game.dice_set, self.game.rule_set)

    @property
    def current_seat(self) -> Seat:
        return self.seats[self.game.current]

    @property
    def open_turn(self) -> Turn | None:
        return self.turns[0] if self.turns and self.turns[0].status == Turn.Status.OPEN else None

    @property
    def played_turns(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.points is not None]

    def seat_of(self, turn: Turn) -> Seat:
        return next(seat for seat in self.seats if seat.pk == turn.seat_id)

    @property
    def table(self) -> Table:
        game, turn = self.game, self.open_turn
        players = (Player(s.points, s.turns_played, s.is_computer, s.left) for s in self.seats)
        check = None
        if game.check_tries is not None:
            check = ScoreToCheck(self.played_turns[0].points or 0, game.check_tries)
        state = turn_state(turn, game) if turn else None
        return Table(game.setup, tuple(players), game.current, state, check)


def turn_state(turn: Turn, game: Game) -> TurnState:
    has_a_sum = turn.no_equation and turn.typed_total
    return TurnState(
        hand=Hand.parse(turn.faces),
        rolls=turn.rolls_made,
        latest=Latest(turn.latest),
        hint_level=turn.hint_level,
        last_answer=stored_answer(turn, game.rule_set),
        no_equation=turn.no_equation,
        highest_hint=turn.highest_hint,
        coached=turn.coached,
        wrong_answers=turn.wrong_answers,
        last_sum=stored_number(turn.typed_total) if has_a_sum else None,
        calling=turn.calling,
        called=turn.called_step,
    )
