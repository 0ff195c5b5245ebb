from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import OperationalError
from django.utils import timezone

from gameplay.models import Game
from nodice_site.serving import tidying
from tests.gameplay.playing import new_game
from tests.installations.servers import wait_until


def leave_things_lying():
    now = timezone.now()
    for name, when in [("old", now - timedelta(days=30)), ("fresh", now + timedelta(hours=1))]:
        Session.objects.create(session_key=name, expire_date=when)
        new_game([None], visitor=name, rounds=5, moved_at=when)


def migrate_and_leave_things_lying():
    call_command("migrate", verbosity=0)
    leave_things_lying()


def what_is_left():
    sessions = Session.objects.values_list("pk", flat=True)
    return [sorted(sessions), sorted(Game.objects.values_list("visitor", flat=True))]


def test_the_server_clears_what_has_expired_with_no_request_and_no_cron_job(site):
    site.call(migrate_and_leave_things_lying)
    with site.serve():
        wait_until(lambda: site.call(what_is_left) == [["fresh"], ["fresh"]])


@pytest.mark.django_db(transaction=True)
def test_a_chore_that_fails_does_not_stop_the_others(monkeypatch, caplog):
    def find_it_busy():
        raise OperationalError

    leave_things_lying()
    monkeypatch.setattr(tidying, "CHORES", [find_it_busy, *tidying.CHORES])
    tidying.tidy()
    assert what_is_left() == [["fresh"], ["fresh"]]
    assert "find_it_busy failed" in caplog.text
