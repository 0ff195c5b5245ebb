"""Measuring a row several times."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from statistics import median

from .measuring import Finding, Options


@dataclass
class Runs:
    figures: list[dict[str, float]] = field(default_factory=list)

    def all(self, name: str) -> list[float]:
        return [figures[name] for figures in self.figures]

    def median(self, name: str) -> float:
        return median(self.all(name))

    @property
    def errors(self) -> float:
        return sum(self.all("errors"))


def spread(values: list[float], form: str) -> str:
    middle = format(median(values), form)
    return f"{middle} ({min(values):{form}} to {max(values):{form}})" if values[1:] else middle


def repeat(once: Callable[[Options], Finding], options: Options) -> tuple[Runs, list[str]]:
    """Measure `options.runs` times. Returns the figures of each run, and the lines to print."""
    runs, lines = Runs(), []
    for number in range(1, options.runs + 1):
        finding = once(replace(options, folder=options.folder / f"run-{number}"))
        runs.figures.append(finding.figures)
        lines += [f"Run {number}", *(f"  {line}" for line in finding.lines)]
    return runs, lines
