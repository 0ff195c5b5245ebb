"""What happens over the rest of a school year, once the lesson is over."""

from classroom.actions.classes import unarchive
from classroom.actions.students import add_student, enrol, move_student, remove_student
from classroom.models import Classroom, User
from gameplay.actions import assignments, crediting
from gameplay.actions.erasing import erase_student
from gameplay.actions.games import start_assignment
from gameplay.actions.merging import merge_students
from gameplay.actions.pausing import unpause
from gameplay.models import Assignment, Seat, Turn
from tests.gameplay.lesson.assigning import assigned, planned
from tests.gameplay.new_year.moving_up import fate, start
from tests.gameplay.reports.turns import TIMES_ZERO, play_turn


class Year:
    """`rolls` is the plain model: the children in each class that has not ended, by its ID."""

    def begin_the_year(self):
        for model in self.assigned:
            assignments.close(self.row(model))
        unpause(self.classroom)
        self.rolls = {self.classroom_id: set(self.children), self.next_door.pk: set(self.moved)}
        self.removed = {child: self.classroom_id for child in self.away if child not in self.moved}
        # The classes that a new year ended, each with the children who left the school with it.
        self.ended = {}

    def a_class(self):
        pk = self.pick(pk for pk, roll in self.rolls.items() if roll)
        return pk and Classroom.objects.get(pk=pk)

    def a_child_of(self, classroom):
        child = self.pick(sorted(self.rolls[classroom.pk], key=lambda child: child.pk))
        return User.objects.get(pk=child.pk)

    def a_day_passes(self):
        self.clock.wait(days=1)
        return True

    def set_a_repeat(self):
        planned(self.a_class(), title="Every day")
        return True

    def set_homework(self):
        assigned(self.a_class(), title=f"Homework {Assignment.objects.count()}", rounds=1)
        return True

    def an_open_session(self):
        with_children = [pk for pk, roll in self.rolls.items() if roll]
        return self.pick(
            Assignment.objects.open().filter(classroom__in=with_children).order_by("pk")
        )

    def do_homework(self):
        if not (session := self.an_open_session()):
            return False
        game = start_assignment(session, self.a_child_of(session.classroom))
        if not game.is_over:
            play_turn(game, TIMES_ZERO)
        return True

    def close_homework(self):
        if session := self.an_open_session():
            assignments.close(session)
        return bool(session)

    def arrive_mid_year(self):
        classroom = self.a_class()
        self.rolls[classroom.pk].add(add_student(classroom, f"New{len(self.to_come)}"))
        return True

    def change_class(self):
        old = self.a_class()
        new = self.pick(pk for pk in self.rolls if pk != old.pk)
        if new is None:
            return False
        child = self.a_child_of(old)
        move_student(old, child, Classroom.objects.get(pk=new))
        self.rolls[old.pk].remove(child)
        self.rolls[new].add(child)
        return True

    def leave_mid_year(self):
        classroom = self.a_class()
        child = self.a_child_of(classroom)
        remove_student(classroom, child)
        self.rolls[classroom.pk].remove(child)
        self.removed[child] = classroom.pk
        return True

    def be_restored(self):
        """To any class, so perhaps from one that has ended."""
        if not (child := self.pick(self.removed)):
            return False
        old, new = Classroom.objects.get(pk=self.removed.pop(child)), self.pick(self.rolls)
        if new == old.pk:
            enrol(old, child)
        else:
            move_student(old, child, Classroom.objects.get(pk=new))
        self.rolls[new].add(child)
        return True

    def start_a_new_year(self):
        """One class moves up, and one of its children leaves the school if it has several."""
        old, name = self.a_class(), f"Up {Classroom.objects.count()}"
        roll = self.rolls[old.pk]
        leavers = {self.a_child_of(old)} if len(roll) > 1 else set()
        who = {f"child{child.pk}": "leaves" if child in leavers else "name1" for child in roll}
        start(self.teacher, fate(old, "splits", name, **who))
        self.rolls[Classroom.objects.get(name=name).pk] = self.rolls.pop(old.pk) - leavers
        self.ended[old.pk] = leavers
        return True

    def bring_the_class_back(self):
        if not (pk := self.pick(self.ended)):
            return False
        unarchive(Classroom.objects.get(pk=pk))
        self.rolls[pk] = self.ended.pop(pk)
        return True

    def correct_a_game(self):
        seat = self.pick(Seat.objects.filter(player__isnull=False, counted=True).order_by("pk"))
        crediting.leave_out(seat.game, seat.player)
        return self.forget_past_reports()

    def erase_a_child(self):
        classroom = self.a_class()
        child = self.a_child_of(classroom)
        self.rolls[classroom.pk].remove(child)
        erase_student(child)
        return self.forget_past_reports()

    def merge_two_accounts(self):
        """The other is a classmate's, or one that any class removed. Either may be the one kept."""
        classroom = self.a_class()
        listed, roll = self.a_child_of(classroom), self.rolls[classroom.pk]
        second = self.pick(sorted({*roll, *self.removed} - {listed}, key=lambda child: child.pk))
        if second is None:
            return False
        kept, other = self.chance.sample([listed, second], 2)
        turns = set(Turn.objects.filter(student__in=[kept, other]))
        merge_students(classroom, kept, other)
        assert set(Turn.objects.filter(student=kept)) == turns
        self.removed.pop(second, None)
        self.rolls[classroom.pk] = roll - {other} | {kept}
        return self.forget_past_reports()
