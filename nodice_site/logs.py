"""Log lines that are safe to keep and to share: no names, no secrets.

A path can hold a card's secret, and an exception's message can quote a child's name. So a request
is logged by its route, and an exception by its type and where it was raised.
"""

import logging
import traceback
from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest

# These loggers never pass names or secrets. Any other's message is logged without its arguments.
DISCREET_LOGGERS = {"nodice_site", "lms", "gameplay", "classroom", "plumbing", "_granian"}


def describe(request: HttpRequest) -> str:
    match = request.resolver_match
    return f"{request.method!s:.10} {f'/{match.route}' if match else '(no route)'}"


def causes(error: BaseException | None) -> Iterator[BaseException]:
    """Yield the error, and then each error that led to it."""
    seen: list[BaseException] = []
    while error is not None and error not in seen:
        yield error
        seen.append(error)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def name_of(error: BaseException) -> str:
    codes = (getattr(error, field, None) for field in ("sqlite_errorname", "sqlstate", "errno"))
    code = next(filter(None, codes), None)
    name = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    return f"{name} ({code})" if code else name


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: {_message(record)}"
        # Formatter.format would reuse a traceback that another handler left on the record.
        if record.exc_info and record.levelno >= logging.ERROR and not _is_refusal(record):
            return f"{line}\n{self.formatException(record.exc_info)}"
        return line

    def formatException(self, exc_info: Any) -> str:
        return "\nwhich came from\n".join(
            f"{name_of(error)}\n{''.join(traceback.format_tb(error.__traceback__)).rstrip()}"
            for error in causes(exc_info[1])
        )


def _message(record: logging.LogRecord) -> str:
    if isinstance(request := getattr(record, "request", None), HttpRequest):
        return f"{describe(request)} {getattr(record, 'status_code', '')}"
    if record.name.partition(".")[0] in DISCREET_LOGGERS:
        return record.getMessage()
    # A message with no arguments may have had them formatted in already.
    return str(record.msg) if record.args else f"see {record.module}.py, line {record.lineno}"


def _is_refusal(record: logging.LogRecord) -> bool:
    return getattr(record, "status_code", 500) != 500


class NewsFilter(logging.Filter):
    """Drops Django's report of a refused request, as our request log has a line for it."""

    def filter(self, record: logging.LogRecord) -> bool:
        return not (record.name == "django.request" and _is_refusal(record))
