"""Telling someone, in their language, why they were turned down."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest
from django.utils.translation import gettext

from .refusals import Refusal


def reason_for(refusal: Refusal) -> str:
    return refusal.reason.translated(gettext)


def is_turned_down(request: HttpRequest) -> bool:
    """Whether this request has left an error for the next page to show."""
    left = getattr(messages.get_messages(request), "_queued_messages", [])
    return any(message.level == messages.ERROR for message in left)


@contextmanager
def refusals_shown(request: HttpRequest, level: int = messages.ERROR) -> Iterator[None]:
    """If something is turned down, say why on the next page and carry on after the block."""
    try:
        yield
    except Refusal as refusal:
        messages.add_message(request, level, reason_for(refusal))


@contextmanager
def refusals_shown_on(form: BaseForm) -> Iterator[None]:
    """If something is turned down, add the reason to the form's errors and carry on."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, reason_for(refusal))
