"""Guarding changes to a game.

A change is saved only if the game's version is still the one that was read.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import TypeVar

from django.db import transaction
from django.db.models import F, Model

from gameplay.models import Game
from gameplay.models.state import GameState
from plumbing import prepared

Row = TypeVar("Row", bound=Model)


class Stale(Exception):
    """The game has changed since it was read. Nothing was written."""


def _differences(row: Row, changed: Row) -> dict[str, object]:
    old, new = vars(row), vars(changed)
    names = (field.attname for field in row._meta.concrete_fields)
    return {name: new[name] for name in names if new[name] != old[name]}


def save_as(row: Row, changed: Row) -> None:
    """Save to `row` the values that differ in `changed`, which is a copy of it."""
    if differences := _differences(row, changed):
        prepared.update(row, differences)


@contextmanager
def changing(row: Row) -> Iterator[Row]:
    """Yield a copy of the row, and save its changes to the row when the block ends."""
    changed = copy(row)
    yield changed
    save_as(row, changed)


@contextmanager
def advancing(game: Game) -> Iterator[Game]:
    """Yield a copy of the game, and save its changes with the next version when the block ends.

    Raises `Stale` if the game has changed since it was read. Make this the first write of a
    transaction that was planned outside it. A lock would not do: SQLite ignores row locks, and a
    lock cannot tell a repeat from a new move.
    """
    changed = copy(game)
    yield changed
    changed.version += 1
    if not prepared.update(game, _differences(game, changed), version=game.version):
        raise Stale


@contextmanager
def holding(game: Game) -> Iterator[GameState]:
    """Hold a game, raise its version and yield its present state.

    It is for changes that are not moves, such as joining and leaving, which work at any version.
    """
    with transaction.atomic():
        Game.objects.filter(pk=game.pk).update(version=F("version") + 1)
        game.refresh_from_db()
        yield GameState.of(game)
