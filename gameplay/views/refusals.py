from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext

from gameplay.engine.phrases import Refusal


@contextmanager
def refusals_shown(request: HttpRequest) -> Iterator[None]:
    """If the game turns something down, say why on the next page and carry on after the block."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, refusal.reason.translated(gettext))
