"""What a stop's dice are like to play, summed exactly over every roll."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from itertools import product
from math import prod

from gameplay.engine.coach import coach_for
from gameplay.engine.dice import ALL_DICE, SIDES, Hand
from gameplay.engine.equation import Step
from gameplay.engine.faces import Sign
from gameplay.engine.facts import Fact, fact_in
from gameplay.engine.rules import ROLLS_IN_A_TURN
from gameplay.engine.solver import best_play, best_plays
from gameplay.engine.trail import ROUNDS
from gameplay.engine.trail.robot import robots_reroll
from gameplay.engine.trail.stop_dice import StopDice

# Given a hand and the rolls left, it returns the dice to roll again.
Style = Callable[[Hand, int], tuple[int, ...]]
Chances = dict[Hand, float]


class Odds:
    def __init__(self, stop_dice: StopDice) -> None:
        self.stop_dice, self.rules = stop_dice, stop_dice.rules
        self.coach = coach_for(stop_dice.dice, stop_dice.rules)
        self.sides = [Counter(die) for die in stop_dice.dice.dice]
        self.points = cache(lambda hand: best_play(hand, self.rules).points)
        self.first_roll = self._roll(next(stop_dice.dice.hands()), ALL_DICE)
        self.usual_points = sum(self.points(it) * chance for it, chance in self.first_roll.items())

    def well(self, hand: Hand, rolls_left: int) -> tuple[int, ...]:
        return self.coach.advise(hand, rolls_left).reroll

    def sensibly(self, hand: Hand, rolls_left: int) -> tuple[int, ...]:
        """Works out no odds. It keeps a score of half a first roll's average or less. Otherwise it
        rolls the die likeliest to make 0, or all five if there is none."""
        if self.points(hand) <= self.usual_points / 2:
            return ()
        zeros = {die: self.share(self._roll(hand, (die,)), self.is_zero) for die in ALL_DICE}
        die = max(reversed(ALL_DICE), key=zeros.__getitem__)
        return (die,) if zeros[die] else ALL_DICE

    def never_again(self, hand: Hand, rolls_left: int) -> tuple[int, ...]:
        return ()

    def as_the_robot(self, hand: Hand, rolls_left: int) -> tuple[int, ...]:
        return robots_reroll(hand, rolls_left, self.coach, self.stop_dice.robot_settles_for)

    def last_hands(self, style: Style) -> Chances:
        """Return the chance that a turn ends on each hand."""
        ended: Chances = defaultdict(float)
        hands = self.first_roll
        for rolls_left in reversed(range(ROLLS_IN_A_TURN)):
            # Hands that keep the same dice go on alike, so each such keep is rolled once.
            keeps: dict[tuple[Hand, tuple[int, ...]], float] = defaultdict(float)
            for hand, chance in hands.items():
                if rolls_left and (reroll := style(hand, rolls_left)):
                    keeps[next(iter(self._roll(hand, reroll, once=True))), reroll] += chance
                else:
                    ended[hand] += chance
            hands = defaultdict(float)
            for (hand, reroll), chance in keeps.items():
                for rolled, likely in self._roll(hand, reroll).items():
                    hands[rolled] += chance * likely
        return ended

    def share(self, hands: Chances, counts: Callable[[Hand], bool]) -> float:
        return sum(chance for hand, chance in hands.items() if counts(hand))

    def is_zero(self, hand: Hand) -> bool:
        return bool(self.points(hand) == 0)

    def needs_a_fact(self, hand: Hand) -> bool:
        """Whether every best play has one of the stop's facts. 56 ÷ 8 counts as 56 ÷ 7."""
        facts = set(self.stop_dice.stop.facts)
        plays = [it.equation.steps for it in best_plays(hand, self.rules) if it.equation]
        return bool(plays) and all(any(facts & _facts_in(step) for step in it) for it in plays)

    def facts_played(self) -> set[Fact]:
        """Return the stop's facts that are in a best play of some roll."""
        plays = (play for hand in self.first_roll for play in best_plays(hand, self.rules))
        steps = {step for play in plays if play.equation for step in play.equation.steps}
        return {fact for fact in self.stop_dice.stop.facts if fact in set(map(fact_in, steps))}

    def totals(self, style: Style) -> dict[int, float]:
        """Return the chance of each total at the end of a match."""
        turn: dict[int, float] = defaultdict(float)
        for hand, chance in self.last_hands(style).items():
            turn[self.points(hand)] += chance
        totals = {0: 1.0}
        for _ in range(ROUNDS):
            before, totals = totals, defaultdict(float)
            for (total, chance), (points, likely) in product(before.items(), turn.items()):
                totals[total + points] += chance * likely
        return totals

    def _roll(self, hand: Hand, dice: tuple[int, ...], *, once: bool = False) -> Chances:
        """Return what rolling these dice can give or, with `once`, just the first such hand."""
        each_die = [
            list(self.sides[die].items())[: 1 if once else None] if die in dice else [(face, SIDES)]
            for die, face in enumerate(hand.faces)
        ]
        return {
            Hand(tuple(face for face, _ in rolled)): prod(count / SIDES for _, count in rolled)
            for rolled in product(*each_die)
        }


def chance_of_winning(totals: dict[int, float], robots: dict[int, float]) -> float:
    """A draw is no win."""
    return sum(a * b for (own, a), (its, b) in product(totals.items(), robots.items()) if own < its)


def _facts_in(step: Step) -> set[Fact | None]:
    turned_round = Step(step.left, step.sign, step.result) if step.sign is Sign.DIVIDE else step
    return {fact_in(step), fact_in(turned_round)}
