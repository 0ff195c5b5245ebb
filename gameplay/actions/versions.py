"""The guard on every change to a game: it goes through only from the version that was read."""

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
    """Make a row like a changed copy of it. Only the values that differ are written."""
    if differences := _differences(row, changed):
        prepared.update(row, differences)


@contextmanager
def changing(row: Row) -> Iterator[Row]:
    """A copy to change, whose changes are saved to the row when the block ends."""
    changed = copy(row)
    yield changed
    save_as(row, changed)


@contextmanager
def advancing(game: Game) -> Iterator[Game]:
    """The same, as the first write of a transaction that was planned outside it. Raises `Stale`.

    A lock would not do: SQLite ignores row locks, and a lock cannot tell a repeat from a new move.
    """
    changed = copy(game)
    yield changed
    changed.version += 1
    if not prepared.update(game, _differences(game, changed), version=game.version):
        raise Stale


@contextmanager
def holding(game: Game) -> Iterator[GameState]:
    """Hold a game still, at any version, for a change that is not a move: joining, leaving."""
    with transaction.atomic():
        Game.objects.filter(pk=game.pk).update(version=F("version") + 1)
        game.refresh_from_db()
        yield GameState.of(game)
