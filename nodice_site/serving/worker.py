"""One of `serve`'s workers. Django must be set up before this is imported."""

import gc
import threading
from contextlib import ExitStack

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from django.urls import reverse

from gameplay.engine.coach import coach_for
from gameplay.views.coaches import USUAL_DICE_AND_RULES
from lms.actions.sending import keep_sending
from nodice_site import data_folder

from . import tidying
from .front import Front
from .open_files import make_room_for_connections

NEW_OBJECTS_BETWEEN_COLLECTIONS = 10_000

# Never closed: the system lets go of what this holds when the process ends.
_for_life = ExitStack()


def start() -> Front:
    """Load everything that a request needs, start the background threads, and return the front."""
    _for_life.enter_context(data_folder.in_use())
    front = Front(get_internal_wsgi_application(), make_room_for_connections())
    reverse("health")  # Loads every view now, rather than during a child's first request.
    coach_for(*USUAL_DICE_AND_RULES)
    _shorten_the_collectors_pauses()
    threading.Thread(target=tidying.keep_tidy, daemon=True).start()
    threading.Thread(target=keep_sending, daemon=True).start()
    if getattr(settings, "NODICE_OWN_CHECKPOINTS", False):
        threading.Thread(target=tidying.keep_checkpointing, daemon=True).start()
    return front


def _shorten_the_collectors_pauses() -> None:
    """Keep what is loaded for good out of Python's garbage collection, and collect less often.

    Otherwise a full collection stops every request for a tenth of a second, several times a minute.
    """
    gc.freeze()
    gc.set_threshold(NEW_OBJECTS_BETWEEN_COLLECTIONS)
