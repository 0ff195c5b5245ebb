"""How far a child has got through the steps of a way.

A slip at a step never starts another way for that step.
"""

from dataclasses import dataclass
from typing import NamedTuple

from ..equation import Number, Step
from .way import LedStep, Way

# After this many slips at one step, the child is told its answer, and types that.
SLIPS_BEFORE_TELLING = 2


class LedAnswer(NamedTuple):
    step: Step
    right: bool
    # None where the child typed no result for the step.
    typed: Number | None
    helped: bool
    # The way's key, on the answer that ends it.
    way: str = ""


@dataclass(frozen=True)
class Working:
    way: Way
    # How many steps are done, and how many slips there have been at the next.
    done: int = 0
    slips: int = 0
    # They have just typed the whole fact's answer in place of this step's. That is no slip.
    ran_ahead: bool = False

    @property
    def is_finished(self) -> bool:
        return self.done >= len(self.way.steps)

    @property
    def step(self) -> LedStep:
        """The step to do now, or the last one once all are done."""
        return self.way.steps[-1 if self.is_finished else self.done]

    @property
    def is_told(self) -> bool:
        return self.slips >= SLIPS_BEFORE_TELLING

    def shown_by(self, typed: Number | None) -> list[LedAnswer]:
        """Return what this answer adds to the record.

        A step's first answer is evidence about that step. The fact is recorded at the end as
        right with help, which proves nothing, but tells the model that it has just been seen.
        """
        led, way, shown = self.step, self.way, []
        after = self.after(typed)
        if not (self.slips or way.is_a_start or after.ran_ahead):
            in_the_gap = None if led.has_a_gap else typed
            shown.append(LedAnswer(led.step, typed == led.answer, in_the_gap, led.can_be_counted))
        if after.is_finished:
            shown.append(LedAnswer(way.fact, True, way.fact.result, helped=True, way=way.key))
        return shown

    def after(self, typed: Number | None) -> "Working":
        """Return the working after this answer. `typed` is None if the child pressed Show me."""
        if typed == self.step.answer:
            return Working(self.way, self.done + 1)
        if typed == self.way.fact.result:
            # A child who does it twice has not understood what is asked, so they are told.
            slips = SLIPS_BEFORE_TELLING if self.ran_ahead else self.slips
            return Working(self.way, self.done, slips, ran_ahead=True)
        slips = SLIPS_BEFORE_TELLING if typed is None else self.slips + 1
        return Working(self.way, self.done, min(slips, SLIPS_BEFORE_TELLING))
