"""Raising the limit on open files. Each connection is one, and the limit can start at 256."""

import sys
from contextlib import suppress

# A page has one connection for its poll and one for its moves.
MOST_CONNECTIONS = 4096
# For the database, templates and static files.
KEPT_BACK = 128


def make_room_for_connections() -> int:
    """Raise the limit as far as is needed and allowed. Returns the connections for a worker."""
    if sys.platform == "win32":  # Windows has no such limit on sockets.
        return MOST_CONNECTIONS
    import resource

    wanted = MOST_CONNECTIONS + KEPT_BACK
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY or allowed >= wanted:
        return MOST_CONNECTIONS
    raised = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, most))
        allowed = raised
    return max(allowed - KEPT_BACK, allowed // 2)
