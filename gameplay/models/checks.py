"""One child's sitting of a check. It belongs to their seat, so it goes wherever their game does."""

from enum import StrEnum
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext, ngettext

from gameplay.engine.checks import PRACTICE_QUESTIONS
from gameplay.engine.equation import Step

from .games import Seat


class Ended(StrEnum):
    """How a question left the screen. Whatever had been typed by then is the answer."""

    ENTERED = "entered"
    OUT_OF_TIME = "out_of_time"
    # The page was reloaded, left or hidden while the clock ran.
    INTERRUPTED = "interrupted"


class CheckAnswer(NamedTuple):
    question: str
    typed: str
    ended: str
    took_ms: int | None

    @property
    def step(self) -> Step:
        return Step.parse(self.question)

    @property
    def is_right(self) -> bool:
        return bool(self.typed) and int(self.typed) == self.step.result

    @property
    def ran_out_of_time(self) -> bool:
        return self.ended == Ended.OUT_OF_TIME and not self.is_right


class Sitting(models.Model):
    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="sitting")
    # Secret. The practice questions come first. A sitting on paper has none.
    questions = models.JSONField(default=list)
    # Each [place, question] that was sent to a device. A place has several if one had a stand-in.
    handed_out = models.JSONField(default=list)
    # The fields of a `CheckAnswer` for each question so far, by name.
    answers = models.JSONField(default=list)
    # How many marked questions have been answered, and when the last was, for standings.
    answered = models.PositiveSmallIntegerField(default=0)
    answered_at = models.DateTimeField(null=True, blank=True)
    # Empty until the last question is answered.
    mark = models.PositiveSmallIntegerField(null=True, blank=True)

    on_paper = models.BooleanField(default=False)
    # The supports that applied to any marked question.
    extra_time = models.BooleanField(default=False)
    no_time_limit = models.BooleanField(default=False)
    read_aloud = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Sitting of seat {self.pk}"

    @property
    def marked_answers(self) -> list[CheckAnswer]:
        return [CheckAnswer(**answer) for answer in self.answers[PRACTICE_QUESTIONS:]]

    @property
    def missed(self) -> list[CheckAnswer]:
        return [answer for answer in self.marked_answers if not answer.is_right]

    @property
    def conditions(self) -> list[str]:
        """What a reader of the mark must know of how it was sat."""
        cut_short = sum(answer.ended == Ended.INTERRUPTED for answer in self.missed)
        interrupted = ngettext("%(count)s interrupted", "%(count)s interrupted", cut_short)
        notes = [
            (self.on_paper, gettext("on paper")),
            (self.extra_time, gettext("extra time")),
            (self.no_time_limit, gettext("no time limit")),
            (self.read_aloud, gettext("read aloud")),
            (cut_short, interrupted % {"count": cut_short}),
        ]
        return [note for applies, note in notes if applies]
