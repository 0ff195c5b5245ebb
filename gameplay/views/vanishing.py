"""A child, a game or a class may be erased while a request about it is half done."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.db import InterfaceError, OperationalError, connection
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse

from classroom.models import Classroom, User
from gameplay.models import Assignment, Game
from plumbing.htmx import go_to

from .no_longer_there import say_what_has_gone

NAMED_IN_ROUTES: dict[str, type[Model]] = {
    "game_id": Game,
    "class_id": Classroom,
    "student_id": User,
    "assignment_id": Assignment,
}
EXPLAINED_ELSEWHERE = (PermissionDenied, OperationalError, InterfaceError)


class ErasedMeanwhile:
    """Middleware that handles a view's failure when what the view was about has just been erased.

    Views then need not check before each step.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, EXPLAINED_ELSEWHERE) or connection.needs_rollback:
            return None
        named = request.resolver_match.kwargs if request.resolver_match else {}
        if isinstance(error, Http404):
            return say_what_has_gone(request, named)
        if request.user.pk and _is_gone(User, request.user.pk):
            return go_to(request, "/")
        if isinstance(error, Game.DoesNotExist) or any(
            _is_gone(model, named[name]) for name, model in NAMED_IN_ROUTES.items() if name in named
        ):
            raise Http404 from error
        return None


def _is_gone(model: type[Model], pk: int) -> bool:
    return not model._default_manager.filter(pk=pk).exists()
