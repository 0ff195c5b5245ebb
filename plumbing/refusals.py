"""Turning something down, with a reason that can be translated later.

The engine raises these too, so this module must not import Django.
"""

from collections.abc import Callable


def gettext_noop(template: str) -> str:
    """Mark a sentence for `makemessages`, which looks for this name."""
    return template


class Phrase:
    def __init__(self, template: str, **details: object) -> None:
        self.template = template
        self.details = details

    def translated(self, translate: Callable[[str], str]) -> str:
        return translate(self.template) % self.details

    def __str__(self) -> str:
        return self.translated(str)


class Refusal(ValueError):
    """Raised to turn a request down before anything has changed.

    Its reason is for the user to read.
    """

    def __init__(self, template: str, **details: object) -> None:
        self.reason = Phrase(template, **details)
        super().__init__(str(self.reason))
