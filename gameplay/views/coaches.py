"""Getting a dice set's coach for a request, without making other children wait.

Making a coach takes a few tenths of a second. Under `serve`, a side process makes it, and it is
saved in the data folder for the other workers and for after a restart.
"""

import hashlib
import pickle
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache
from django.http import HttpRequest

from gameplay import engine
from gameplay.engine import BOX, CLASSIC, DiceSet, Rules
from gameplay.engine.coach import COACHES_IN_MEMORY, Coach, coach_for
from plumbing.heavy import SteppedAside, UrgentWork, may_step_aside

COACHES_ON_DISK = 200
# Most classes use these, so each worker makes their coach as it starts.
USUAL_DICE_AND_RULES = CLASSIC, BOX


def fetch_coach(request: HttpRequest, dice: DiceSet, rules: Rules) -> Coach:
    """Return the coach. Call this before writing anything, as the request may be run again."""
    if not may_step_aside(request) or (dice, rules) == USUAL_DICE_AND_RULES:
        return coach_for(dice, rules)
    slot = _slot_in_memory(dice, rules)
    slot.coach = slot.coach or _load(dice, rules)
    if slot.coach is None:
        raise SteppedAside(UrgentWork(Coach, (dice, rules), _keep))
    return slot.coach


@dataclass
class _Slot:
    coach: Coach | None = None


@lru_cache(maxsize=COACHES_IN_MEMORY)
def _slot_in_memory(dice: DiceSet, rules: Rules) -> _Slot:
    return _Slot()


def _load(dice: DiceSet, rules: Rules) -> Coach | None:
    try:
        coach: Coach | None = _files().get(_file_key(dice, rules))
    except (OSError, EOFError, pickle.UnpicklingError, zlib.error):
        return None  # A power cut can leave half a file.
    return coach


def _keep(coach: Coach) -> None:
    _slot_in_memory(coach.dice, coach.rules).coach = coach
    with suppress(OSError):  # With a full disk, the copy in memory will do.
        _files().set(_file_key(coach.dice, coach.rules), coach)


def _files() -> FileBasedCache:
    options = {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": COACHES_ON_DISK}}
    return FileBasedCache(str(settings.DATA_DIR / "coaches"), options)


def _file_key(dice: DiceSet, rules: Rules) -> str:
    return hashlib.sha256(f"{_engines_digest()} {rules.name} {dice}".encode()).hexdigest()


@cache
def _engines_digest() -> str:
    """A hash of the engine's code, so that an upgrade ignores what an older engine worked out."""
    files = sorted(Path(engine.__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
