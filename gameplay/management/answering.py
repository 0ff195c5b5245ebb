"""What the commands that answer a line at a time have in common."""

import codecs
import io
import json
import re
import sys
from collections.abc import Iterator

from django.core.management.base import BaseCommand


class AnswersLines(BaseCommand):
    """A command that answers a line at a time. It uses only the engine, and no database."""

    requires_system_checks: list[str] = []

    def run_from_argv(self, argv: list[str]) -> None:
        # Put a space before a line that starts with a minus sign, or it would be read as an option.
        super().run_from_argv([re.sub(r"^(?=-+[^-a-wyz])", " ", arg) for arg in argv])

    def answer(self, text: str) -> None:
        try:
            self.stdout.write(text)
        except UnicodeEncodeError:
            # An old console has no − or ÷. In JSON, the escapes mean the same.
            self.stdout.write("".join(c if c.isascii() else json.dumps(c)[1:-1] for c in text))
        self.stdout.flush()


def typed_lines() -> Iterator[str]:
    """Read standard input a line at a time. A byte that is not UTF-8 spoils only its own line."""
    if not hasattr(sys.stdin, "buffer"):
        return iter(sys.stdin)
    if sys.stdin.buffer.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):  # type: ignore[union-attr]
        # Windows PowerShell and Notepad's "Unicode" save text this way.
        return iter(io.TextIOWrapper(sys.stdin.buffer, "utf-16", errors="replace"))
    lines = (line for chunk in sys.stdin.buffer for line in chunk.splitlines())
    return (line.decode(errors="replace") for line in lines)
