"""The platforms' share of merging two accounts of one child. See `gameplay.actions.merging`."""

from django.utils.translation import gettext_noop

from classroom.models import User
from plumbing.refusals import Refusal


def join_links(kept: User, other: User) -> None:
    """Let the other account's launches open the kept one, unless a platform knows two children."""
    twice = other.platform_people.filter(platform__in=kept.platform_people.values("platform"))
    if person := twice.first():
        raise Refusal(
            gettext_noop(
                "These accounts are linked to two different people in %(platform)s. If they are "
                "one child, unlink one of them on the course’s page first."
            ),
            platform=person.platform,
        )
    other.platform_people.update(user=kept)
