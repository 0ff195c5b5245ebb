"""What to practise, as a value."""

from collections import Counter
from random import Random

import pytest

from gameplay.engine import BOX, CLASSIC, Sign, Unreadable
from gameplay.engine.diagnosis import Slip
from gameplay.engine.dice import STARTER
from gameplay.engine.facts import ALL_FACTS, Fact
from gameplay.engine.focus import LONGEST_FOCUS, MOST_FACTS, Focus
from gameplay.engine.learning import Evidence, Knowledge, Wider
from gameplay.engine.practice import SKILL_OF_SIGN, Skill
from gameplay.engine.reach import Reach
from gameplay.engine.solver import best_plays
from gameplay.engine.weak_spots import next_aim
from gameplay.names import focus_name

CLASSIC_REACH, STARTER_REACH = Reach.of_dice(CLASSIC), Reach.of_dice(STARTER)
NAMES = {
    "weak_spots": "My weak spots",
    "leftovers": "Counting leftover dice",
    "not_obvious": "Tricky hands",
    "tables:7": "The 7 times table",
    "tables:6,7,12": "The 6, 7 and 12 times tables",
    "facts:7×8,56÷7": "7 × 8 and 56 ÷ 7",
    "facts:1+1,1+2,1+3,9−4,1+5": "1 + 1, 1 + 2, 1 + 3 and 2 more",
    "mistake:brackets": "Which step comes first",
}


@pytest.mark.parametrize(("text", "name"), NAMES.items())
def test_a_focus_is_stored_as_text_and_named_in_words(text, name):
    focus = Focus.parse(text)
    assert (str(focus), focus_name(focus)) == (text, name)


@pytest.mark.parametrize(
    "text", ["", "tables", "tables:", "tables:13", "tables:7,", "facts:", "facts:1x1", "mistake:x"]
)
def test_other_text_is_refused(text):
    with pytest.raises(Unreadable):
        Focus.parse(text)


def test_the_longest_focus_fits_its_column():
    longest = sorted(ALL_FACTS, key=lambda fact: -len(str(fact)))
    assert len(str(Focus.of_facts(longest[:MOST_FACTS]))) <= LONGEST_FOCUS
    with pytest.raises(Unreadable, match="12 facts at most"):
        Focus.of_facts(longest[: MOST_FACTS + 1])


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("adding", 55),
        ("subtracting", 100),
        ("times_tables", 66),
        ("dividing", 121),
        ("tables:7", 22),
    ],
)
def test_every_fact_has_one_turn_even_with_the_classic_dice(text, count):
    rota = Focus.parse(text).rota(CLASSIC_REACH, Random(1))
    assert len(rota) == len(set(rota)) == count


@pytest.mark.parametrize(("sign", "skill"), SKILL_OF_SIGN.items())
def test_every_best_play_of_a_skills_hand_uses_its_sign(sign, skill):
    focus, chance = Focus(skill=skill), Random(1)
    for aim in focus.rota(CLASSIC_REACH, chance):
        hand = focus.deal(aim, BOX, chance, CLASSIC_REACH)
        assert all(sign in play.equation.faces for play in best_plays(hand, BOX))


@pytest.mark.parametrize(
    "text", ["adding", "subtracting", "brackets", "leftovers", "mistake:zero_or_one"]
)
def test_a_class_with_the_starter_dice_meets_only_plus_minus_and_small_numbers(text):
    focus, chance = Focus.parse(text), Random(1)
    for aim in (focus.rota(STARTER_REACH, chance) * 20)[:20]:
        assert set(focus.deal(aim, BOX, chance, STARTER_REACH).faces) <= {*range(21), "+", "−"}


def aims(knowledge, reach=CLASSIC_REACH, **more):
    chance = Random(1)
    return Counter(next_aim(knowledge, 2, reach, chance, **more) for _ in range(300))


def test_weak_spots_are_shared_between_often_missed_facts_and_skills():
    fact = Fact(7, Sign.MULTIPLY, 8)
    missed = [Evidence(topic, False, day) for topic in (fact, Wider.ZERO_AND_ONE) for day in (1, 2)]
    drawn = aims(Knowledge().after(missed), miscounts_leftovers=True)
    assert drawn[fact] > 100
    assert min(drawn[Skill.LEFTOVERS], drawn[Slip.ZERO_OR_ONE]) > 40
    assert drawn[Skill.ADDING] < 20


def test_two_weak_facts_make_their_sign_a_weak_spot():
    missed = [Evidence(Fact(12, Sign.DIVIDE, by), False, day) for by in (3, 4) for day in (1, 2)]
    assert aims(Knowledge().after(missed))[Skill.DIVIDING] > 100


def test_with_no_weak_spot_the_skills_of_the_dice_come_up_evenly():
    drawn = aims(Knowledge(), STARTER_REACH)
    assert set(drawn) == {"adding", "subtracting", "brackets", "leftovers"}
    assert min(drawn.values()) > 50
