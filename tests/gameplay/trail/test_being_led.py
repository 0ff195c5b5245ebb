"""Being led through a way to a fact, on the Trail and at the table."""

import pytest

from gameplay.actions.checks import run_check
from gameplay.engine.facts import read_fact
from gameplay.models import FirstAnswer, VisitItem
from gameplay.reports.learning import knowledge_of
from tests.cast import signed_in
from tests.gameplay.checks.sitting import Device
from tests.gameplay.pages import hx_move, send, url, words
from tests.gameplay.playing import roll, solo_game, versus_game

from .visiting import answer_fact, asked, start_visit


def asking(child, faces, **state):
    game = start_visit(child)
    VisitItem.objects.filter(pk=asked(game).pk).update(faces=faces, state=state)
    return game, signed_in(child)


def record():
    return list(FirstAnswer.objects.order_by("pk").values_list("step", "right", "help"))


def test_after_a_miss_the_child_types_each_step_and_a_reload_keeps_their_place(ada):
    game, client = asking(ada, "9 × 8", way="one_fewer_9")
    page = words(send(client, game, "answer", value=71))
    assert "Not 71. 9 is nearly 10. Start with 10 rows of 8." in page
    assert "80" not in page
    assert "Answer this one first." in words(send(client, game, "roll"))
    send(client, game, "answer", value=80)
    assert "10 × 8 = 80 ✓ 80 − 8 =" in words(client.get(url("table", game)))
    assert "You cracked it! 9 × 8 = 72" in words(send(client, game, "answer", value=72))
    send(client, game, "roll")
    assert asked(game).number == 2
    assert record() == [
        ("9 × 8", False, ""),
        ("10 × 8", True, ""),
        ("80 − 8", True, ""),
        ("9 × 8", True, "hint"),
    ]
    assert knowledge_of(ada).ways == {"8 × 9": "one_fewer_9"}
    assert list(ada.first_answers.first_tries().values_list("right", flat=True)) == [False]


def test_the_answer_to_the_whole_fact_is_never_marked_wrong_at_an_earlier_step(ada):
    game, client = asking(ada, "8 + 5", way="bridge_ten", help="steps", done=0)
    page = words(send(client, game, "answer", value=13))
    assert "Yes, it ends at 13! This step first. Move 2 across" in page
    assert record() == []
    assert "Yes, it ends" not in words(send(client, game, "answer", value=10))
    send(client, game, "answer", value=13)
    assert VisitItem.objects.get().right


def test_a_child_who_keeps_typing_the_whole_answer_is_told_the_step(ada):
    game, client = asking(ada, "8 + 5", way="bridge_ten", help="steps", done=0)
    send(client, game, "answer", value=13)
    assert "8 + 2 = 10. Type 10." in words(send(client, game, "answer", value=13))
    assert record() == []


def test_a_second_miss_is_named_as_the_steps_begin(ada):
    game, client = asking(ada, "9 × 8", way="one_fewer_9", is_trusted=True)
    send(client, game, "answer", value=71)
    assert "Not 73. 9 is nearly 10." in words(send(client, game, "answer", value=73))


def test_a_slip_in_a_step_gets_another_look_and_then_its_answer(ada):
    game, client = asking(ada, "8 + 5", way="bridge_ten", help="steps", done=0)
    assert "Not yet. Move 2 across" in words(send(client, game, "answer", value=9))
    assert "8 + 2 = 10. Type 10." in words(send(client, game, "answer", value=11))
    assert "Now add 3 more." in words(send(client, game, "answer", value=10))
    assert record() == [("8 + 2", False, "hint")]


def test_show_me_counts_as_not_knowing(ada):
    game, client = asking(ada, "13 − 8", is_trusted=True)
    assert "Think of adding. 8 and how many more make 13?" in words(send(client, game, "show"))
    assert FirstAnswer.objects.values_list("step", "right", "typed").get() == ("13 − 8", False, "")


def test_a_child_who_usually_knows_a_fact_types_it_again_and_is_not_taught(ada):
    game, client = asking(ada, "7 × 8", is_trusted=True)
    assert "Not 49. Have another go." in words(send(client, game, "answer", value=49))
    send(client, game, "answer", value=56)
    assert (asked(game).number, record()) == (2, [("7 × 8", False, "")])


def test_a_child_about_to_be_taught_can_answer_the_bare_fact_in_its_place(ada):
    game, client = asking(ada, "7 × 8", help="steps", done=0)
    VisitItem.objects.update(helped=True)
    assert "What did I make?" in words(send(client, game, "know"))
    send(client, game, "answer", value=56)
    assert record() == [("7 × 8", True, "")]


def test_choosing_to_answer_the_bare_fact_is_not_applauded_as_a_right_answer(ada):
    game, client = asking(ada, "2 × 3")
    answer_fact(game)
    taught = {"help": "steps", "done": 0}
    VisitItem.objects.filter(pk=asked(game).pk).update(faces="7 × 8", state=taught)
    page = words(send(client, game, "know"))
    assert "What did I make?" in page
    assert "Right!" not in page


def stuck_at_the_table(child, **options):
    game, client = solo_game(child, **options), signed_in(child)
    roll(game, "9 8 3 × −")
    return game, client, send(client, game, "check", equation="9 × 8", value="71", total="76")


def test_the_same_steps_open_at_the_table_and_lead_back_to_the_dice(ada):
    game, client, page = stuck_at_the_table(ada, hint_cap=1)
    assert "Press Show me for help." in words(page)
    assert "72" not in words(send(client, game, "back"))
    assert "Start with" in words(send(client, game, "show"))
    step = hx_move(game, "answer", way="one_fewer_9", done=0, slips=0, value=80)
    assert "Take 8 away." in words(client.post(**step))
    assert "data-stale" in client.post(**step).text
    last = send(client, game, "answer", way="one_fewer_9", done=1, slips=0, value=72)
    assert "You cracked it!" in words(last)
    back = words(send(client, game, "back"))
    assert "9 × 8 = 72" in back
    assert "Now you finish it." in back
    assert "Not yet" not in back
    assert [step for step, _right, _help in record()] == ["9 × 8", "10 × 8", "80 − 8", "9 × 8"]
    assert game.turns.values_list("wrong_answers", "highest_hint").get() == (1, 1)
    assert {help for _step, _right, help in record()[1:]} == {"hint"}


def missed_six_fours(child, **options):
    """These faces are on the classic dice, so the turn can be played to its end."""
    game, client = solo_game(child, **options), signed_in(child)
    roll(game, "4 6 3 − ×")
    send(client, game, "check", equation="6 × 4", value="23", total="28")
    return game, client


@pytest.mark.parametrize("hint_cap", [1, 2, 3, 4])
def test_nothing_answered_after_help_at_the_table_is_unaided(ada, hint_cap):
    game, client = missed_six_fours(ada, hint_cap=hint_cap)
    send(client, game, "show")
    send(client, game, "back")
    send(client, game, "check", equation="3 × 4", value="12", total="20")
    assert record() == [("6 × 4", False, ""), ("3 × 4", True, "hint")]
    turn = game.turns.get()
    assert (turn.status, turn.accurate, turn.highest_hint) == ("scored", False, 1)
    assert not knowledge_of(ada).memory(read_fact("3 × 4")).rights


def test_a_missed_fact_that_is_turned_round_is_a_second_try(ada):
    game, client = missed_six_fours(ada)
    send(client, game, "check", equation="4 × 6", value="24", total="29")
    assert record() == [("6 × 4", False, ""), ("4 × 6", True, "second_try")]


def test_in_versus_only_the_player_who_is_stuck_can_open_the_help(ada, omar):
    game = versus_game(ada, omar)
    roll(game, "9 8 3 × −")
    send(signed_in(ada), game, "check", equation="9 × 8", value="71", total="76")
    assert "data-stale" in send(signed_in(omar), game, "show").text
    assert game.turns.get().highest_hint == 0
    assert "Start with" in words(send(signed_in(ada), game, "show"))
    assert "Start with" not in words(signed_in(omar).get(url("table", game)))


@pytest.mark.parametrize("posted", [{"move": "show"}, {"move": "answer", "way": "", "value": 80}])
def test_a_game_without_hints_has_no_such_help(ada, posted):
    game, client, page = stuck_at_the_table(ada, hint_cap=0)
    assert "Show me" not in words(page)
    assert "nothing to answer" in words(send(client, game, **posted))
    assert len(record()) == 1


@pytest.mark.parametrize("posted", [{"move": "show"}, {"move": "answer", "way": "", "value": 80}])
def test_a_check_has_no_such_help(classroom, ada, posted):
    device = Device(run_check(classroom, "tables"), ada).practise()
    device.answer(right=False)
    assert "Show me" not in device.client.get(device.game.get_absolute_url()).text
    reply = send(device.client, device.game, **posted)
    assert (reply.headers["HX-Redirect"], reply.text) == (device.game.get_absolute_url(), "")
    assert record() == []
