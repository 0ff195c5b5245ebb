"""Three dice that the robot laid. The child types their answer, or is led to it step by step."""

from collections.abc import Mapping
from dataclasses import dataclass

from classroom.models import User
from gameplay.actions.answers import read_time_taken
from gameplay.actions.leading import SHOW_ME, read_typed
from gameplay.engine.equation import Number
from gameplay.engine.first_answers import dots_give_away
from gameplay.engine.trail import Help, QuickFact
from gameplay.engine.trail.items import LINED_UP
from gameplay.engine.typed import write_number
from gameplay.engine.ways import Way, Working, way_named
from gameplay.models import FirstAnswer, VisitItem
from gameplay.models.robots import Robot
from gameplay.models.running import Panel

from .kind import ItemInPlay, ItemKind, Played, answer_this_first, nothing_to_answer

# The move of a child who is about to be taught a fact, and would rather just answer it.
I_KNOW_IT = "know"


@dataclass(frozen=True)
class QuickFactShown:
    number: int
    robot: Robot
    way: Way
    has_its_crack: bool
    has_its_picture: bool
    # What the child typed, where they missed it and are having another go.
    typed_value: str
    follows_a_right_answer: bool
    just_by_heart: str


@dataclass(frozen=True)
class StepsShown:
    robot: Robot
    working: Working
    # What the child typed for the fact, until they have tried the first step.
    typed_value: str
    may_skip: bool


class QuickFactKind(ItemKind):
    """A quick fact in a visit.

    Its row's state holds the engine's item. A miss adds `typed`. Being led through the steps adds
    `done` and `slips`, and choosing not to be adds `skipped_steps`.
    """

    name = QuickFact.kind

    def row_for(self, item: QuickFact, player: User | None) -> VisitItem:
        row = super().row_for(item, player)
        always_pictured = bool(player and player.picture_with_every_fact)
        can_count_dots = bool(player and player.dice_pictures) and dots_give_away(item.step)
        row.helped = item.had_help or always_pictured
        row.supported = (always_pictured or can_count_dots) and not item.had_help
        row.state = item.state | ({"pictured": True} if always_pictured else {})
        if item.lined_up:
            row.state[LINED_UP] = item.lined_up
        return row

    def panel(self, at: ItemInPlay) -> Panel:
        row, typed = at.row, at.row.state.get("typed", "")
        if working := _working(at):
            is_untried = not (working.done or working.slips or working.ran_ahead)
            steps = StepsShown(at.so_far.robot, working, typed if is_untried else "", _may_skip(at))
            return Panel("gameplay/trail/_led.html", steps)
        after_right = any(it.right and it.item.kind == self.name for it in at.so_far.earlier[-1:])
        is_just_asked = not (row.answered_at or row.state.get("skipped_steps"))
        way, is_cracked = _way(at), _item(at).help is Help.CRACK
        # A fact with no die to crack keeps its picture in place of the crack.
        wants_a_picture = row.state.get("pictured") or (is_cracked and way.is_a_start)
        shown = QuickFactShown(
            row.number,
            at.so_far.robot,
            way,
            has_its_crack=is_cracked,
            has_its_picture=bool(wants_a_picture and way.picture.runs),
            typed_value=typed,
            follows_a_right_answer=after_right and is_just_asked,
            just_by_heart=_item(at).just_by_heart,
        )
        return Panel("gameplay/trail/_quick_fact.html", shown)

    def play(self, at: ItemInPlay, posted: Mapping[str, str]) -> Played | None:
        move, working = posted.get("move"), _working(at)
        is_finished = bool(working and working.is_finished)
        if move == "roll":
            if not is_finished:
                raise answer_this_first()
            return Played(at.row, goes_on=True)
        if move == I_KNOW_IT and _may_skip(at):
            return Played(_without_help(at))
        if move not in ("answer", SHOW_ME):
            return None
        if is_finished:
            raise nothing_to_answer()
        typed = read_typed(posted)
        if working:
            return _led_step(at, working, typed)
        if at.row.answered_at:
            return _second_go(at, typed)
        return _first_answer(at, typed, read_time_taken(posted.get("took_ms", "")))


def _item(at: ItemInPlay) -> QuickFact:
    item = at.row.item
    assert isinstance(item, QuickFact)
    return item


def _way(at: ItemInPlay) -> Way:
    """Return the way that the child's teacher has shown them, or else the model's choice."""
    return way_named(at.row.step, at.so_far.visit.way, _item(at).way)


def _working(at: ItemInPlay) -> Working | None:
    if not _item(at).was_led:
        return None
    state = at.row.state
    return Working(_way(at), state["done"], state.get("slips", 0), state.get("ran_ahead", False))


def _may_skip(at: ItemInPlay) -> bool:
    state = at.row.state
    return _item(at).help is Help.STEPS and not (state["done"] or state.get("slips"))


def _without_help(at: ItemInPlay) -> VisitItem:
    player = at.game_state.current_seat.player
    bare = QuickFactKind().row_for(QuickFact(at.row.step, way=_item(at).way), player)
    row = at.changed()
    row.state = bare.state | {"skipped_steps": True}
    row.helped, row.supported = bare.helped, bare.supported
    return row


def _first_answer(at: ItemInPlay, typed: Number | None, took_ms: int | None) -> Played:
    """Judge the first answer to a fact.

    After a miss, a child who usually knows the fact has another go. Any other child is led.
    """
    answer = at.answers.to_a_quick_fact(at.row.step, typed, _help_with(at.row), took_ms)
    if answer.right:
        return Played(at.answered(True), [answer], goes_on=True)
    if typed is not None and _item(at).is_trusted:
        return Played(at.answered(False, typed=answer.typed), [answer])
    return Played(at.answered(False, typed=answer.typed, done=0), [answer])


def _second_go(at: ItemInPlay, typed: Number | None) -> Played:
    if typed == at.row.step.result:
        return Played(at.row, goes_on=True)
    return Played(at.changed(typed="" if typed is None else write_number(typed), done=0))


def _led_step(at: ItemInPlay, working: Working, typed: Number | None) -> Played:
    after = working.after(typed)
    has_slipped = bool(at.row.state.get("has_slipped") or after.slips)
    state = {
        "done": after.done,
        "slips": after.slips,
        "ran_ahead": after.ran_ahead,
        "has_slipped": has_slipped,
    }
    was_taught_first = after.is_finished and not at.row.answered_at
    row = at.answered(not has_slipped, **state) if was_taught_first else at.changed(**state)
    return Played(row, at.answers.to_a_led_step(working, typed))


def _help_with(asked: VisitItem) -> str:
    if asked.supported:
        return FirstAnswer.Help.SUPPORT
    return FirstAnswer.Help.HINT if asked.helped else FirstAnswer.Help.NONE
