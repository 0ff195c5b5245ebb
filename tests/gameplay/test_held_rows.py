"""A move's rows point at its class and session, so holding those must not keep it waiting."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from classroom.actions.imports import import_students
from classroom.actions.joining import join_as_new, set_joining
from classroom.actions.teachers import remove_teacher
from gameplay.actions.assignments import assign_again
from gameplay.actions.games import start_assignment
from tests.gameplay.playing import roll

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db(transaction=True)]

CHANGES = {
    "a classmate starts": lambda work, student, teacher: start_assignment(work, student),
    "work is assigned": lambda work, student, teacher: assign_again(work),
    "a list is imported": lambda work, student, teacher: import_students(work.classroom, []),
    "a child joins": lambda work, student, teacher: join_as_new(work.classroom, "Mei", "Tan"),
    "a teacher leaves": lambda work, student, teacher: remove_teacher(work.classroom, teacher),
}


def roll_without_waiting(game):
    try:
        with connection.cursor() as cursor:
            cursor.execute("SET lock_timeout = '200ms'")
        roll(game)
    finally:
        connection.close()


@pytest.mark.parametrize("change", CHANGES)
def test_a_move_goes_through_while(change, classroom, colleague, ada, omar):
    set_joining(classroom, True)
    work = classroom.assignments.create(title="Warm-up", rounds=3)
    game = start_assignment(work, ada)
    with transaction.atomic(), ThreadPoolExecutor(1) as thread:
        CHANGES[change](work, omar, colleague)
        thread.submit(roll_without_waiting, game).result()
    assert game.turns.count() == 1
