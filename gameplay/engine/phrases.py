"""What the engine says to a player, in a form that the app can translate."""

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
    """Something that the game turns down, with a reason that a child understands."""

    def __init__(self, template: str, **details: object) -> None:
        self.reason = Phrase(template, **details)
        super().__init__(str(self.reason))


class Unreadable(Refusal):
    """The text is not dice, an equation or a number."""


class Illegal(Refusal):
    """The rules do not allow it."""
