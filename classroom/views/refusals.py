from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from classroom.actions.refusal import Refusal


@contextmanager
def refusals_shown(request: HttpRequest) -> Iterator[None]:
    """If an action is turned down, say why on the next page and carry on after the block."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))
