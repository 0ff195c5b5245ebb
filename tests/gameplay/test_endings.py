"""The end of a game, and the stars of one that keeps no total."""

from unittest import mock

from gameplay.formats.solo import Solo
from gameplay.models import Mode
from gameplay.models.running import Panel
from tests.cast import signed_in
from tests.gameplay.pages import url, words
from tests.gameplay.playing import answer, finish_turn, roll, solo_game

ZERO = "5 2 + 0 x"
# Its best equation scores 19, and rolling again expects far less.
POOR = "5 6 4 x 2"


def played(student, *hands):
    game = solo_game(student, rounds=len(hands))
    for faces in hands:
        roll(game, faces)
        finish_turn(game)
    return game


def page(student, game, name="table"):
    return signed_in(student).get(url(name, game))


def test_perfect_play_earns_three_stars_and_its_best_moment_is_shown(ada):
    response = page(ada, played(ada, "4 6 3 - /", ZERO, "1 6 3 - /"))
    assert response.context["screen"].felt.best_moment.points == 0
    assert "Your best moment" in words(response)
    assert "3 stars of 3" in page(ada, played(ada, ZERO, ZERO)).text


def test_never_rolling_again_costs_stars_and_the_review_says_so(ada):
    game = played(ada, POOR, POOR)
    ending = page(ada, game).context["screen"].felt
    assert ending.earned[0].total == 1
    assert ending.result.expected < 10
    review = words(page(ada, game, "review"))
    assert "★" not in review
    assert review.count("A better choice of what to roll would save") == 2


def test_the_review_never_says_that_more_could_be_saved_than_was_scored(ada):
    game = played(ada, ZERO, "4 6 3 - /")
    game.turns.update(points_given_away=6)
    review = words(page(ada, game, "review"))
    assert review.count("would save") == 1
    assert "would save about 2 points" in review


def test_a_personal_best_is_among_games_of_the_same_length(ada):
    played(ada, ZERO)
    assert "personal best" not in words(page(ada, played(ada, POOR, POOR)))
    assert "A new personal best! 19 points" in words(page(ada, played(ada, POOR, ZERO)))
    assert "Your personal best 19 points" in words(page(ada, played(ada, POOR, POOR)))


def test_practice_shows_stars_and_never_a_total(ada):
    game = solo_game(ada, mode=Mode.PRACTICE, skill="dividing", rounds=2)
    roll(game, POOR)
    finish_turn(game)
    assert "Your stars 3 stars" in words(page(ada, game))
    roll(game, POOR)
    answer(game, "2 x 4", 9, 20)
    answer(game, "2 x 4", 8, 19)
    result, review = (words(page(ada, game, name)) for name in ("table", "review"))
    assert "You earned 5 stars of 6" in result
    assert "5 stars" in review
    assert str(game.seats.get().points) not in result + review


def test_a_format_can_bring_its_own_side_panel_and_ending(ada):
    game, panel = played(ada, ZERO), Panel("shared/_sound_switch.html", details="mine")
    with (
        mock.patch.object(Solo, "side_panel", return_value=panel),
        mock.patch.object(Solo, "ending", return_value=panel),
    ):
        response = page(ada, game)
    screen = response.context["screen"]
    assert (screen.side.details, screen.felt.details) == ("mine", "mine")
    assert "Scorepad" not in words(response)
    assert "All done" not in words(response)
