"""Hands that are made for what is being practised, with no rerolls."""

from django.utils.translation import gettext, pgettext_lazy

from gameplay.actions.dealing import secret_chance
from gameplay.engine import weak_spots
from gameplay.engine.aims import Aim, skill_of
from gameplay.engine.dice import Hand
from gameplay.engine.focus import WEAK_SPOTS, Focus
from gameplay.engine.practice import Skill
from gameplay.engine.reach import Reach
from gameplay.models import Game, Seat, Turn
from gameplay.models.formats import Mode
from gameplay.models.running import Deal, RunningFormat, way_to_play
from gameplay.models.turns import RIGHT_BY_SKILL
from gameplay.names import focus_name
from gameplay.reports.learning import knowledge_at
from gameplay.reports.school_days import today_in_class

TURNS_REMEMBERED = 20


@way_to_play
class Practice(RunningFormat):
    mode = Mode.PRACTICE
    place = 2
    name = pgettext_lazy("way to play", "Practice")
    marks_each_hand = True
    gives_stars_for_each_hand = True
    has_a_skill = True

    def title(self, skill: str) -> str:
        return gettext("Practice: %(skill)s") % {"skill": focus_name(Focus.parse(skill))}

    def deal(self, game: Game, seat: Seat, roll_number: int) -> Deal:
        reach = Reach.of_dice(game.dice_set)
        aim = _aim(game, seat, reach)
        earlier = seat.turns.filter(number__lte=seat.turns_played).values_list("faces", flat=True)
        chance = secret_chance(game, "hand", seat.turns_played)
        hand = game.focus.deal(aim, game.rule_set, chance, reach, avoid=map(Hand.parse, earlier))
        return Deal(hand, skill_of(aim) or "")

    def limit_that_ends_it(self, rounds: int | None, limit: int | None) -> int | None:
        return None

    def allows_same_dice(self, skill: str) -> bool:
        """Refuse the same dice for weak spots, which differ from child to child."""
        return skill != WEAK_SPOTS


def _aim(game: Game, seat: Seat, reach: Reach) -> Aim:
    if game.focus.is_weak_spots:
        chance = secret_chance(game, "aim", seat.turns_played)
        today = today_in_class(game.classroom_id).toordinal()
        return weak_spots.next_aim(
            knowledge_at(seat), today, reach, chance, miscounts_leftovers=_miscounts_leftovers(seat)
        )
    # One shuffle for the whole game, so that no fact comes twice while there are others.
    rota = game.focus.rota(reach, secret_chance(game, "rota"))
    return rota[seat.turns_played % len(rota)]


def _miscounts_leftovers(seat: Seat) -> bool:
    """Whether the child miscounted leftover dice either of the last two times that they had some.

    The model of the child can't say, as it knows only arithmetic.
    """
    turns = Turn.objects.filter(student=seat.player, counted=True) if seat.counted else seat.turns
    latest = turns.order_by("-created_at", "-pk")[:TURNS_REMEMBERED]
    verdicts = latest.values_list(RIGHT_BY_SKILL[Skill.LEFTOVERS], flat=True)
    return False in [right for right in verdicts if right is not None][:2]
