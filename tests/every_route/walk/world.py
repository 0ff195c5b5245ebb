"""Three classes in the middle of a lesson, with something real behind every address."""

from datetime import timedelta
from functools import cache
from types import SimpleNamespace

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.db.models import F
from django.utils import timezone

from classroom.actions import joining, students
from classroom.actions.administrators import make_administrator
from classroom.actions.teachers import invite_to_class
from classroom.models import Card, User
from gameplay.actions.checks import type_in_marks
from gameplay.actions.class_game import leading
from gameplay.actions.games import assigned_game, start_game, stop_games
from gameplay.actions.groups import save_group
from gameplay.actions.versus.lobbies import new_lobby
from gameplay.engine.bot import Level
from gameplay.engine.dice import CLASSIC
from gameplay.models import Game, Group, Mode, TeacherDice
from gameplay.models.games import IN_THIS_LESSON
from tests.cast import make_class, make_teacher
from tests.gameplay import playing
from tests.gameplay.class_game import lesson as class_game
from tests.gameplay.lesson.assigning import assigned, planned
from tests.gameplay.playing import new_game

from .platforms import connect

PASSWORD = "chalk and blackboard"
HAND = "4 − 6 3 ÷"
OWN_DICE = str(CLASSIC).replace("0 1 4 5", "0 1 4 6")


@cache
def _hashed_password():
    return make_password(PASSWORD)


def plain_name(kind, number):
    return f"{kind.title()} {number}"


class World:
    """`name` is given a kind of thing and a number, and says what to call it."""

    def __init__(self, name=plain_name):
        self.name, self.named = name, 0
        self.home = self._room("owner")
        self.joined = self._room("neighbour", self.home.student)
        self.home.second_class = self.joined.classroom
        self.other = self._room("outsider")
        self.people = {
            "visitor": None,
            "student": self.home.student,
            "classmate": self.home.classmate,
            "owner": self.home.teacher,
            "co-teacher": self.home.colleague,
            "neighbour": self.joined.teacher,
            "outsider": self.other.teacher,
            "administrator": self._administrator("head"),
        }
        self.deputy = self._administrator("deputy")

    def _call(self, kind):
        self.named += 1
        return self.name(kind, self.named)

    def _teacher(self, username):
        teacher = make_teacher(username)
        teacher.display_name = self._call("teacher")
        teacher.password = _hashed_password()
        teacher.save()
        EmailAddress.objects.create(user=teacher, email=teacher.email, primary=True)
        return teacher

    def _administrator(self, username):
        teacher = self._teacher(username)
        make_administrator(teacher, by=None)
        return teacher

    def _child(self, classroom):
        return students.add_student(classroom, self._call("student"), self._call("family"))

    def _room(self, username, guest=None):
        room = SimpleNamespace(teacher=self._teacher(username))
        room.classroom = classroom = make_class(
            room.teacher, self._call("class"), joining_open=True
        )
        room.spare_class = make_class(room.teacher, self._call("class"))
        room.second_class = room.spare_class
        room.colleague = self._teacher(f"{username}.colleague")
        room.colleague.classes_taught.add(classroom, room.spare_class)
        room.invitation = invite_to_class(classroom, room.teacher, "new@school.example")
        room.dice = TeacherDice.objects.create(
            teacher=room.teacher, name=self._call("dice"), dice=OWN_DICE
        )
        if guest:
            students.enrol(classroom, guest)
        room.student = guest or self._child(classroom)
        room.classmate, room.rival = self._child(classroom), self._child(classroom)
        students.remove_student(classroom, self._child(classroom))
        room.newcomer = joining.join_as_new(classroom, self._call("student"), "")
        Card.objects.filter(student=room.rival).update(
            wrong_tries=5, locked_until=timezone.now() + timedelta(hours=1)
        )
        room.student = User.objects.get(pk=room.student.pk)
        self._assign(room)
        self._run_checks(room)
        self._play_as_a_class(room)
        self._set_tables(room)
        connect(room, self._call)
        return room

    def _assign(self, room):
        student, due = room.student, timezone.now() + timedelta(days=1)
        room.assignment = assigned(
            room.classroom,
            *(student, room.rival),
            title=self._call("title"),
            rounds=3,
            same_dice=True,
            due_at=due,
        )
        room.group = save_group(
            Group(classroom=room.classroom, name=self._call("group")), [student]
        )
        room.repeating = planned(room.classroom, student, group=room.group, starts_in_days=2)
        room.finished = start_game(assigned_game(room.assignment, student), [student])
        for _ in range(3):
            playing.roll(room.finished, HAND)
            playing.answer(room.finished, "6 ÷ 3", 3, 7)
            playing.finish_turn(room.finished)
        room.playing = playing.solo_game(student, classroom=room.classroom)
        playing.roll(room.playing, HAND)
        room.free_game = playing.solo_game(student, classroom=room.classroom, rounds=1)
        playing.roll(room.free_game, HAND)
        playing.finish_turn(room.free_game)

    def _run_checks(self, room):
        """The rival has a mark in both, and the student is at the start of the second."""
        for mark in (9, 12):
            room.check = assigned(
                room.classroom,
                mode=Mode.CHECK,
                skill="tables",
                rounds=25,
                title=self._call("title"),
            )
            type_in_marks(room.check, {room.rival: mark})
        room.check_game = start_game(assigned_game(room.check, room.student), [room.student])

    def _play_as_a_class(self, room):
        """It is over, or every page of a child's would lead to it."""
        room.class_game = game = class_game.started(room.classroom)
        for student in (room.student, room.classmate):
            class_game.answered(game, student, class_game.SLIP)
        leading.end(game)

    def _set_tables(self, room):
        student, pair = room.student, [room.student, room.rival]
        room.versus_assignment = assigned(
            room.classroom, title=self._call("title"), mode=Mode.VERSUS, limit=30
        )
        room.table = start_game(assigned_game(room.versus_assignment), pair)
        playing.roll(room.table, HAND)
        playing.finish_turn(room.table)
        # Left from an earlier lesson. A child who is called to a table can start no other.
        Game.objects.filter(pk=room.table.pk).update(moved_at=F("moved_at") - IN_THIS_LESSON)
        room.table.seats.filter(player=student).update(away=True)
        versus = {"classroom": room.classroom, "host": student, "mode": Mode.VERSUS, "limit": 30}
        room.ended = new_game(pair, **versus)
        stop_games(Game.objects.filter(pk=room.ended.pk))
        room.lobby = new_lobby(Game(**versus), pair)
        room.one_device = new_game(
            [*pair, Level.EASY], status=Game.Status.WAITING, one_device=True, **versus
        )
