"""The school in `v1/backup.zip`. Its people are made up.

This runs only inside the first release, by `record.py`, so it uses that release's names.
"""

import time
from random import Random

from django.test.utils import setup_test_environment
from django.urls import reverse

from classroom.actions.students import add_student, remove_student
from gameplay.actions import assignments, crediting
from gameplay.actions.games import class_options, start_assignment
from gameplay.demo.children import Child
from gameplay.demo.term import play_the_term
from gameplay.engine import best_play
from gameplay.engine.bot import right_answer
from gameplay.engine.diagnosis import Slip
from gameplay.models import Assignment
from nodice_site import data_folder
from tests.cast import make_class, make_teacher, signed_in
from tests.every_route.walk.routes import all_routes
from tests.every_route.walk.rules import regular
from tests.every_route.walk.walker import Walker
from tests.every_route.walk.world import PASSWORD
from tests.gameplay import playing
from tests.gameplay.pages import next_move, url
from tests.releases.visit import undone

CHILDREN = [
    Child("Zoë O'Neil", 0.8, hints=0.3),
    Child("عمر خان", 0.4, Slip.NEIGHBOUR_FACT),
    Child("Mei Tan", 0.5, Slip.OFF_BY_ONE),
    Child("Ada Lind", 0.3, Slip.BRACKETS, hints=0.2),
    Child("Ravi Shah", 0.6, Slip.OFF_BY_ONE),
]


def build():
    setup_test_environment()
    data_folder.remember_key()
    teacher = make_teacher("berg")
    teacher.set_password(PASSWORD)
    teacher.save()
    classroom = make_class(teacher, "4B 🎲", time_zone="Europe/Oslo")
    pupils = {
        add_student(classroom, *child.name.split(), f"00{number}"): child
        for number, child in enumerate(CHILDREN)
    }
    zoe, omar, mei, ada, ravi = pupils
    play_the_term(classroom, pupils, Random(1))
    crediting.leave_out(mei.seats.order_by("pk").first().game, mei)
    remove_student(classroom, ravi)
    never_played = add_student(classroom, "Noor", "Aziz")
    older = add_student(make_class(teacher, "6A", sign_in="words"), "Jon", "Dahl")
    games = {"solo": _turn_under_way(classroom, zoe), "versus": _versus_under_way(omar, ada)}
    return {
        "teacher": {"id": teacher.pk, "login": teacher.email, "password": PASSWORD},
        "cards": [_card(child) for child in (zoe, omar, mei, ada, never_played, older)],
        "removed": str(ravi),
        "cookie": {"student": zoe.pk, "sessionid": signed_in(zoe).session.session_key},
        "exports": _exports(classroom, omar),
        "games": {name: game.pk for name, game in games.items()},
        **{f"{name} moves": _moves_to_the_end(game) for name, game in games.items()},
        "requests": list(_every_request()),
        "time": time.time(),
    }


def _card(student):
    card, classroom = student.card.secrets, student.home_class
    if student.card.uses_pictures:
        path = reverse("classroom:tapped_name", args=[classroom.code, student.pk])
        form = {"secret": " ".join(card.pictures)}
    else:
        path, form = "/sign-in/", {"username": student.username, "password": card.password}
    return {"student": student.pk, "qr": card.link_path, "path": path, "form": form}


def _turn_under_way(classroom, student):
    """In its second turn: rolled twice, with a hint taken."""
    planned = Assignment(**class_options(classroom), title="Under way", rounds=3, same_dice=True)
    game = start_assignment(assignments.assign(planned), student)
    playing.finish_turn(game)
    playing.roll(game)
    playing.roll(game, dice=(0, 4))
    playing.hint(game)
    return game


def _versus_under_way(*students):
    game = playing.versus_game(*students, rounds=3, limit=100)
    playing.finish_turn(game)
    playing.finish_turn(game)
    return game


def _moves_to_the_end(game):
    """What the players' pages would post, using every roll."""
    moves = []
    with undone():
        while not (state := playing.state_of(game)).game.is_over:
            player, form = state.current_seat.player, _next_form(game, state.table)
            signed_in(player).post(url("move", game), form)
            assert playing.state_of(game).game.version > form["version"], form
            moves.append({"who": player.pk, "form": form})
    return moves


def _next_form(game, table):
    if table.check:
        return next_move(game, "check_score", total=table.check.points)
    if table.rolls_left:
        return next_move(game, "roll", dice="123")
    best = best_play(table.turn.hand, game.rule_set)
    if best.equation:
        answer = {
            "equation": str(best.equation),
            "value": str(right_answer(best).value),
            "total": best.points,
        }
        return next_move(game, "check", **answer)
    if table.turn.no_equation:
        return next_move(game, "add_faces", total=best.points)
    return next_move(game, "no_equation")


def _exports(classroom, student):
    homework = classroom.assignments.get(title__startswith="Homework")
    versus = classroom.assignments.get(mode="versus")
    return {
        "class-summary": url("class_export", classroom, "summary", "csv"),
        "class-attempts": url("class_export", classroom, "attempts", "csv"),
        "homework-summary": url("assignment_export", classroom, homework, "summary", "csv"),
        "versus-summary": url("assignment_export", classroom, versus, "summary", "csv"),
        "student-summary": url("student_export", classroom, student, "summary", "csv"),
    }


def _every_request():
    """The release's own route walk. It adds three classes, with something behind every address."""
    walker = Walker()
    for route, _ in all_routes():
        for method in ("GET", "POST"):
            if who := regular(route, method):
                user = walker.world.people[who]
                asked = {"who": user and user.pk, "method": method, "path": walker.address(route)}
                for form in walker.forms_of(route, method):
                    yield {**asked, "form": form}
