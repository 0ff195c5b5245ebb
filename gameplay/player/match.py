"""How a child's match against the robot stands."""

from dataclasses import dataclass

from gameplay.engine import trail
from gameplay.models import Seat
from gameplay.models.robots import Robot

from .trail import VisitSoFar


@dataclass(frozen=True)
class Match:
    name: str
    picture: str
    own_points: int
    robot: Robot
    robots_points: int
    # The first is 1.
    round: int
    is_own_turn: bool
    is_robots_turn: bool
    # How much of this round's warm-up is done.
    warm_up_percent: int
    # While only the child's last turn is left: the most that they can score and win, if they can.
    to_win: int | None

    rounds = trail.ROUNDS

    @staticmethod
    def of(so_far: VisitSoFar, seat: Seat) -> "Match":
        earlier = [answered.item for answered in so_far.earlier]
        last = so_far.latest.item if so_far.latest else None
        latest = last if seat.playing else None
        rounds_over = sum(isinstance(item, trail.OwnTurn) for item in earlier)
        is_own_turn, is_robots_turn = (
            isinstance(latest, kind) for kind in (trail.OwnTurn, trail.RobotsTurn)
        )
        is_warming_up = latest and not (is_own_turn or is_robots_turn)
        robots_points = trail.robots_points([*earlier, last])
        lead = robots_points - seat.points
        one_turn_left = (is_own_turn or is_robots_turn) and (
            rounds_over == seat.turns_played == trail.ROUNDS - 1
        )
        return Match(
            name=str(seat) if seat.player else "",
            picture=seat.picture,
            own_points=seat.points,
            robot=so_far.robot,
            robots_points=robots_points,
            round=rounds_over + 1,
            is_own_turn=is_own_turn,
            is_robots_turn=is_robots_turn,
            warm_up_percent=int(100 * trail.warm_up_done(earlier)) if is_warming_up else 100,
            to_win=lead - 1 if one_turn_left and lead > 0 else None,
        )

    @property
    def each_round(self) -> tuple[bool, ...]:
        """For each round, whether the match has reached it."""
        return tuple(number < self.round for number in range(self.rounds))

    @property
    def is_won(self) -> bool:
        return self.own_points < self.robots_points

    @property
    def is_drawn(self) -> bool:
        return self.own_points == self.robots_points
