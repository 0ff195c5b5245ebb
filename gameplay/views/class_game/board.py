"""A revealed hand, as the whole room sees it. It is given no names."""

from dataclasses import dataclass

from django.utils.html import format_html
from django.utils.translation import ngettext

from gameplay.engine.class_game import Mistake, WayPlayed, mistakes_made, runners_up, ways_played
from gameplay.engine.judging import Outcome
from gameplay.engine.solver import best_play
from gameplay.engine.typed import write_number
from gameplay.lesson.class_game import answers_shown
from gameplay.models import ClassGame

WAYS_SHOWN = 3


@dataclass(frozen=True)
class Board:
    # Each way of playing the hand, with whether it is marked as the best.
    ways: list[tuple[WayPlayed, bool]]
    # What a full bar stands for.
    most: int
    played_other_ways: int
    question: str


def board_of(game: ClassGame) -> Board:
    hand, rules, answers = game.hand, game.rule_set, answers_shown(game)
    if game.has_devices:
        ways = ways_played(hand, answers, rules)
    else:
        ways = [WayPlayed(play, 0) for play in reversed(runners_up(hand, rules)[: WAYS_SHOWN - 1])]
    lowest = None
    if game.stage == game.Stage.BEST_SHOWN:
        best = best_play(hand, rules)
        lowest = best.points
        if all(way.play.points > lowest for way in ways):
            ways.append(WayPlayed(best, 0))
        ways.sort(key=lambda way: way.play.points > best.points)
    mistakes = mistakes_made(hand, answers, rules)
    return Board(
        ways=[(way, way.play.points == lowest) for way in ways[:WAYS_SHOWN]],
        most=max([1, *(way.count for way in ways)]),
        played_other_ways=sum(way.count for way in ways[WAYS_SHOWN:]),
        question=_question(*mistakes[0]) if mistakes else "",
    )


def _question(mistake: Mistake, count: int) -> str:
    match mistake.outcome:
        case Outcome.WRONG_VALUE:
            words = ngettext(
                "{count} of us thought <b>{about}</b> was <b>{typed}</b>. How could we check?",
                "{count} of us thought <b>{about}</b> was <b>{typed}</b>. How could we check?",
                count,
            )
        case Outcome.WRONG_TOTAL:
            words = ngettext(
                "{count} of us scored <b>{about}</b> as <b>{typed}</b>. Which dice are left over?",
                "{count} of us scored <b>{about}</b> as <b>{typed}</b>. Which dice are left over?",
                count,
            )
        case _:
            words = ngettext(
                "{count} of us played <b>{about}</b>. Why does it not count?",
                "{count} of us played <b>{about}</b>. Why does it not count?",
                count,
            )
    typed = "" if mistake.typed is None else write_number(mistake.typed)
    return format_html(words, count=count, about=mistake.about, typed=typed)
