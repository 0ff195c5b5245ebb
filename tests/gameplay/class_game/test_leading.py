from random import Random

import pytest
from django.urls import reverse

from classroom.actions.students import add_student
from gameplay.actions import pausing
from gameplay.actions.assignments import end_lesson
from gameplay.engine.class_game import roll_for_a_class, runners_up, worth_talking_over
from gameplay.engine.dice import CLASSIC, STARTER, TIMES_TABLES, Hand
from gameplay.engine.rules import SCHOOL
from gameplay.engine.solver import plays
from gameplay.models import ClassGame, ClassSettings, Turn
from gameplay.player.whereabouts import Whereabouts
from gameplay.reports.figures import figures_of
from gameplay.reports.scope import Scope
from tests.cast import HTMX, signed_in
from tests.gameplay import playing
from tests.gameplay.pages import whole_words

from . import lesson
from .lesson import BEST, SET_UP, SLIP, Child, Leader, answered, started, words

pytestmark = pytest.mark.database


def set_up(classroom):
    return reverse("gameplay:class_game_set_up", args=[classroom.pk])


@pytest.mark.parametrize(
    "focus", [{}, {"skill": "tables", "tables": [6, 7]}, {"skill": "leftovers"}]
)
def test_a_game_has_five_different_hands_that_can_be_played(classroom, teacher, focus):
    signed_in(teacher).post(set_up(classroom), SET_UP | focus)
    game = ClassGame.objects.get()
    hands = {game.hand_numbered(number).sorted() for number in range(1, 6)}
    assert len(hands) == game.hand_count == 5
    assert all(runners_up(hand, game.rule_set) for hand in hands)


@pytest.mark.parametrize("dice", [CLASSIC, STARTER, TIMES_TABLES])
def test_every_rolled_hand_can_be_played_to_more_than_one_score(dice):
    hands = [
        hand for seed in range(10) for hand in roll_for_a_class(dice, SCHOOL, Random(seed), 12)
    ]
    assert len(hands) == 120
    assert all(len({play.points for play in plays(hand, SCHOOL)}) > 1 for hand in hands)


def test_hands_with_one_score_only_make_up_the_number():
    no_equation, one_score, several = map(Hand.parse, ["5 3 ÷ ÷ ÷", "6 6 × × ×", "6 − 45 8 ×"])
    assert worth_talking_over([no_equation, one_score, several], SCHOOL, 3) == [several, one_score]


def test_play_again_keeps_the_hands_the_rules_and_each_childs_team(classroom, teacher, ada, omar):
    desk, chosen = signed_in(teacher), {"hands": "3", "teams": "2", "rules": "box"}
    desk.post(set_up(classroom), SET_UP | chosen)
    leader = Leader(ClassGame.objects.get(), teacher)
    teams = {child: Child(leader.game, child).player.team for child in (ada, omar)}
    leader.press("end")

    again = desk.get(leader.url("projector")).context["again"]
    offered = desk.get(f"{set_up(classroom)}?{again}").context["form"].initial
    assert offered == SET_UP | chosen
    desk.post(set_up(classroom), offered)
    game = ClassGame.objects.on_now().get()
    assert {child: Child(game, child).player.team for child in (omar, ada)} == teams


def test_it_offers_the_facts_that_the_class_misses_and_school_rules(game, leader, ada):
    answered(game, ada, SLIP)
    leader.press("end")
    page = leader.client.get(set_up(game.classroom))
    assert page.context["form"].initial == SET_UP | {"skill": "facts:6×8"}
    assert "The facts that they miss most: 6 × 8" in words(page)


def test_there_are_five_aims_and_a_link_can_still_name_an_older_one(teacher, classroom):
    def aims(**query):
        page = signed_in(teacher).get(
            reverse("gameplay:class_game_set_up", args=[classroom.pk]), query
        )
        return [aim for aim, _name in page.context["form"].fields["skill"].widget.choices]

    assert len(aims()) == 5
    assert aims(skill="leftovers") == ["leftovers", *aims()]


def test_a_second_start_leads_to_the_game_that_is_on(game, leader):
    page = leader.client.post(set_up(game.classroom), SET_UP, follow=True)
    assert page.context["game"] == game == ClassGame.objects.get()
    assert "already on" in words(page)


def test_two_teachers_pressing_next_advance_once(game, leader, colleague, ada):
    answered(game, ada, BEST)
    for each in (leader, Leader(game, colleague)):
        each.press("next", place="1.answering")
    assert (game.place, game.stars, Turn.objects.count()) == ("1.revealed", 3, 1)


def test_the_projector_counts_and_only_the_tablet_names(game, leader, ada, omar, mei):
    Child(game, ada).send(SLIP)
    Child(game, omar)
    assert "1 of 2 answered" in leader.reads()
    assert "54" not in leader.reads() + leader.reads("tablet")
    assert "Still thinking Omar Answered Ada Not in the game Mei" in leader.reads("tablet")
    for _step in range(6):
        leader.press("next")
        assert not {"Ada", "Omar", "Mei"} & set(leader.reads().split())


def test_ways_are_grouped_and_the_best_comes_on_a_further_click(game, leader):
    sent = [BEST, lesson.BEST_TURNED_ROUND, BEST, lesson.FAR, SLIP, SLIP, lesson.BELOW_ZERO]
    for number, typed in enumerate(sent):
        answered(game, add_student(game.classroom, f"Child {number}", ""), typed)
    leader.press("next")
    shown = leader.reads()
    assert "( 6 × 8 ) − 45 = 3 3 of us ( 8 − 6 ) × 45 = 90 1 of us" in shown
    assert "2 of us thought 6 × 8 was 54 . How could we check?" in shown
    assert "10 of 20 class stars" in shown
    assert "best-way" not in leader.client.get(leader.url("projector")).text
    leader.press("next")
    assert "best-way" in leader.client.get(leader.url("projector")).text


def test_a_best_play_that_nobody_found_is_kept_back_until_then(game, leader, ada):
    answered(game, ada, lesson.FAR)
    leader.press("next")
    assert "= 3" not in leader.reads()
    leader.press("next")
    assert "45 = 3 This one got away!" in leader.reads()


def test_it_ends_on_practice_for_those_who_missed(game, leader, ada, omar):
    answered(game, ada, SLIP)
    answered(game, omar, BEST)
    leader.press("end")
    assert "Teach next 6 × 8 1 of us missed it" in leader.reads()
    page = leader.client.post(leader.url("lead"), {"do": "practise"}, follow=True)
    assert "Assigned." in words(page)
    assert "Ada" not in whole_words(page)
    assert "Assign practice" not in page.text
    assert "They have this practice to do." in page.text
    practice = game.classroom.assignments.get()
    assert (practice.skill, list(practice.students())) == ("facts:6×8", [ada])


def test_the_projector_follows_the_tablet_to_the_next_game(game, leader, teacher):
    leader.press("end")
    again = Leader(started(game.classroom), teacher)
    poll = leader.client.get(leader.url("projector"), headers=HTMX)
    assert poll["HX-Redirect"] == again.url("projector")


def test_teams_are_even_and_scored_by_stars_each(classroom, teacher, ada, omar, mei):
    game = started(classroom, team_count=2)
    for student, typed in ((ada, BEST), (omar, BEST), (mei, SLIP)):
        answered(game, student, typed)
    leader = Leader(game, teacher)
    leader.press("next")
    assert "Comets ★ 1.5 each Rainbows ★ 3 each" in leader.reads()


def test_a_timer_reveals_the_hand_when_it_runs_out(clock, game, leader, ada):
    child = Child(game, ada)
    child.send(BEST)
    leader.press("timer 30")
    clock.wait(seconds=29)
    assert "Sent:" in words(child.poll())
    clock.wait(seconds=2)
    assert "Right!" in words(child.poll())


def test_a_pause_stops_answers_and_the_timer_runs_on_after_it(clock, game, leader, ada):
    child = Child(game, ada)
    leader.press("timer 30")
    clock.wait(seconds=10)
    pausing.pause(game.classroom)
    clock.wait(minutes=20)
    pausing.pause(game.classroom)
    assert "<b>20</b>" in child.poll().text
    assert "Your teacher has paused" in words(child.send(BEST))
    assert "The class is paused" in leader.reads()
    leader.press("unpause")
    clock.wait(seconds=18)
    assert "Sent:" in words(child.send(BEST))
    clock.wait(seconds=3)
    assert "Right!" in words(child.poll())


def test_ending_the_lesson_ends_it_and_counts_what_was_sent(game, ada):
    answered(game, ada, BEST)
    end_lesson(game.classroom, [], free_play=False)
    assert ClassGame.objects.get().is_over
    assert Turn.objects.get().accurate


def test_a_forgotten_game_ends_by_itself_and_counts_what_was_sent(clock, game, ada):
    child = Child(game, ada)
    child.send(BEST)
    clock.wait(minutes=16)
    assert Whereabouts.of(ada).call is None
    assert "Back to what I was doing" in words(child.poll())
    assert Turn.objects.get().accurate


def test_a_child_is_fetched_from_their_table_and_sent_back(clock, classroom, teacher, ada):
    table = playing.solo_game(ada, classroom=classroom)
    game, client = started(classroom), signed_in(ada)
    asking = HTMX | {"HX-Current-URL": f"http://testserver{table.get_absolute_url()}"}
    fetched = client.get(reverse("gameplay:poll", args=[table.pk]), headers=asking)
    assert fetched["HX-Redirect"] == game.get_absolute_url()
    client.get(game.get_absolute_url())
    Leader(game, teacher).press("end")
    clock.wait(seconds=21)
    assert client.get(game.get_absolute_url())["Location"] == table.get_absolute_url()


def test_with_no_devices_nobody_is_fetched(classroom, teacher, ada):
    leader = Leader(started(classroom, has_devices=False), teacher)
    assert Whereabouts.of(ada).call is None
    leader.press("next")
    assert "Who had this?" in leader.reads()
    assert "= 3 " not in leader.reads()
    leader.press("next")
    assert "45 = 3 " in leader.reads()
    assert "answered" not in leader.reads()


def test_the_live_board_follows_it_and_then_what_came_before(clock, classroom, teacher, ada, omar):
    def tiles():
        page = leader.client.get(reverse("gameplay:live_board", args=[classroom.pk]))
        return [(tile.state, tile.title) for tile in page.context["tiles"]]

    leader = Leader(started(classroom), teacher)
    child = Child(leader.game, ada)
    playing.roll(playing.solo_game(ada, classroom=classroom), "4 − 6 3 ÷")
    clock.wait(minutes=5)
    assert tiles() == [("working", "Class game"), ("not-signed-in", "Class game")]
    child.send(BEST)
    assert tiles()[0] == ("answered", "Class game")
    leader.press("end")
    assert tiles() == [("working", ""), ("not-signed-in", "")]


@pytest.mark.parametrize(
    ("stage", "said"),
    [
        ("gathering", "Waiting to start"),
        ("answering", "Working"),
        ("revealed", "No answer"),
        ("best_shown", "No answer"),
    ],
)
def test_a_child_is_working_only_while_a_hand_can_be_answered(classroom, teacher, ada, stage, said):
    Child(started(classroom, stage=stage), ada)
    board = signed_in(teacher).get(reverse("gameplay:live_board", args=[classroom.pk]))
    assert [tile.state_in_words for tile in board.context["tiles"]] == [said]


def test_with_no_devices_a_paused_class_stays_paused_and_the_game_goes_on(classroom, teacher):
    pausing.pause(classroom)
    signed_in(teacher).post(set_up(classroom), SET_UP | {"who": "no_devices"})
    assert ClassSettings.objects.get().is_paused

    pausing.pause(classroom)
    leader = Leader(ClassGame.objects.get(), teacher)
    leader.press("timer 30")
    assert leader.game.reveal_at
    assert "paused" not in leader.reads()


def test_the_last_page_counts_right_answers_as_the_report_does(game, leader, ada, omar, mei):
    for student, typed in ((ada, BEST), (omar, SLIP), (mei, lesson.BELOW_ZERO)):
        answered(game, student, typed)
    leader.press("end")

    assert str(figures_of(Scope(game.classroom)).accuracy) == "1 of 2"
    assert "1 of 2 equations worked out right" in leader.reads()
