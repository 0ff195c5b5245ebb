"""A visit as a match: the robot, the scoreboard, calls, and what a win or a loss changes."""

import pytest
from django.test import Client

from gameplay.actions import pausing, trail
from gameplay.actions.games import free_game
from gameplay.engine import Hand
from gameplay.engine.facts import read_fact
from gameplay.engine.learning import STOP_BY_KEY, STOPS, Wider
from gameplay.engine.trail import Bracketed
from gameplay.engine.trail.stop_dice import DICE_AT, STOP_DICE
from gameplay.models import ClassGame, Game, Roll, VisitItem
from gameplay.player.stars import stars_of
from gameplay.reports.learning import knowledge_of
from gameplay.views.table.turn import turn_view
from tests.cast import signed_in
from tests.gameplay.class_game.lesson import SET_UP
from tests.gameplay.pages import hx_move, send, url, words
from tests.gameplay.playing import answer, finish_turn, loaded_dice, roll, solo_game, state_of

from .visiting import (
    asked,
    finish_visit,
    play_one_item,
    robot_rolls,
    start_visit,
    to_own_turn,
    to_robots_turn,
    visit,
)

SEVENS = DICE_AT[STOP_BY_KEY["times_7"]][0].dice


def last_answers(student, count):
    rows = student.first_answers.order_by("-pk").values_list("asked", "step", "right", "help")
    return list(rows[:count])[::-1]


def calling(student):
    """The child has picked the 28 of (7 × 6) − 28 to roll again."""
    game, client = to_own_turn(start_visit(student, "times_7"), "7 6 28 × −"), signed_in(student)
    return game, client, send(client, game, "roll", dice="2")


def test_the_robots_turn_shows_its_play_and_goes_on_the_scoreboard(ada):
    with robot_rolls("7 6 14 × −", "7 6 28 × −"):
        game = to_robots_turn(start_visit(ada, "times_7"))
    page = words(signed_in(ada).get(url("table", game)))
    assert "The 7 times table" in page
    assert "( 6 × 7 ) − 28 = 14 Zap scores 14 points." in page
    assert "Ada 0 Round 1 of 3 · lowest wins Zap 14" in page


def test_the_last_round_says_what_would_win(ada):
    with robot_rolls("7 6 35 × −"), loaded_dice("7 5 35 × −"):
        game = start_visit(ada, "times_7")
        for _round in range(2):
            play_one_item(to_robots_turn(game))
        to_robots_turn(game)
    client = signed_in(ada)
    assert "Score 20 or less to win!" in words(client.get(url("table", game)))
    with loaded_dice("7 6 28 × −"):
        assert "Score 20 or less to win!" in words(send(client, game, "roll"))
    finish_turn(game)
    assert "to win!" not in words(client.get(url("table", game)))


def test_a_call_is_asked_without_its_answer_and_survives_a_reload(ada):
    game, client, page = calling(ada)
    for shown in (page, client.get(url("table", game))):
        assert "Which number would make 0? Call it! ( 7 × 6 ) − = 0" in words(shown)
        assert "42" not in words(shown).split()
    assert Roll.objects.count() == 1


def test_a_call_is_the_first_answer_to_its_fact_and_the_die_then_rolls(ada):
    game, client, _page = calling(ada)
    with loaded_dice("7 2 42 ÷ −"):
        page = send(client, game, "call", value="42")
    assert "Good call! 7 × 6 = 42. Now these dice can make 0!" in words(page)
    assert Roll.objects.values_list("faces", "thrown").latest("pk") == ("7 6 42 × −", "2")
    answer(game, "(6 × 7) − 42", 0, first=42)
    assert last_answers(ada, 2) == [("call", "7 × 6", True, ""), ("hand", "42 − 42", True, "")]


@pytest.mark.parametrize(("move", "typed"), [("call", "48"), ("show_call", "")])
def test_a_missed_call_is_shown_and_costs_no_roll_and_no_star(ada, move, typed):
    game, client, _page = calling(ada)
    with loaded_dice("7 6 35 × −"):
        page = send(client, game, move, value=typed)
    assert "The number to call was 42. 7 × 6 = 42. It did not come up this time." in words(page)
    assert last_answers(ada, 1) == [("call", "7 × 6", False, "")]
    assert state_of(game).table.rolls_left == 1
    finish_turn(game)
    assert game.turns.get().stars == 3


def test_a_call_counts_once_and_cannot_be_passed_over_or_made_in_a_pause(ada, classroom):
    game, client, _page = calling(ada)
    assert "Call the die first." in words(send(client, game, "roll", dice="2"))
    assert "Call it!" in words(send(client, game, "call", value=""))
    pausing.pause(classroom)
    send(client, game, "call", value="42")
    pausing.unpause(classroom)
    move = hx_move(game, "call", value="42")
    client.post(**move)
    assert "data-stale" in client.post(**move).text
    assert "nothing to answer" in words(send(client, game, "call", value="42"))
    assert (ada.first_answers.filter(asked="call").count(), Roll.objects.count()) == (1, 2)


def test_a_die_that_shows_the_answer_counts_for_accuracy_but_not_for_recall(ada, omar):
    for child, faces, left in ((ada, "7 6 42 × −", 0), (omar, "7 6 35 × −", 7)):
        game = solo_game(child, dice=str(SEVENS))
        roll(game, faces)
        answer(game, f"(7 × 6) − {42 - left}", left, first=42)
        assert child.first_answers.first_tries().filter(step="7 × 6", right=True).exists()
    rights = [knowledge_of(child).memory(read_fact("7 × 6")).rights for child in (ada, omar)]
    assert rights == [0, 1]


def test_a_miss_counts_though_a_die_shows_the_answer(ada):
    game = solo_game(ada, dice=str(SEVENS))
    roll(game, "7 6 42 × −")
    answer(game, "(7 × 6) − 42", 6, first=48)
    assert knowledge_of(ada).memory(read_fact("7 × 6")).just_missed


@pytest.mark.parametrize(
    ("robots", "said"),
    [("7 6 28 × −", "You beat Zap!"), ("7 6 35 × −", "a draw"), ("7 6 42 × −", "Zap wins")],
)
def test_the_stars_are_the_same_whoever_wins(ada, robots, said):
    with robot_rolls(robots), loaded_dice("7 4 21 × −"):
        game = visit(ada, "times_7")
    assert said in words(signed_in(ada).get(url("table", game)))
    knowledge = knowledge_of(ada)
    assert stars_of(ada, knowledge) - sum(map(knowledge.stars, STOPS)) == 10


def test_a_stops_sets_take_turns(ada):
    dice = [visit(ada, "times_7").dice for _ in range(3)]
    assert dice[0] == dice[2] != dice[1]
    assert {STOP_DICE[faces].stop.key for faces in dice} == {"times_7"}


def test_in_a_first_visit_the_dice_follow_the_childs_place(ada):
    visit(ada, stop=None)
    robots_turns = VisitItem.objects.filter(kind="robots_turn").order_by("number")
    rounds = [STOP_DICE[row.item.dice] for row in robots_turns]
    assert rounds[0].stop.number < rounds[-1].stop.number
    for stop_dice, turn in zip(rounds, ada.turns.order_by("number"), strict=True):
        stop_dice.dice.check(Hand.parse(turn.faces))


def test_the_youngest_have_their_signs_laid_and_see_no_brackets(ada):
    game, client = to_own_turn(start_visit(ada, "add_within_10"), "3 2 5 + −"), signed_in(ada)
    table = client.get(url("table", game))
    assert "{&quot;signs&quot;: [3, 4]}" in table.text
    assert "from left to right" in words(send(client, game, "check", equation="5-(3+2)", value="0"))
    played = send(client, game, "check", equation="3 + 2 − 5", first="5", value="0")
    with loaded_dice("3 2 5 + −"):
        review = client.get(url("review", finish_visit(game)))
    for page in (played, review):
        assert "+ 2 − 5 = 0" in words(page)
        assert 'class="bracket"' not in page.text


def test_only_a_first_match_leads_a_child_to_roll_again(ada):
    def is_led():
        game = to_own_turn(start_visit(ada, "times_4"), "4 2 28 × −")
        page = signed_in(ada).get(url("table", game))
        finish_visit(game)
        return "roll the rest again" in words(page)

    assert is_led()
    visit(ada, "times_4")
    assert not is_led()


def test_a_first_match_leads_to_a_call_where_the_coach_would_roll_two_dice(ada):
    game = to_own_turn(start_visit(ada, "times_7"), "7 6 35 × −")
    state = state_of(game)
    assert len(state.coach.advise(state.table.turn.hand, 2).reroll) > 1
    led = turn_view(state.table, state.coach, leads_to_roll_again=True)
    assert [die.face for die in led.dice if die.mark != "keep"] == ["35"]


def test_the_stop_of_brackets_asks_them_in_its_warm_ups(ada):
    game, client = start_visit(ada, "brackets"), signed_in(ada)
    while not asked(game) or asked(game).kind != Bracketed.kind:
        play_one_item(game)
    VisitItem.objects.filter(pk=asked(game).pk).update(faces="9 − (4 + 2)")
    page = words(send(client, game, "answer", value="7"))
    assert "Not 7. Brackets go first! 9 − ( 4 + 2 ) = 3 4 + 2 = 6 9 − 6 = 3" in page
    assert knowledge_of(ada).memory(Wider.BRACKETS).just_missed
    finish_visit(game)
    assert knowledge_of(ada).memory(Wider.BRACKETS).rights >= 6


@pytest.mark.parametrize("stop", ["zero_and_one", "two_digit_adding", "two_digit_times"])
def test_a_teacher_can_try_a_match_at_a_stop_without_facts(teacher, classroom, stop):
    game = finish_visit(trail.start_visit(free_game(classroom, teacher), STOP_BY_KEY[stop]))
    assert (game.turns.count(), game.turns.filter(counted=True).count()) == (3, 0)
    assert "Round 3 of 3" in words(signed_in(teacher).get(url("table", game)))


def test_a_visitor_is_called_you_on_the_scoreboard(db):
    client = Client()
    assert "You 0 Round 1 of 3" in words(client.post(url("visit_trail"), follow=True))
    assert Game.objects.get().dice in STOP_DICE


def test_a_teacher_can_pick_a_stops_dice_for_free_play_and_a_class_game(teacher, classroom, ada):
    desk, twelves = signed_in(teacher), DICE_AT[STOP_BY_KEY["times_12"]][1].dice
    for page in ("assign", "class_settings", "dice_sets", "class_game_set_up"):
        assert "Trail: The 12 times table, set 2" in words(desk.get(url(page, classroom)))
    desk.post(url("class_game_set_up", classroom), SET_UP | {"dice": str(twelves)})
    hands = ClassGame.objects.get().hands
    assert len(hands) == 5
    for hand in hands:
        twelves.check(Hand.parse(hand))
