"""Two people at once, with the second let in between each two statements of the first."""

from functools import partial
from itertools import count

import pytest

from classroom.actions.students import add_student, enrol, move_student, remove_student
from classroom.models import Classroom, User
from gameplay.actions import assignments, erasing, learning, pausing
from gameplay.actions.class_game import leading, playing
from gameplay.actions.games import start_assignment
from gameplay.actions.versus import seating
from gameplay.engine import best_play
from gameplay.engine.bot import right_answer
from gameplay.models import ClassGame, Game, KeptKnowledge, Mode, Turn
from tests.cast import HTMX, make_class, signed_in
from tests.gameplay.pages import next_move, url
from tests.gameplay.playing import roll, solo_game, versus_game
from tests.gameplay.trail.visiting import asked, start_visit
from tests.interleaving import NoSuchMoment, interleave

pytestmark = pytest.mark.django_db(transaction=True)


def every_way(teacher, race, *, step=1):
    """`race` sets two actions up in a new class. Yields the class and what each action gave."""
    for moment in count(0, step):
        classroom = make_class(teacher, f"Class {moment}")
        try:
            results = interleave(*race(classroom, add_student(classroom, "Ada")), moment)
        except NoSuchMoment:
            assert moment, "The two never met."
            return
        yield classroom, *results


def sends(student, *request):
    return partial(signed_in(student).post, *request, headers=HTMX)


def starts_a_game(classroom, ada):
    return sends(ada, url("play_alone"), {"turns": 5})


def starts_an_assignment(classroom, ada):
    return sends(ada, url("play_assignment", classroom.assignments.create(rounds=3)), {})


def rolls(classroom, ada):
    game = solo_game(ada)
    return sends(ada, url("move", game), next_move(game, "roll"))


def rolls_against_omar(classroom, ada):
    game = versus_game(ada, add_student(classroom, "Omar"))
    return sends(ada, url("move", game), next_move(game, "roll"))


def polls(classroom, ada):
    roll(game := solo_game(ada))
    return partial(signed_in(ada).get, url("poll", game), headers=HTMX)


def starts_a_visit(classroom, ada):
    return sends(ada, url("visit_trail"), {})


def answers_a_quick_fact(classroom, ada):
    game = start_visit(ada)
    fields = next_move(game, "answer", value=asked(game).step.result)
    return sends(ada, url("move", game), fields)


PLAY = [
    *(starts_a_game, starts_an_assignment, rolls, rolls_against_omar, polls),
    *(starts_a_visit, answers_a_quick_fact),
]


def assert_nothing_is_left_of_ada():
    assert not User.objects.filter(first_name="Ada").exists()
    # Once she has gone, her browser is a visitor's.
    assert not Game.objects.filter(visitor="").exclude(mode=Mode.VERSUS).exists()
    assert not Turn.objects.filter(game__visitor="").exists()
    assert not KeptKnowledge.objects.exists()


@pytest.mark.parametrize("plays", PLAY)
def test_each_way_of_playing_here_really_plays(classroom, ada, plays):
    def versions():
        return list(Game.objects.values_list("version", flat=True))

    request, before = plays(classroom, ada), versions()
    assert request().status_code in (200, 302)
    assert versions() != before or plays is polls


@pytest.mark.parametrize("plays", PLAY)
def test_a_child_is_erased_while_she(teacher, plays):
    def race(classroom, ada):
        return plays(classroom, ada), partial(erasing.erase_student, ada)

    for _classroom, answer, _erased in every_way(teacher, race, step=2):
        assert answer.status_code in (200, 302, 404)
        assert_nothing_is_left_of_ada()


@pytest.mark.parametrize("plays", [starts_a_game, starts_a_visit, answers_a_quick_fact])
def test_in_the_middle_of_being_erased_a_child(teacher, plays):
    def race(classroom, ada):
        return partial(erasing.erase_student, ada), plays(classroom, ada)

    for _classroom, _erased, answer in every_way(teacher, race, step=4):
        assert answer.status_code in (200, 302, 404)
        assert_nothing_is_left_of_ada()


def test_a_child_is_erased_while_her_answers_are_summed_up(teacher):
    def race(classroom, ada):
        start_visit(ada)
        KeptKnowledge.objects.all().delete()
        return partial(learning.keep, ada.pk), partial(erasing.erase_student, ada)

    for _ in every_way(teacher, race):
        assert_nothing_is_left_of_ada()


@pytest.mark.postgresql
def test_a_child_is_erased_as_her_answer_in_a_class_game_is_revealed(teacher):
    def race(classroom, ada):
        game = leading.start(ClassGame(classroom=classroom, rules="box", door_open=False), 3)
        answer = right_answer(best_play(game.hand, game.rule_set))
        playing.send_answer(playing.join(game, ada), game.hand_number, answer)
        return partial(leading.go_on, game, game.place), partial(erasing.erase_student, ada)

    for classroom, *_ in every_way(teacher, race, step=3):
        assert classroom.class_games.get().stage == ClassGame.Stage.REVEALED
        assert_nothing_is_left_of_ada()


def test_two_teachers_erase_one_child(teacher):
    def race(classroom, ada):
        roll(solo_game(ada))
        roll(versus_game(ada, add_student(classroom, "Omar")))
        return [partial(erasing.erase_student, User.objects.get(pk=ada.pk)) for _ in range(2)]

    for _ in every_way(teacher, race, step=7):
        assert_nothing_is_left_of_ada()


@pytest.mark.parametrize("other", ["erases it too", "starts a game in it"])
def test_a_class_is_erased_while_someone(teacher, other):
    elsewhere = make_class(teacher, "Elsewhere")
    omar = add_student(elsewhere, "Omar")

    def race(classroom, ada):
        enrol(classroom, omar)
        assignment = classroom.assignments.create(rounds=3)
        roll(start_assignment(assignment, ada))
        erase = partial(erasing.erase_classes, erasing.plan_erasure([classroom], teacher))
        starts = sends(omar, url("play_assignment", assignment), {})
        return erase, erase if other == "erases it too" else starts

    for _ in every_way(teacher, race, step=9):
        assert_nothing_is_left_of_ada()
        assert Classroom.objects.get() == elsewhere


@pytest.mark.postgresql
@pytest.mark.parametrize("pause_first", [True, False])
def test_one_teacher_pauses_as_another_ends_the_lesson(teacher, pause_first):
    def race(classroom, ada):
        solo_game(ada)
        assignment = classroom.assignments.create(rounds=3)
        start_assignment(assignment, ada)
        pausing.pause(classroom)
        end = partial(assignments.end_lesson, classroom, [assignment], free_play=True)
        pause = partial(pausing.pause, Classroom.objects.get(pk=classroom.pk))
        return (pause, end) if pause_first else (end, pause)

    for classroom, *_ in every_way(teacher, race):
        assert {game.status for game in classroom.games.all()} == {Game.Status.STOPPED}


@pytest.mark.postgresql
def test_a_child_is_removed_as_she_starts_another_visit(teacher):
    def race(classroom, ada):
        start_visit(ada, "times_2")
        return partial(remove_student, classroom, ada), sends(ada, url("visit_trail"), {})

    for classroom, _removed, answer in every_way(teacher, race, step=2):
        assert (answer.status_code, classroom.students().count()) == (302, 0)


@pytest.mark.postgresql
def test_two_children_swap_classes_at_once(teacher):
    def race(classroom, ada):
        other = make_class(teacher, f"Beside {classroom}")
        omar = add_student(other, "Omar")
        return partial(move_student, classroom, ada, other), partial(
            move_student, other, omar, classroom
        )

    for classroom, *_ in every_way(teacher, race, step=4):
        assert [student.first_name for student in classroom.students()] == ["Omar"]


@pytest.mark.postgresql
def test_a_child_changes_tables_as_the_class_is_paused(teacher):
    def race(classroom, ada):
        assignment = classroom.assignments.create(mode=Mode.VERSUS, limit=30)
        seating.move_to_new_table(assignment, ada, None)
        later = seating.move_to_new_table(assignment, add_student(classroom, "Omar"), None)
        return partial(seating.move_to_table, assignment, ada, later), partial(
            pausing.pause, classroom
        )

    for classroom, *_ in every_way(teacher, race, step=4):
        assert classroom.games.get(status=Game.Status.PLAYING).is_paused
