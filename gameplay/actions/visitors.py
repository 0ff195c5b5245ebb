"""Keeping visitors' games, which anyone can start, from filling the disk."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from gameplay.models import Game
from plumbing.refusals import Refusal

from .deleting import BATCH, delete_games

MOST_VISITORS_GAMES = 1000
MOST_GAMES_OF_ONE_VISITOR = 10
MOST_MOVES_IN_A_VISITORS_GAME = 1000
ABANDONED_AFTER = timedelta(days=2)
# When there is no room, a game can be deleted once it has had no move for this long.
GIVES_WAY_AFTER = timedelta(minutes=15)


def _visitors_games() -> QuerySet[Game]:
    return Game.objects.filter(visitor__gt="").order_by("moved_at")


def clear_abandoned_games() -> int:
    return delete_games(_visitors_games().filter(moved_at__lt=timezone.now() - ABANDONED_AFTER))


def make_room_for(visitor: str) -> None:
    """Delete old games to make room for a visitor's new one.

    Raises `Refusal` if too many visitors are playing right now.
    """
    own = Game.objects.filter(visitor=visitor).order_by("-moved_at")
    delete_games(own[MOST_GAMES_OF_ONE_VISITOR - 1 :])
    if _visitors_games().count() >= MOST_VISITORS_GAMES:
        still = _visitors_games().filter(moved_at__lt=timezone.now() - GIVES_WAY_AFTER)
        if not delete_games(still[:BATCH]):
            raise Refusal(gettext_noop("Too many visitors are playing just now. Try again soon."))
