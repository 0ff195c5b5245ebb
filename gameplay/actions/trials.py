"""Games that a teacher plays. They count in no figure, and no pause stops them."""

from typing import Any

from django.utils.translation import gettext as _

from classroom.models import Classroom, User
from gameplay.engine.bot import Level
from gameplay.models import Assignment, Game, Mode

from .games import Sitter, assignment_options, class_options, start_game

DEMONSTRATION_TURNS = 10


def try_assignment(assignment: Assignment, teacher: User) -> Game:
    """The session as a student gets it, but not among the assignment's games."""
    return _start(teacher, assignment_options(assignment) | {"assignment": None})


def demonstrate(classroom: Classroom, teacher: User) -> Game:
    options = {"title": _("Let’s play together"), "rounds": DEMONSTRATION_TURNS}
    return _start(teacher, class_options(classroom) | options)


def _start(teacher: User, fields: dict[str, Any]) -> Game:
    untouched = teacher.games_hosted.filter(status=Game.Status.PLAYING, version=0, **fields)
    opponents: list[Sitter] = [Level.MEDIUM] if fields.get("mode") == Mode.VERSUS else []
    return untouched.first() or start_game([teacher, *opponents], host=teacher, **fields)
