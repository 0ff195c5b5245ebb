"""Each stop's dice, the robot, and calling a die."""

from random import Random

import pytest

from benchmarks.match.odds import Odds, chance_of_winning
from gameplay.engine import SCHOOL, DiceSet, Equation, Hand, Illegal, best_play
from gameplay.engine.aims import needs_its_brackets
from gameplay.engine.calls import call_for
from gameplay.engine.coach import coach_for
from gameplay.engine.dice import ALL_DICE
from gameplay.engine.facts import Fact
from gameplay.engine.learning import STOP_BY_KEY, STOPS
from gameplay.engine.moves import CallDie, Roll, TakeHint, play
from gameplay.engine.rules import LEFT_TO_RIGHT
from gameplay.engine.scoring import objection
from gameplay.engine.table import Latest, Player, Setup, Table, TurnState
from gameplay.engine.trail import Bracketed, RobotsTurn
from gameplay.engine.trail.stop_dice import DICE_AT

SEVENS = DiceSet.parse("7 7 7 7 7 7 | 3 4 6 8 9 12 | 21 28 42 56 63 84 | x x x x / / | - - - - - +")


@pytest.mark.parametrize("stop", [stop for stop in STOPS if stop.facts], ids=repr)
def test_a_stops_dice_need_its_facts_reach_zero_and_make_a_fair_match(stop):
    played = set()
    for stop_dice in DICE_AT[stop]:
        odds = Odds(stop_dice)
        well_played = odds.last_hands(odds.well)
        assert odds.share(well_played, odds.needs_a_fact) >= 0.8
        assert odds.share(well_played, odds.is_zero) >= 0.3
        wins = chance_of_winning(odds.totals(odds.sensibly), odds.totals(odds.as_the_robot))
        assert 0.55 <= wins <= 0.75
        played |= odds.facts_played()
    table = stop.times_table or 0
    square = {Fact(table, "×", table), Fact(table * table, "÷", table)}
    assert set(stop.facts) - played <= square


def test_the_exact_sums_agree_with_the_coach():
    odds = Odds(DICE_AT[STOP_BY_KEY["times_7"]][0])
    hands = odds.last_hands(odds.well)
    points = sum(odds.points(hand) * chance for hand, chance in hands.items())
    assert (sum(hands.values()), points) == pytest.approx((1, odds.coach.odds.expected[-1]))


def test_the_robot_rolls_fair_dice_and_stops_when_it_is_content():
    stop_dice, chance = DICE_AT[STOP_BY_KEY["times_7"]][0], Random(0)
    turns = [RobotsTurn.play(stop_dice, chance) for _ in range(1200)]
    zeros = sum(best_play(turn.rolls[0], SCHOOL).points == 0 for turn in turns)
    odds = coach_for(stop_dice.dice, SCHOOL).odds
    assert zeros / 1200 == pytest.approx(odds.rolls_that_can_score_zero / odds.rolls, abs=0.04)
    assert {len(turn.rolls) for turn in turns} == {1, 2, 3}
    for turn in turns:
        *earlier, last = (best_play(hand, SCHOOL).points for hand in turn.rolls)
        assert all(points > stop_dice.robot_settles_for for points in earlier)
        assert last == turn.points


@pytest.mark.parametrize("stop", ["add_over_10", "subtract_within_10", "times_2", "times_12"])
def test_a_call_has_one_answer_which_is_on_the_die_and_makes_zero(stop):
    stop_dice = DICE_AT[STOP_BY_KEY[stop]][0]
    dice, calls = stop_dice.dice, 0
    for hand in set(dice.hands()):
        for die in ALL_DICE:
            if not (call := call_for(hand, die, dice)):
                continue
            calls += 1
            assert call.number in set(dice.dice[die]) - {hand.faces[die]}
            landed = hand.after_rolling([die], Hand((call.number,) * 5))
            assert landed.left_over(call.equation.faces) == ()
            assert objection(call.equation, stop_dice.rules) is None
            faces = list(call.equation.faces)
            for number in range(call.number * 2):
                faces[call.gap] = number
                assert (Equation(tuple(faces)).value == 0) == (number == call.number)
    assert calls


def at(faces):
    setup = Setup(SCHOOL, rounds=3, dice_to_call=SEVENS)
    return Table(setup, (Player(),), turn=TurnState(Hand.parse(faces)))


def test_one_die_is_called_before_it_rolls_and_only_once_in_a_turn():
    thrown = Hand.parse("7 3 63 / +")
    calling = play(at("7 8 42 x -"), 0, Roll(thrown, (2,))).table
    assert (str(calling.call.step), calling.rolls_left) == ("7 × 8", 2)
    with pytest.raises(Illegal):
        play(calling, 0, TakeHint())
    right, wrong = (play(calling, 0, CallDie(number, thrown)).table for number in (56, 54))
    assert (right.turn.latest, wrong.turn.latest) == (Latest.CALL, Latest.MISSED_CALL)
    assert str(right.turn.hand) == str(wrong.turn.hand) == "7 8 63 × −"
    assert play(right, 0, Roll(thrown, (2,))).table.rolls_left == 0


@pytest.mark.parametrize(
    ("faces", "dice"),
    [("7 8 42 x -", (1, 2)), ("7 8 42 x -", (3,)), ("7 8 42 x +", (2,)), ("7 8 56 x -", (2,))],
)
def test_nothing_is_called_unless_one_new_number_would_make_zero(faces, dice):
    assert play(at(faces), 0, Roll(Hand.parse("7 3 63 / +"), dice)).table.rolls_left == 1


def test_the_youngest_are_never_shown_a_play_that_needs_brackets():
    hand = Hand.parse("9 3 5 + -")
    assert str(best_play(hand, SCHOOL).equation) == "9 − (3 + 5)"
    assert best_play(hand, LEFT_TO_RIGHT).equation.shown(LEFT_TO_RIGHT) == "3 + 9 − 5"


def test_a_question_on_brackets_needs_them():
    chance = Random(0)
    for equation in (Bracketed.lay(chance).equation for _ in range(100)):
        assert needs_its_brackets(equation)
        assert objection(equation, SCHOOL) is None
