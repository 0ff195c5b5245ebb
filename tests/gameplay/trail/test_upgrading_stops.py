"""An upgrade from the second release leaves each child at their stop."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from gameplay.actions.trail import move_to_stop
from gameplay.engine.learning import STOP_BY_KEY
from gameplay.reports.learning import knowledge_of
from gameplay.reports.trail import stop_of
from tests.gameplay.reports.answers import answers, facts_of

from .visiting import visit

MIGRATION = import_module("gameplay.migrations.0007_keep_earlier_stars")


def stop_after_the_upgrade(student):
    MIGRATION.keep_earlier_stars(apps, SimpleNamespace(connection=connection))
    return stop_of(student, knowledge_of(student)).key


@pytest.fixture
def rusty_at_the_twos(ada, clock):
    """She once finished the twos, and has since missed half of them."""
    move_to_stop([ada], STOP_BY_KEY["times_2"])
    clock.wait(minutes=1)
    visit(ada, "times_2")
    for _ in range(3):
        clock.wait(days=1)
        answers(ada, facts_of("times_2"))
    answers(ada, facts_of("times_2")[::2] * 3, right=False)
    return ada


def test_a_child_is_not_sent_back_to_where_a_teacher_once_put_them(rusty_at_the_twos):
    assert stop_after_the_upgrade(rusty_at_the_twos) != "times_2"


def test_a_move_that_the_child_has_not_yet_followed_holds(rusty_at_the_twos):
    move_to_stop([rusty_at_the_twos], STOP_BY_KEY["times_2"])
    assert stop_after_the_upgrade(rusty_at_the_twos) == "times_2"
