"""A child plays on the account that is being merged away."""

from functools import partial

import pytest

from classroom.actions.students import add_student
from classroom.models import User
from gameplay.actions.merging import merge_students
from gameplay.models import FirstAnswer, Seat, Turn

from .test_races import answers_a_quick_fact, every_way, rolls, starts_a_game

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("plays", [starts_a_game, rolls, answers_a_quick_fact])
@pytest.mark.parametrize("merges_first", [True, False])
def test_no_work_is_left_without_a_child(teacher, plays, merges_first):
    def race(classroom, ada):
        merges = partial(merge_students, classroom, add_student(classroom, "Adaline"), ada)
        return (merges, plays(classroom, ada))[:: 1 if merges_first else -1]

    for classroom, *results in every_way(teacher, race, step=12 if merges_first else 3):
        assert results[merges_first].status_code in (200, 302, 404)
        kept = User.objects.get(home_class=classroom)
        assert not Seat.objects.filter(game__classroom=classroom).exclude(player=kept).exists()
        for rows in Turn, FirstAnswer:
            assert not rows.objects.filter(classroom=classroom).exclude(student=kept).exists()
