"""What teachers and children can do, done both to the app and to the plain model."""

from contextlib import suppress
from datetime import timedelta

import pytest
from django.utils import timezone

from classroom.actions.students import add_student, enrol, move_student, remove_student
from classroom.models import Classroom, User
from gameplay.actions import assignments, crediting, moves
from gameplay.actions.versus import seating
from gameplay.engine import Hand
from gameplay.engine.moves import Skip
from gameplay.models import Assignment, Game, Seat
from plumbing.refusals import Refusal
from tests.cast import make_class, signed_in
from tests.gameplay.lesson.assigning import assigned
from tests.gameplay.pages import url
from tests.gameplay.playing import move, solo_game, state_of
from tests.gameplay.reports.turns import NO_EQUATION, TIMES_ZERO, divide, play_turn

from .model import Assigned, Place

# A child's home lists only so many that are done.
MOST_ASSIGNMENTS = 4
FEWEST_CHILDREN = 3
MODES = ["solo", "practice", "versus"]


class Lesson:
    """An action picks its own subject, and answers True if it found one."""

    def begin(self, classroom, desk, devices, chance):
        self.classroom_id, self.desk, self.devices, self.chance = (
            classroom.pk,
            desk,
            dict(devices),
            chance,
        )
        self.children, self.assigned = list(devices), []
        self.teacher = classroom.teachers.get()
        self.next_door = make_class(self.teacher, "4C")
        # Those who have been removed or moved, and those of them who are next door.
        self.away, self.moved = [], []
        self.is_paused, self.just_moved, self.past = False, None, {}
        self.assign(chance.choice(["solo", "practice"]))
        self.assign("versus")

    @property
    def classroom(self):
        return Classroom.objects.get(pk=self.classroom_id)

    def pick(self, options):
        options = list(options)
        return self.chance.choice(options) if options else None

    def some_children(self):
        return set(self.chance.sample(self.children, self.chance.randint(2, len(self.children))))

    def row(self, model):
        return Assignment.objects.get(pk=model.pk)

    def places(self):
        return [
            (a, place) for a in self.assigned for place in a.places if place.child in self.children
        ]

    # What a teacher does with assignments.

    def assign(self, mode=None):
        if len(self.assigned) == MOST_ASSIGNMENTS:
            return False
        mode, chosen = mode or self.pick(MODES), self.pick([None, self.some_children()])
        row = assigned(
            self.classroom,
            *(chosen or ()),
            title=f"Number {len(self.assigned)}",
            mode=mode,
            skill="facts:6÷2" if mode == "practice" else "",
            rounds=2,
            score_checks=False,
            due_at=timezone.now() + timedelta(days=1),
        )
        self.assigned.append(Assigned(row.pk, row.title, mode, 2, chosen))
        return True

    def assign_practice(self):
        """From a page that may be stale, so it names everyone."""
        without = self.without_practice()
        if len(self.assigned) == MOST_ASSIGNMENTS or not without:
            return False
        row = assignments.assign_practice(self.classroom, "facts:6÷2", self.children)
        title = f"Number {len(self.assigned)}"
        Assignment.objects.filter(pk=row.pk).update(title=title)
        self.assigned.append(Assigned(row.pk, title, "practice", row.rounds, without))
        return True

    def without_practice(self):
        practice = [a for a in self.assigned if a.mode == "practice" and a.is_open]
        return {
            child
            for child in self.children
            if not any(a.has(child) and a.stage(child) != "Finished" for a in practice)
        }

    def save(self, model, **changes):
        row = self.row(model)
        for name, value in {"whole_class": model.chosen is None, **changes}.items():
            setattr(row, name, value)
        assignments.edit(row, model.chosen or [])
        return True

    def is_refused_as_over(self, model):
        """Try to change a session that is over. The invariants find any trace that this leaves."""
        if not self.row(model).is_over:
            return False
        with pytest.raises(Refusal):
            self.save(model, rounds=9, opens_at=timezone.now() + timedelta(hours=1))
        return True

    def edit(self):
        model = self.pick(a for a in self.assigned if not a.at_tables)
        if self.is_refused_as_over(model):
            return True
        model.rounds = self.pick([2, 3])
        return self.save(model, rounds=model.rounds)

    def untick(self):
        model = self.pick(self.assigned)
        if self.is_refused_as_over(model):
            return True
        model.chosen = self.some_children()
        return self.save(model)

    def postpone(self):
        model = self.pick([a for a in self.assigned if a.postponed] or self.assigned)
        if self.is_refused_as_over(model):
            return True
        model.postponed = not model.postponed
        model.stop()
        return self.save(model, opens_at=timezone.now() + timedelta(hours=model.postponed))

    def pause(self):
        self.is_paused = not self.is_paused
        self.desk.post(url("pause" if self.is_paused else "unpause", self.classroom_id))
        return True

    def end_the_lesson(self):
        still_open = [a for a in self.assigned if a.is_open]
        ticked = self.chance.sample(still_open, (len(still_open) + 1) // 2)
        fields = {"sessions": [a.pk for a in ticked], "free_play": "on"}
        self.desk.post(url("end_lesson", self.classroom_id), fields)
        self.is_paused = False
        for model in ticked:
            model.closed, model.there, model.away = True, list(self.children), list(self.away)
            model.stop()
        return True

    def reopen(self):
        model = self.pick(a for a in self.assigned if a.closed)
        return model and self.open_again(model, assignments.reopen)

    def extend(self):
        return self.open_again(self.pick(self.assigned), assignments.extend)

    def open_again(self, model, action):
        action(self.row(model))
        model.closed = False
        for child in self.children if model.is_open else ():
            model.resume(child)
        return True

    # What a teacher does with children and their games.

    def seat(self):
        model = self.pick(a for a in self.assigned if a.at_tables and a.is_open)
        free = model and [c for c in self.children if model.is_for(c) and not model.playing(c)]
        if not free:
            return False
        row = self.row(model)
        # The seating is drawn by lot, and one pair at a time keeps the lot from mattering.
        pair = self.chance.sample(free, min(len(free), 2))
        seating.move_to_new_table(row, pair[0], pair[1] if len(pair) == 2 else None)
        return self.follow_the_tables(model)

    def move_to_a_table(self):
        model, place = self.a_place_at_a_table()
        child = model and self.pick(c for c in self.children if model.is_for(c))
        if not child:
            return False
        with suppress(Refusal):
            seating.move_to_table(self.row(model), child, Game.objects.get(pk=place.game_id))
        return self.follow_the_tables(model)

    def move_game(self):
        model, place = self.pick(self.places()) or (None, None)
        if model is None:
            return False
        at_that_game = {p.child for _, p in self.places() if p.game_id == place.game_id}
        to = self.pick(child for child in self.children if child not in at_that_game)
        if to is None or (model.at_tables and model.playing(to)):
            return False
        crediting.move_game(Game.objects.get(pk=place.game_id), place.child, to)
        if model.playing(to) and not model.at_tables:
            model.cut_short(place)
        for same in self.at_the_same_game(model, place):
            same.child = to
        return self.forget_past_reports()

    def at_the_same_game(self, model, place):
        return [p for p in model.places if (p.child, p.game_id) == (place.child, place.game_id)]

    def leave_out(self):
        model, place = self.pick(self.places()) or (None, None)
        if model is None:
            return False
        crediting.leave_out(Game.objects.get(pk=place.game_id), place.child)
        for same in self.at_the_same_game(model, place):
            same.left_out = True
        if not model.at_tables:
            model.cut_short(place)
        return self.forget_past_reports()

    def put_back(self):
        model, place = self.pick(pair for pair in self.places() if pair[1].left_out) or (None, None)
        if model is None:
            return False
        crediting.put_back(Game.objects.get(pk=place.game_id), place.child)
        for same in self.at_the_same_game(model, place):
            same.left_out = False
        return self.forget_past_reports()

    def forget_past_reports(self):
        """For the only things that may change one: erasing, correcting a game, and merging."""
        self.past = {}
        return True

    def join_late(self):
        if self.is_paused:
            return False
        child = add_student(self.classroom, "Noor")
        divide(child, wrong=2)
        self.children.append(child)
        self.devices[child] = signed_in(child)
        return True

    def remove(self):
        return self.go(remove_student)

    def move_away(self):
        if has_gone := self.go(lambda old, child: move_student(old, child, self.next_door)):
            self.moved.append(self.away[-1])
        return has_gone

    def go(self, action):
        if len(self.children) <= FEWEST_CHILDREN:
            return False
        child = self.pick(self.children)
        action(self.classroom, child)
        self.children.remove(child)
        self.away.append(child)
        for model in self.assigned:
            if model.at_tables:
                self.follow_the_tables(model)
        return True

    def come_back(self):
        if not (child := self.pick(self.away)):
            return False
        if child in self.moved:
            move_student(self.next_door, child, self.classroom)
            self.moved.remove(child)
        else:
            enrol(self.classroom, child)
        self.away.remove(child)
        self.children.append(child)
        self.devices[child] = signed_in(User.objects.get(pk=child.pk))
        return True

    # What children do.

    def play_freely(self):
        if self.is_paused:
            return False
        child = self.pick(self.children)
        play_turn(solo_game(type(child).objects.get(pk=child.pk)), TIMES_ZERO)
        return True

    def play_alone(self):
        child = self.pick(self.children)
        offered = (a for a in self.assigned if a.is_open and a.has(child) and not a.at_tables)
        model = self.pick(a for a in offered if a.has_a_button(child))
        if model is None:
            return False
        address = self.devices[child].post(url("play_assignment", model.pk)).url
        model.resume(child)
        if not model.playing(child):
            model.places.append(Place(child, Game.objects.latest("pk").pk, model.rounds))
        place = model.playing(child)
        assert address == url("table", place.game_id)
        if not self.is_paused:
            play_turn(Game.objects.get(pk=place.game_id), TIMES_ZERO)
            place.turns += 1
        if place.turns == place.rounds:
            place.state = "seen through"
        place.touched, self.just_moved = True, (model, child)
        return True

    def a_place_at_a_table(self):
        seated = ((a, p) for a, p in self.places() if a.at_tables and p.state == "playing")
        return self.pick(seated) or (None, None)

    def play_at_a_table(self, is_skipped=False):
        model, place = self.a_place_at_a_table()
        if model is None or self.is_paused:
            return False
        game = Game.objects.get(pk=place.game_id)
        mover = state_of(game).current_seat.player
        if is_skipped:
            move(game, Skip(Hand.parse(NO_EQUATION)))
        else:
            play_turn(game, TIMES_ZERO)
        if mover and not is_skipped:
            model.playing(mover).turns += 1
        return self.follow_the_tables(model)

    def skip(self):
        return self.play_at_a_table(is_skipped=True)

    def leave(self):
        model, place = self.a_place_at_a_table()
        if model is None:
            return False
        game = Game.objects.get(pk=place.game_id)
        moves.leave(game, game.seats.get(player=place.child, playing=True))
        return self.follow_the_tables(model)

    def follow_the_tables(self, model):
        """The rules of a table are tested elsewhere: take from them who sat down and who got up."""
        seats = Seat.objects.filter(game__assignment=model.pk, kind="student").order_by("pk")
        for number, seat in enumerate(seats.select_related("game", "player")):
            if number == len(model.places):
                model.places.append(Place(seat.player, seat.game_id, model.rounds))
            was_left_alone = seat.game.is_over and seat.turns_played < seat.game.rounds
            if seat.left or was_left_alone or seat.game.status == Game.Status.STOPPED:
                model.cut_short(model.places[number])
            elif seat.game.is_over:
                model.places[number].state = "seen through"
        return True
