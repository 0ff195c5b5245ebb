import pytest

from gameplay.actions import trail
from gameplay.actions.crediting import leave_out
from gameplay.actions.games import free_game, stop_games
from gameplay.actions.learning import keep
from gameplay.engine import Hand, Refusal, Sign
from gameplay.engine.learning import STOPS
from gameplay.engine.puzzles import SHOW_ME, EveryWay, HiddenDie, KeepOrRoll
from gameplay.engine.puzzles.every_way import THAT_IS_ALL
from gameplay.models import EarlierStars, FirstAnswer, Game, VisitItem
from gameplay.player.stars import stars_of
from gameplay.player.trail import VisitSoFar
from gameplay.reports.learning import knowledge_of
from tests.cast import signed_in
from tests.gameplay.pages import url, words
from tests.gameplay.playing import state_of

from .visiting import (
    answer_puzzle,
    asked,
    finish_visit,
    play_one_item,
    solve_puzzle,
    start_visit,
    visit,
)

HIDDEN_DIE = HiddenDie((7, Sign.MULTIPLY, None, 8, Sign.SUBTRACT), (48, 49, 54, 56, 63, 64))
EVERY_WAY = EveryWay(Hand.parse("7 8 56 x -"))
KEEP_OR_ROLL = KeepOrRoll.read(
    "7 8 42 × −",
    {"dice": ["7 7 7 7 9 9", "6 8 8 8 9 9", "42 56 56 63 72 81", "× × × ÷ + +", "− − − − + ×"]},
)


def set_for(student, puzzle):
    return trail.start_hand_of_the_day(free_game(student.home_class, student), puzzle)


def page(student, game):
    return words(signed_in(student).get(url("table", game)))


def stars(student):
    return stars_of(student, knowledge_of(student))


def todays(student):
    return Game.objects.get(pk=signed_in(student).post(url("hand_of_the_day")).url.split("/")[-2])


def test_only_a_puzzles_first_answer_is_recorded_and_it_is_no_part_of_accuracy(ada):
    game = set_for(ada, HIDDEN_DIE)
    answer_puzzle(game, "54")
    assert "one more go" in page(ada, game)
    answer_puzzle(game, "56")
    assert "You found it!" in page(ada, game)
    row = FirstAnswer.objects.get()
    assert (row.typed, row.right, row.hardness) == ("54", False, round(HIDDEN_DIE.hardness, 2))
    assert not FirstAnswer.objects.first_tries()
    assert stars(ada) == 1
    level = knowledge_of(ada).puzzle_level("hidden_die")
    keep(ada.pk)
    assert knowledge_of(ada).puzzle_level("hidden_die") == level < 0


def test_every_way_hides_the_ways_until_it_is_over(ada):
    game = set_for(ada, EVERY_WAY)
    answer_puzzle(game, "(8 × 7) − 56")
    answer_puzzle(game, THAT_IS_ALL)
    shown = signed_in(ada).get(url("table", game))
    assert "still a way to find" in words(shown)
    assert not shown.context["screen"].felt.details.own.missing
    answer_puzzle(game, SHOW_ME)
    assert "56 − ( 7 × 8 ) = 0" in page(ada, game)
    assert stars(ada) == 0


def test_keep_or_roll_shows_the_odds_of_the_choice_beside_the_best(ada):
    game = set_for(ada, KEEP_OR_ROLL)
    assert "rolls in" not in page(ada, game)
    answer_puzzle(game, "1")
    shown = page(ada, game)
    assert "1 roll in 6 makes 0 (17%)" in shown
    assert "2 rolls in 6 make 0 (33%)" in shown


def test_keep_or_roll_shows_different_ways_that_the_best_choice_can_come_off(ada):
    dice = ["3 3 5 5 8 8", "5 7 8 9 10 11", "21 33 35 45 49 50", "× × + + × ÷", "− − + + × ÷"]
    puzzle = KeepOrRoll.read("5 7 49 × −", {"dice": dice})
    game = set_for(ada, puzzle)
    answer_puzzle(game, "12")
    shown = page(ada, game)
    assert (shown.count("(5 − 5) ×"), shown.count("(5 × 7) − 35 = 0")) == (1, 1)


def test_the_robot_of_the_warm_up_sets_the_puzzles_too(ada):
    game = start_visit(ada, STOPS[-1].key)
    while asked(game).is_quick_fact:
        play_one_item(game)
    robot = VisitSoFar.of(game).robot
    assert f'src="{robot.picture}"' in signed_in(ada).get(url("table", game)).text


@pytest.mark.parametrize(
    ("puzzle", "answer", "said"),
    [
        (HIDDEN_DIE, "", "Tap one of"),
        (HIDDEN_DIE, "55", "Tap one of"),
        (EVERY_WAY, "", "all five"),
        (EVERY_WAY, "8 - 7", "all five"),
        (EVERY_WAY, "(9 x 6) - 54", "no 9"),
        (KEEP_OR_ROLL, "", "Tap the dice"),
    ],
)
def test_what_is_no_answer_is_explained_and_costs_nothing(ada, puzzle, answer, said):
    game = set_for(ada, puzzle)
    with pytest.raises(Refusal, match=said):
        answer_puzzle(game, answer)
    solve_puzzle(game)
    assert stars(ada) == 2


def test_each_child_has_their_own_hand_of_the_day_once_a_day(ada, omar, clock):
    trail.move_to_stop([ada, omar], STOPS[-1])
    on_the_card = signed_in(ada).get(url("home")).context["todays_hand"].faces
    game = todays(ada)
    assert on_the_card == asked(game).faces.split()
    assert asked(game).item != asked(todays(omar)).item
    finish_visit(game)
    assert todays(ada) == game
    assert "✓ Done" in words(signed_in(ada).get(url("home")))
    clock.wait(days=1)
    assert todays(ada) != game


@pytest.mark.parametrize("ended_by", ["nobody", "stopping", "leaving out"])
def test_a_hand_of_the_day_that_was_shown_cannot_be_played_again_for_stars(ada, ended_by):
    game = todays(ada)
    [solution] = asked(game).item.solution
    answer_puzzle(game, SHOW_ME)
    if ended_by == "stopping":
        stop_games(Game.objects.filter(pk=game.pk))
    if ended_by == "leaving out":
        leave_out(state_of(game).game, ada)
    assert todays(ada) == game
    with pytest.raises(Refusal):
        answer_puzzle(game, solution)
    assert stars(ada) == 0


def test_the_last_stop_goes_on_for_ever_and_keeps_its_earlier_stars(ada):
    EarlierStars.objects.create(student=ada, stop="tricky", stars=3, reached=True)
    for next_planet in (2, 3):
        game = visit(ada, "tricky")
        ending = page(ada, game)
        assert f"Next stop: planet {next_planet}" in ending
        assert "finished this stop" not in ending
    kinds = set(VisitItem.objects.values_list("kind", flat=True))
    assert kinds == {"quick_fact", "bracketed", "hidden_die", "every_way", "keep_or_roll"}
    planets = signed_in(ada).get(url("home"), {"land": "planets"}).context["map"].stops
    assert [(it.face, it.stars, it.is_here) for it in planets[:3]] == [
        ("1", 3, False),
        ("2", None, False),
        ("3", None, True),
    ]


def test_a_teacher_can_follow_a_child_in_the_puzzles_and_try_them(ada, teacher, classroom):
    game, desk = finish_visit(todays(ada)), signed_in(teacher)
    replay = url("student_game", classroom, ada, game)
    assert replay in desk.get(url("student_report", classroom, ada)).text
    assert f"The hidden die {VisitItem.objects.get()} Right first time" in words(desk.get(replay))
    trail.move_to_stop([ada], STOPS[-1])
    visit(ada, "tricky")
    assert "Puzzles" in words(desk.get(url("class_home", classroom)))
    tried = desk.post(url("visit_trail"), {"stop": "tricky"}).url
    finish_visit(Game.objects.latest("pk"))
    assert "puzzles first time" in words(desk.get(tried))
