"""Visits to the Trail that are played in memory and stored in bulk, which is far quicker."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db import transaction

from classroom.models import Classroom, User
from gameplay.actions import recording
from gameplay.actions.answers import Answers
from gameplay.actions.learning import start_afresh
from gameplay.engine import moves
from gameplay.engine.judging import Answer
from gameplay.engine.rules import SCHOOL
from gameplay.engine.table import Player, Table
from gameplay.models import Attempt, FirstAnswer, Game, Mode, Roll, Seat, Turn, Visit, VisitItem
from gameplay.models.options import MOST_ROUNDS

SECONDS_AN_ITEM = 9


@dataclass
class MadeUpVisit:
    game: Game
    seat: Seat
    visit: Visit
    items: list[VisitItem] = field(default_factory=list)
    answers: list[FirstAnswer] = field(default_factory=list)
    # Each turn, with its rolls and attempts.
    turns: list[tuple[Turn, list[Roll | Attempt]]] = field(default_factory=list)

    @staticmethod
    def begin(classroom: Classroom, student: User, kind: str, began: datetime) -> "MadeUpVisit":
        ended = began + timedelta(minutes=10)
        game = Game(
            classroom=classroom,
            host=student,
            mode=Mode.TRAIL,
            rules=SCHOOL.name,
            rounds=MOST_ROUNDS,
            status=Game.Status.FINISHED,
            created_at=began,
            moved_at=ended,
            finished_at=ended,
        )
        seat = Seat(
            game=game,
            position=0,
            kind=Seat.Kind.STUDENT,
            player=student,
            counted=True,
            playing=False,
        )
        return MadeUpVisit(game, seat, Visit(kind=kind))

    @property
    def now(self) -> datetime:
        return self.game.created_at + timedelta(seconds=SECONDS_AN_ITEM * len(self.items))

    @property
    def answering(self) -> Answers:
        return Answers(self.game, self.seat, self.now.date())

    def add_item(self, item: VisitItem) -> VisitItem:
        self.items.append(item)
        item.visit, item.number, item.answered_at = self.visit, len(self.items), self.now
        return item

    def play_turn(self, next_move: Callable[[Table], moves.Move]) -> Turn:
        """Play one turn through the engine, and keep the rows that a real turn would have."""
        game, seat = self.game, self.seat
        turn = Turn(game=game, seat=seat, number=seat.turns_played + 1, created_at=self.now)
        turn, table = recording.credited(turn, game, seat), Table(game.setup, (Player(),))
        rows: list[Roll | Attempt] = []
        earlier: list[Answer] = []
        while not table.players[0].turns:
            move = next_move(table)
            result = moves.play(table, 0, move)
            if isinstance(row := recording.new_row(turn, table, move, result), Roll | Attempt):
                row.created_at = self.now
                rows.append(row)
            if isinstance(move, Answer):
                self.answers += self.answering.in_a_hand(turn, move, earlier)
                earlier.append(move)
            elif isinstance(move, moves.CallDie) and table.call:
                self.answers += self.answering.to_a_call(turn, table.call.step, move.number)
            turn = recording.turn_after(turn, game, table, move, result, self.now)
            table = result.table
        seat.turns_played += 1
        seat.points += table.players[0].points
        self.turns.append((turn, rows))
        return turn


@transaction.atomic
def store(visits: Sequence[MadeUpVisit]) -> None:
    Game.objects.bulk_create(each.game for each in visits)
    Seat.objects.bulk_create(each.seat for each in visits)
    for each in visits:
        each.visit.seat = each.seat
    Visit.objects.bulk_create(each.visit for each in visits)
    VisitItem.objects.bulk_create((item for each in visits for item in each.items), batch_size=1000)
    Turn.objects.bulk_create((turn for each in visits for turn, _ in each.turns), batch_size=500)
    all_rows = []
    for each in visits:
        for turn, rows in each.turns:
            for row in rows:
                row.turn = turn
            all_rows += rows
    Roll.objects.bulk_create(row for row in all_rows if isinstance(row, Roll))
    Attempt.objects.bulk_create(row for row in all_rows if isinstance(row, Attempt))
    answers = (answer for each in visits for answer in each.answers)
    FirstAnswer.objects.bulk_create(answers, batch_size=1000)
    start_afresh({each.seat.player_id for each in visits})
