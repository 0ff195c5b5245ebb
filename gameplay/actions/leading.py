"""Leading a child who is stuck at the table through a way to the step that they missed.

It counts as the turn's first hint, so nothing that they answer afterwards in that turn is unaided.
The page holds how far they have got, so a reload leads back to the dice.
"""

from collections.abc import Mapping, Sequence

from django.utils import timezone
from django.utils.translation import gettext_noop

from gameplay.engine.equation import Number, Step
from gameplay.engine.judging import judge
from gameplay.engine.learning import topic_of
from gameplay.engine.stars import FREE_HINTS
from gameplay.engine.table import Latest, Table
from gameplay.engine.typed import read_answer
from gameplay.engine.ways import Way, Working, best_way, way_named
from gameplay.models import FirstAnswer, TrailMove
from gameplay.models.state import GameState
from gameplay.reports.learning import knowledge_at
from gameplay.reports.school_days import today_in_class
from plumbing import prepared
from plumbing.queueing import queued_transaction
from plumbing.refusals import Refusal

from .answers import Answers
from .moves import refuse_unless_playing
from .versions import advancing, changing

SHOW_ME = "show"


def read_typed(posted: Mapping[str, str]) -> Number | None:
    """Return the answer in a post, or None if the child pressed Show me."""
    return None if posted.get("move") == SHOW_ME else read_answer(posted.get("value", ""))


def stuck_on(table: Table) -> Step | None:
    """Return the step that the player's last answer missed, if their game allows hints."""
    turn = table.turn
    if not (table.setup.hint_cap and turn and turn.last_answer):
        return None
    if turn.latest not in (Latest.ANSWER, Latest.STUCK) or turn.no_equation:
        return None
    step = judge(turn.hand, turn.last_answer, table.setup.rules).missed_step
    return step if step and topic_of(step) else None


def open_the_help(state: GameState) -> Working:
    step = _step_to_lead(state)
    _record_the_help(state)
    return Working(_way_for(state, step))


def working_so_far(state: GameState, posted: Mapping[str, str]) -> Working:
    """Return where the page says that the child has got to."""
    way = way_named(_step_to_lead(state), posted["way"])
    done, slips = (_small_number(posted.get(name, "")) for name in ("done", "slips"))
    return Working(way, done, slips, "ran_ahead" in posted)


def _step_to_lead(state: GameState) -> Step:
    refuse_unless_playing(state.game)
    step = stuck_on(state.table)
    if step is None:
        raise Refusal(gettext_noop("There is nothing to answer just now."))
    return step


def _way_for(state: GameState, step: Step) -> Way:
    """Return the way that the child's teacher has shown them, or else the model's choice."""
    seat, today = state.current_seat, today_in_class(state.game.classroom_id).toordinal()
    given = TrailMove.objects.filter(student=seat.player_id).values_list("way", flat=True)
    return way_named(step, *given, best_way(step, knowledge_at(seat), today).key)


def answer_step(state: GameState, working: Working, typed: Number | None) -> Working:
    if working.is_finished:
        return working
    answers = Answers(state.game, state.current_seat, today_in_class(state.game.classroom_id))
    _record_the_help(state, answers.to_a_led_step(working, typed))
    return working.after(typed)


def _record_the_help(state: GameState, rows: Sequence[FirstAnswer] = ()) -> None:
    """Record the turn's first hint, and these answers as helped.

    They count as helped because a child can open the steps again after being told an answer.
    """
    assert state.open_turn is not None
    with queued_transaction():
        with advancing(state.game) as game:
            game.moved_at = timezone.now()
        with changing(state.open_turn) as turn:
            turn.highest_hint = max(turn.highest_hint, FREE_HINTS)
        for row in rows:
            row.help = FirstAnswer.Help.HINT
            prepared.insert(row)


def _small_number(text: str) -> int:
    return int(text) if text in ("1", "2", "3") else 0
