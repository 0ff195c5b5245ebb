"""A learning platform for each of the walk's classes. It is always down."""

import socket
from functools import cache

from django.utils import timezone

from lms.models import Course, Link, Mark, OwnKey, Person, Platform
from lms.protocol.own_keys import rotate


@cache
def _held_port():
    """It is ours, and never listens."""
    held = socket.socket()
    held.bind(("127.0.0.1", 0))
    return held


@cache
def _key():
    key = rotate()
    return {"kid": key.kid, "sealed": key.sealed, "public": key.public}


def registration(client_id):
    address = f"http://127.0.0.1:{_held_port().getsockname()[1]}"
    urls = dict.fromkeys(["addresses", "issuer", "auth_url", "token_url", "keys_url"], address)
    return {"name": "Learn", "client_id": client_id, "deployment_id": "1", **urls}


def connect(room, call):
    key = _key()
    OwnKey.objects.get_or_create(kid=key["kid"], defaults=key)
    details = registration(room.teacher.username) | {"name": call("title")[:60]}
    room.platform = platform = Platform.objects.create(**details)
    room.course = Course.objects.create(
        platform=platform, context_id="1", title=call("title"), classroom=room.classroom
    )
    room.link = Link.objects.create(
        marking="completion",
        course=room.course,
        resource_id="1",
        title=call("title"),
        assignment=room.assignment,
    )
    room.person, room.stranger = (
        Person.objects.create(platform=platform, sub=sub, given=call("student")[:60], user=user)
        for sub, user in [("1", room.student), ("2", None)]
    )
    room.course.learners.add(room.person, room.stranger)
    Mark.objects.create(link=room.link, person=room.person, percent=50, due_at=timezone.now())
