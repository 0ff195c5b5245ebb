"""Stars for a hand, earned against the best that the dice allowed."""

from .hints import HIGHEST_HINT

MOST_STARS = 3
# A play within this many points of the best is a near miss.
NEAR_POINTS = 5
# The first hint only says what score to aim for, and costs nothing.
FREE_HINTS = 1
POINTS_A_TURN_THAT_COST_A_STAR = (0.5, 2.5)


def stars_for_hand(
    points: int, best_points: int, *, right_first_time: bool, hint_level: int = 0
) -> int:
    """Return a hand's stars: three for the best play, found alone and worked out right.

    Every finished hand earns at least one.

    >>> [stars_for_hand(points, 3, right_first_time=True) for points in (3, 8, 9)]
    [3, 2, 1]
    """
    if hint_level >= HIGHEST_HINT or points > best_points + NEAR_POINTS:
        return 1
    shortfalls = (points > best_points, not right_first_time, hint_level > FREE_HINTS)
    return max(1, MOST_STARS - sum(shortfalls))


def stars_for_game(turns: int, points: int, lost_by_choice: float) -> int:
    """Return the stars for a rolled game. Bad luck costs no star.

    `lost_by_choice` is the expected points that the player's choices gave away. It never counts for
    more than the points that they scored.

    >>> [stars_for_game(10, *game) for game in ((25, 0), (3, 25), (15, 15), (40, 40))]
    [3, 3, 2, 1]
    """
    shortfall = min(points, lost_by_choice)
    return MOST_STARS - sum(shortfall > each * turns for each in POINTS_A_TURN_THAT_COST_A_STAR)
