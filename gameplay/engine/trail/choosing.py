"""Choosing the next item of a visit.

A visit is a match of three rounds. Each round is a warm-up of quick facts, the robot's turn and the
child's turn. At the last stop, a visit is one warm-up and then puzzles.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from ..dice import Chance
from ..learning import FIRST_STOP, Evidence, Knowledge, Stop, Topic, Wider
from .bracketed import Bracketed
from .items import Answered, Item, QuickFact
from .puzzle_visit import VISIT_SECONDS, is_warmed_up, next_puzzle
from .scores import Moment
from .stop_dice import StopDice, dice_for
from .turns import ROUNDS, OwnTurn, RobotsTurn
from .warm_up import just_by_heart, next_warm_up, shortlist

# A visit is measured in the seconds that its items usually take, and never by a clock.
WARM_UP_SECONDS = 64
ROUND_SECONDS = WARM_UP_SECONDS + RobotsTurn.usual_seconds + OwnTurn.usual_seconds
# The most quick facts that are chosen at once.
MOST_IN_A_LINE = 8

_BRACKETS = FIRST_STOP[Wider.BRACKETS]


def how_far(visit: Sequence[Answered], stop: Stop | None) -> float:
    """Return how much of the visit is done, from 0 to 1."""
    items = [answered.item for answered in visit]
    if stop and stop.is_endless:
        return min(sum(item.usual_seconds for item in items) / VISIT_SECONDS, 1)
    this_round = warm_up_done(items) * WARM_UP_SECONDS / ROUND_SECONDS
    return (_rounds_played(items) + this_round) / ROUNDS


def warm_up_done(items: Iterable[Item]) -> float:
    """How much of the latest round's warm-up these items make, from 0 to 1."""
    seconds = 0
    for item in items:
        seconds = 0 if isinstance(item, OwnTurn) else seconds + item.usual_seconds
    return min(seconds / WARM_UP_SECONDS, 1)


def next_item(
    knowledge: Knowledge,
    stop: Stop | None,
    visit: Sequence[Answered],
    *,
    today: int,
    chance: Chance,
    tables: Collection[int] = (),
    dice: StopDice | None = None,
) -> Item | None:
    """The next item, or None when the visit is over.

    `knowledge` includes the visit's answers, and `tables` are this week's times tables. A first
    visit has no stop and no dice, and follows the child's place as it comes to light.

    Most items are settled before their turn comes, and for those `knowledge` is not read.
    """
    if how_far(visit, stop) >= 1:
        return None
    last = visit[-1] if visit else None
    if last and last.right and isinstance(last.item, QuickFact) and last.item.lined_up:
        return _with_any_news(last.item.next_in_line, knowledge, visit, today)
    if last and isinstance(last.item, RobotsTurn):
        return OwnTurn()
    if _is_warm_up_over(knowledge, stop, visit):
        if stop and stop.is_endless:
            return next_puzzle(knowledge, stop, visit, chance)
        rounds = _rounds_played(answered.item for answered in visit)
        dice = dice or dice_for(stop or knowledge.current_stop(today), rounds)
        return RobotsTurn.play(dice, chance)
    if line := _line_up(knowledge, stop, visit, today, chance, tables):
        return _with_any_news(line[0].followed_by(line[1:]), knowledge, visit, today)
    return Bracketed.lay(chance)


def _with_any_news(
    item: QuickFact, knowledge: Knowledge, visit: Sequence[Answered], today: int
) -> QuickFact:
    """Have the item announce that the last one is now by heart, if its real answer showed that."""
    return replace(item, just_by_heart=just_by_heart(knowledge, visit, today))


def _line_up(
    knowledge: Knowledge,
    stop: Stop | None,
    visit: Sequence[Answered],
    today: int,
    chance: Chance,
    tables: Collection[int],
) -> list[QuickFact]:
    """Choose the next quick facts in a row, supposing that the child gets each one right.

    Scoring every topic is most of a move's work, so it is done once for the whole line. A miss
    changes what the child needs, and the line is then chosen afresh. A first visit learns much from
    every answer, so it chooses one fact at a time. The line is empty when brackets come next.
    """
    supposed, visit, line = knowledge.copy(), list(visit), list[QuickFact]()
    topics: list[Topic] = []
    while len(line) < (MOST_IN_A_LINE if stop else 1):
        warm_ups = [it for it in visit if not isinstance(it.item, RobotsTurn | OwnTurn)]
        moment = Moment(supposed, stop, warm_ups, today, tables)
        if _is_time_for_brackets(moment, warm_ups):
            break
        topics = topics or shortlist(moment)
        line.append(item := next_warm_up(moment, topics, chance))
        visit.append(Answered(item, right=True))
        supposed.suppose(Evidence(item.step, True, today, helped=item.had_help))
        if item.was_led or _is_warm_up_over(supposed, stop, visit):
            break
    return line


def _is_warm_up_over(knowledge: Knowledge, stop: Stop | None, visit: Sequence[Answered]) -> bool:
    if stop and stop.is_endless:
        return is_warmed_up(knowledge, visit)
    return warm_up_done(answered.item for answered in visit) >= 1


def _rounds_played(items: Iterable[Item]) -> int:
    return sum(isinstance(item, OwnTurn) for item in items)


def _is_time_for_brackets(moment: Moment, warm_ups: Sequence[Answered]) -> bool:
    """Say whether the next question of the warm-up should have brackets.

    At the stop for brackets, every other question does. At later stops one question in each visit
    does, until the child has shown that they know brackets.
    """
    if not warm_ups or isinstance(warm_ups[-1].item, Bracketed):
        return False
    if moment.stop.number <= _BRACKETS.number:
        return moment.stop is _BRACKETS
    knowledge, topic = moment.knowledge, Wider.BRACKETS
    is_shown = knowledge.memory(topic).just_right and knowledge.knows(topic, moment.today)
    return not (is_shown or moment.asks[topic])
