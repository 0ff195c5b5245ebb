"""The class game's stars, and how a class thought about one hand. It knows nobody's name."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from .dice import Chance, DiceSet, Hand
from .equation import Equation, Number, Step
from .faces import Sign
from .judging import Answer, Outcome, judge
from .rules import Rules
from .scoring import Play, score
from .solver import best_play, plays
from .stars import stars_for_hand

# Half of the three stars that a player can earn for a hand.
STARS_EACH_TO_AIM_FOR = 1.5
ROUND_TARGETS_FROM, TARGETS_GO_UP_IN = 20, 5
MOST_THROWS = 200
_ARITHMETIC_IS_RIGHT = (Outcome.RIGHT, Outcome.WRONG_TOTAL)


def target_for(players: int, hands: int) -> int:
    """
    >>> target_for(27, 5), target_for(3, 2)
    (200, 9)
    """
    stars = int(players * hands * STARS_EACH_TO_AIM_FOR)
    return stars if stars < ROUND_TARGETS_FROM else stars - stars % TARGETS_GO_UP_IN


def stars_for_answer(hand: Hand, answer: Answer, rules: Rules) -> int:
    """Return the stars for an answer in a class game, where there is no second try.

    A right equation with a wrong total earns one.
    """
    outcome = judge(hand, answer, rules).outcome
    if outcome is not Outcome.RIGHT:
        return int(outcome is Outcome.WRONG_TOTAL)
    points = score(hand, answer.equation, rules).points
    return stars_for_hand(points, best_play(hand, rules).points, right_first_time=True)


def worth_talking_over(hands: Iterable[Hand], rules: Rules, count: int) -> list[Hand]:
    """Pick the first `count` different hands that can be played to more than one score.

    If there are too few, hands with only one score make up the number. Each has an equation.
    """
    with_a_choice: dict[Hand, Hand] = {}
    without: dict[Hand, Hand] = {}
    for hand in hands:
        if best_play(hand, rules).equation:
            kind = with_a_choice if runners_up(hand, rules) else without
            kind.setdefault(hand.sorted(), hand)
        if len(with_a_choice) == count:
            break
    return [*with_a_choice.values(), *without.values()][:count]


def roll_for_a_class(dice: DiceSet, rules: Rules, chance: Chance, count: int) -> list[Hand]:
    """Roll `count` hands to talk over. Dice that seldom make an equation may give fewer."""
    return worth_talking_over((dice.roll(chance) for _ in range(MOST_THROWS)), rules, count)


@dataclass(frozen=True)
class WayPlayed:
    """Plays with the same steps, such as 6 × 8 and 8 × 6."""

    play: Play
    count: int


def _in_order(step: Step) -> Step:
    turns_round = step.sign in (Sign.ADD, Sign.MULTIPLY) and step.left > step.right
    return Step(step.right, step.sign, step.left) if turns_round else step


def _grouped(played: Iterable[Play]) -> list[list[Play]]:
    groups = defaultdict(list)
    for play in played:
        assert play.equation is not None
        groups[tuple(map(_in_order, play.equation.steps))].append(play)
    return list(groups.values())


def ways_played(hand: Hand, answers: Iterable[Answer], rules: Rules) -> list[WayPlayed]:
    """Group the right answers by the way that they played the hand, the commonest first."""
    right = (each for each in answers if judge(hand, each, rules).outcome in _ARITHMETIC_IS_RIGHT)
    groups = _grouped(score(hand, each.equation, rules) for each in right)
    ways = [WayPlayed(Counter(group).most_common(1)[0][0], len(group)) for group in groups]
    return sorted(ways, key=lambda way: -way.count)


def runners_up(hand: Hand, rules: Rules) -> list[Play]:
    """Return one play for each score but the best, the lowest first."""
    by_points = {play.points: play for play in reversed(plays(hand, rules))}
    return [by_points[points] for points in sorted(by_points)[1:]]


@dataclass(frozen=True)
class Mistake:
    outcome: Outcome
    # The step that a wrong value is traced to, or else the whole equation.
    about: Step | Equation
    # The wrong value or total. None where the equation does not count.
    typed: Number | None


def mistake_in(hand: Hand, answer: Answer, rules: Rules) -> Mistake | None:
    verdict = judge(hand, answer, rules)
    match verdict.outcome:
        case Outcome.WRONG_VALUE:
            step = verdict.missed_step
            typed = answer.first if verdict.first_is_right is False else answer.value
            return Mistake(verdict.outcome, _in_order(step) if step else answer.equation, typed)
        case Outcome.WRONG_TOTAL:
            return Mistake(verdict.outcome, answer.equation, answer.total)
        case Outcome.DOES_NOT_COUNT:
            return Mistake(verdict.outcome, answer.equation, None)
    return None


def mistakes_made(hand: Hand, answers: Iterable[Answer], rules: Rules) -> list[tuple[Mistake, int]]:
    """Count each mistake, the commonest first.

    In a tie, arithmetic comes before the game's rules.
    """
    made = Counter(filter(None, (mistake_in(hand, answer, rules) for answer in answers)))
    return sorted(
        made.items(), key=lambda each: (-each[1], each[0].outcome is not Outcome.WRONG_VALUE)
    )
