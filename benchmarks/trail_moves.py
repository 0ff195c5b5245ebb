"""Quick facts for a child with three years on the Trail. Run inside an installation."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from django.utils import timezone

from gameplay.actions.trail import go_on, play_item
from gameplay.engine.trail import Bracketed, Help, next_item
from gameplay.models import VisitItem
from gameplay.player.trail import VisitSoFar
from gameplay.reports.learning import knowledge_of
from nodice_site.serving.preparing import prepare
from tests.cast import signed_in
from tests.gameplay.pages import hx_move
from tests.gameplay.playing import finish_turn, state_of
from tests.gameplay.trail.visiting import start_visit

from .school import add_class
from .trail_history import MATCH_STOPS, play_matches
from .trail_player import VISITS_IN_A_YEAR


@contextmanager
def _timed(times: list[float]) -> Iterator[None]:
    started = time.thread_time()
    yield
    times.append((time.thread_time() - started) * 1000)


def time_quick_facts() -> tuple[int, dict[str, list[float]]]:
    """The items in the child's history, and CPU times in ms over a match at every stop."""
    prepare(lambda _: None, new_key=False)
    classroom, chance, now = add_class(1), Random(0), timezone.now()
    student = classroom.students().get()
    play_matches(student, 3 * VISITS_IN_A_YEAR, strength=0.5)
    history, browser = VisitItem.objects.count(), signed_in(student)
    times: dict[str, list[float]] = defaultdict(list)
    for stop in MATCH_STOPS:
        game = start_visit(student, stop.key)
        while not (state := state_of(game)).game.is_over:
            so_far = VisitSoFar.of(game)
            if state.open_turn:
                finish_turn(game)
            elif so_far.asked and isinstance(item := so_far.asked.item, Bracketed):
                play_item(state, {"move": "answer", "value": str(item.equation.value)})
            elif not (so_far.asked and so_far.asked.is_quick_fact):
                go_on(state)
            elif so_far.asked.state.get("help") == Help.STEPS:
                play_item(state, {"move": "know"})
            else:
                request = hx_move(game, "answer", value=so_far.asked.step.result)
                with _timed(times["move"]):
                    browser.post(**request, SERVER_NAME="localhost")
                before, so_far = so_far, VisitSoFar.of(game)
                assert len(so_far.answered) == len(before.answered) + 1
                # The stored items have no line, so this chooses afresh, as after a miss.
                with _timed(times["choosing"]):
                    knowledge = knowledge_of(student)
                    next_item(
                        knowledge, stop, so_far.answered, today=now.toordinal(), chance=chance
                    )
        # So that each visit is the day's first, and follows the same history.
        game.delete()
    return history, times
