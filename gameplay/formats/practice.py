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
from gameplay.names import focus_name
from gameplay.reports.knowledge import knowledge_at
from gameplay.reports.weak_skills import latest_answers


@way_to_play
class Practice(RunningFormat):
    mode = Mode.PRACTICE
    place = 2
    name = pgettext_lazy("way to play", "Practice")
    deals_chosen_hands = True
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
        """Weak spots differ from child to child."""
        return skill != WEAK_SPOTS


def _aim(game: Game, seat: Seat, reach: Reach) -> Aim:
    if game.focus.is_weak_spots:
        chance = secret_chance(game, "aim", seat.turns_played)
        return weak_spots.next_aim(knowledge_at(seat), _recent_answers(seat), reach, chance)
    # One shuffle for the whole game, so that no fact comes twice while there are others.
    rota = game.focus.rota(reach, secret_chance(game, "rota"))
    return rota[seat.turns_played % len(rota)]


def _recent_answers(seat: Seat) -> dict[Skill, list[bool]]:
    """Oldest first."""
    turns = Turn.objects.filter(student=seat.player, counted=True) if seat.counted else seat.turns
    return latest_answers(turns.all())
