"""Reading JSON that a platform wrote, where any value may be missing or of the wrong kind."""

from dataclasses import dataclass
from typing import Any

from classroom.rosters.limits import MAX_NAME_LENGTH
from classroom.rosters.names import looks_like_a_name
from classroom.rosters.order import Order, split_name
from lms.models import LONGEST_ID

from . import names


def part(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def exact(value: Any, longest: int = LONGEST_ID) -> str:
    """Return an ID or an address unchanged, or "" if it is unusable.

    It is never cut or tidied, because two different IDs could then become the same.
    """
    if type(value) is int:
        value = str(value)
    return value if isinstance(value, str) and len(value) <= longest and value.isprintable() else ""


def line(value: Any, longest: int = LONGEST_ID) -> str:
    """Tidy text into one printable line. Zero-width joiners stay, as some scripts need them."""
    words = " ".join(value[: longest * 4].split()) if isinstance(value, str) else ""
    return "".join(c for c in words if c.isprintable() or c in "\u200c\u200d")[:longest].strip()


@dataclass(frozen=True)
class Member:
    sub: str
    given: str
    family: str
    is_learner: bool
    is_teacher: bool
    is_test_user: bool


def read_member(sub: Any, about: dict[str, Any], roles: Any) -> Member:
    """Read a person's name and role. Someone who is both learner and instructor is a learner."""
    held = {exact(role) for role in listed(roles)}
    is_learner = bool(held & names.LEARNER)
    given, family = line(about.get("given_name")), line(about.get("family_name"))
    if not given and looks_like_a_name(whole := line(about.get("name"))):
        given, family = split_name(whole, Order.AS_WRITTEN)
    return Member(
        exact(sub),
        given[:MAX_NAME_LENGTH],
        family[:MAX_NAME_LENGTH],
        is_learner,
        is_teacher=bool(held & names.INSTRUCTOR) and not is_learner,
        is_test_user=names.TEST_USER in held,
    )
