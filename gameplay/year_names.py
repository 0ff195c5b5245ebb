"""What teachers call each school year."""

from typing import Any

from django.utils.translation import gettext

from gameplay.engine.years import YEARS, Curriculum, Year

MIXED = "mixed"


def year_name(year: Year) -> str:
    if year.curriculum is Curriculum.ENGLAND:
        return gettext("Year %(number)s") % {"number": year.number}
    return gettext("Grade %(number)s") % {"number": year.number}


def year_choices() -> list[tuple[str, list[tuple[str, str]]]]:
    """The years of each curriculum, with their ages for teachers who follow neither."""
    curricula = {
        Curriculum.ENGLAND: gettext("England’s curriculum"),
        Curriculum.COMMON_CORE: gettext("The Common Core (US)"),
    }
    return [
        (name, [(year.key, _with_ages(year)) for year in YEARS if year.curriculum is curriculum])
        for curriculum, name in curricula.items()
    ]


def class_year_choices() -> list[tuple[str, Any]]:
    return [*year_choices(), (MIXED, gettext("Mixed years"))]


def _with_ages(year: Year) -> str:
    return gettext("%(year)s (ages %(younger)s to %(older)s)") % {
        "year": year_name(year),
        "younger": year.age,
        "older": year.age + 1,
    }
