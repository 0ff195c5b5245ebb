from random import Random

import pytest

from gameplay.engine import BOX, CLASSIC, Equation, Hand, Illegal, best_play
from gameplay.engine.bot import Level, next_move, right_answer
from gameplay.engine.coach import coach_for
from gameplay.engine.judging import Answer, Outcome
from gameplay.engine.moves import (
    AddFaces,
    AskCoach,
    CheckScore,
    ClaimNoEquation,
    Roll,
    Skip,
    TakeHint,
    join,
    leave,
    play,
)
from gameplay.engine.table import Player, Setup, Table

TWO, ZERO, FORTY, NOTHING = map(Hand.parse, ["4 - 6 / 3", "3 3 5 - x", "6 6 x x x", "5 3 / / /"])


def table_of(players=1, **setup):
    return Table(Setup(**{"limit": 30, "score_checks": False, **setup}), (Player(),) * players)


def after(table, *moves):
    for move in moves:
        table = play(table, table.current, move).table
    return table


def turns(table, *hands):
    for hand in hands:
        table = after(table, Roll(hand), right_answer(best_play(hand, BOX)))
    return table


def wrong(value):
    return Answer(Equation.parse("4 - (6 / 3)", BOX), value)


def test_only_the_chosen_dice_are_rolled_and_a_kept_die_may_be_rolled_later():
    table = after(table_of(), Roll(TWO), Roll(FORTY, (0,)), Roll(ZERO, (1, 4)))
    assert str(table.turn.hand) == "6 3 6 ÷ ×"


@pytest.mark.parametrize(
    ("earlier", "move", "reason"),
    [
        ([], TakeHint(), "Roll the dice first"),
        ([Roll(TWO)] * 3, Roll(TWO), "no rolls left"),
        ([Roll(TWO)] * 3, AskCoach(), "no rolls left"),
        ([Roll(TWO)], Roll(TWO, ()), "Pick the dice"),
        ([Roll(NOTHING)], ClaimNoEquation(), "still have a roll"),
        ([Roll(TWO)] * 3, AddFaces(17), "Look for an equation"),
        ([], CheckScore(0), "no score to check"),
    ],
)
def test_a_move_at_the_wrong_time_is_refused(earlier, move, reason):
    with pytest.raises(Illegal, match=reason):
        after(table_of(), *earlier, move)


def test_a_move_out_of_turn_is_refused():
    with pytest.raises(Illegal, match="not your turn"):
        play(table_of(2), 1, Roll(TWO))


def test_wrong_answers_cost_nothing_and_the_third_gets_it_worked():
    table = after(table_of(), Roll(TWO), wrong(1), wrong(1), wrong(5))
    assert not table.turn.needs_it_worked
    table = after(table, wrong(6))
    assert table.turn.needs_it_worked
    assert after(table, wrong(2)).players == (Player(points=2, turns=1),)


def test_a_false_claim_of_no_equation_leaves_the_turn_open():
    result = play(after(table_of(), *[Roll(FORTY)] * 3), 0, ClaimNoEquation())
    assert result.verdict.outcome is Outcome.EQUATION_EXISTS
    assert not result.table.turn.no_equation


def test_a_true_claim_scores_the_sum_of_the_faces():
    table = after(table_of(), *[Roll(NOTHING)] * 3, ClaimNoEquation(), AddFaces(8), AddFaces(14))
    assert table.players[0].points == 14


def test_hints_stop_at_the_cap_and_start_again_for_new_dice():
    table = after(table_of(hint_cap=2), Roll(TWO), *[TakeHint()] * 3)
    assert table.turn.hint_level == 2
    turn = after(table, Roll(ZERO)).turn
    assert (turn.hint_level, turn.highest_hint) == (0, 2)


@pytest.mark.parametrize(
    ("setup", "move"), [({"hint_cap": 0}, TakeHint()), ({"coach": False}, AskCoach())]
)
def test_help_that_is_switched_off_is_refused(setup, move):
    with pytest.raises(Illegal, match="This game has no"):
        after(table_of(**setup), Roll(TWO), move)


def test_solo_ends_after_its_turns_or_at_the_limit():
    assert not turns(table_of(limit=None, rounds=2), FORTY).is_over
    assert turns(table_of(limit=None, rounds=2), FORTY, FORTY).is_over
    assert not turns(table_of(limit=5), TWO, TWO).is_over
    assert turns(table_of(limit=4), TWO, TWO).is_over


def test_a_player_at_the_limit_is_out_at_once_and_the_last_one_in_wins():
    table = turns(table_of(3), TWO, FORTY, TWO, ZERO)
    assert table.current == 2
    table = turns(table, FORTY)
    assert (table.is_over, table.leaders) == (True, [0])


def test_equal_totals_share_the_win_after_the_last_round():
    table = turns(table_of(3, rounds=1), ZERO, TWO, ZERO)
    assert (table.is_over, table.leaders) == (True, [0, 2])


def test_the_next_player_scores_the_turn_before_rolling_and_the_true_points_count():
    table = turns(table_of(2, score_checks=True), TWO)
    with pytest.raises(Illegal, match="points first"):
        after(table, Roll(TWO))
    table = after(table, CheckScore(9), CheckScore(8))
    assert (table.check, table.current, table.players[0].points) == (None, 1, 2)


def test_the_last_turn_is_checked_before_the_game_ends():
    table = turns(table_of(2, score_checks=True), FORTY)
    assert not table.is_over
    assert after(table, CheckScore(40)).is_over


def test_a_computer_player_does_not_check():
    table = turns(Table(Setup(limit=30), (Player(), Player(computer=True))), TWO)
    assert table.check is None
    assert turns(table, TWO).check.points == 2


def test_a_skipped_turn_scores_its_faces_and_is_not_checked():
    table = after(table_of(2, score_checks=True), Roll(TWO), Skip(ZERO))
    assert (table.players[0].points, table.check, table.current) == (17, None, 1)
    assert after(table, Skip(ZERO)).players[1].points == 15


def test_the_rest_play_on_when_someone_leaves():
    table = leave(after(table_of(3), Roll(TWO)), 0)
    assert (table.current, table.turn, table.is_over) == (1, None, False)
    assert leave(table, 2).leaders == [1]


def test_a_latecomer_starts_level_with_whoever_is_furthest_behind():
    assert join(turns(table_of(2), TWO, ZERO, TWO)).players[2] == Player(points=4, turns=1)
    with pytest.raises(Illegal, match="full"):
        join(table_of(6))


@pytest.mark.parametrize("seed", range(30))
def test_any_game_runs_to_its_end_with_every_point_accounted_for(seed):
    chance, coach = Random(seed), coach_for(CLASSIC, BOX)
    count = seed % 6 + 1
    table = table_of(count, rounds=chance.choice([None, 3]), score_checks=seed % 4 > 0)
    points = [0] * count
    while not table.is_over:
        seat, mark = table.current, chance.random()
        assert table.is_in(table.players[seat])
        if mark < 0.01:
            table = leave(table, chance.randrange(count))
            continue
        if mark < 0.04:
            move = Skip(CLASSIC.roll(chance))
        elif table.check:
            move = CheckScore(chance.randrange(4))
        else:
            move = next_move(table, chance.choice(list(Level)), coach, chance)
        result = play(table, seat, move)
        points[seat] += result.play.points if result.play else 0
        table = result.table
    assert [player.points for player in table.players] == points
