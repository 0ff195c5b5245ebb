"""Games that a teacher plays. They count in no figure, and no pause stops them."""

from classroom.models import User
from gameplay.engine.bot import Level
from gameplay.models import Assignment, Game

from .games import Sitter, assigned_game, games_like, start_game


def try_assignment(assignment: Assignment, teacher: User) -> Game:
    """Start the game that a student would get, without making it one of the assignment's games."""
    game = assigned_game(assignment, host=teacher)
    game.assignment = None
    opponents: list[Sitter] = [Level.MEDIUM] if game.format.has_opponents else []
    untouched = games_like(game).filter(version=0).first()
    return untouched or start_game(game, [teacher, *opponents])
