"""Deleting many games without holding up the ones that are being played."""

import time

from django.db.models import Q, QuerySet

from gameplay.models import Game
from plumbing.locks import hold
from plumbing.queueing import queued_transaction

# Deleting in small batches keeps each write short, so that nobody's move waits for it.
BATCH = 20
# The pause between two batches, which lets waiting moves go first.
REST_SECONDS = 0.02


def delete_games(games: QuerySet[Game]) -> int:
    doomed = list(games.values_list("pk", flat=True))
    for start in range(0, len(doomed), BATCH):
        batch = doomed[start : start + BATCH]
        if start:
            time.sleep(REST_SECONDS)
        with queued_transaction():
            # Django lists the rows to delete first, so no move may add one meanwhile.
            hold(Game.objects.filter(Q(pk__in=batch) | Q(rematch__in=batch)), to_delete=True)
            Game.objects.filter(pk__in=batch).delete()
    return len(doomed)
