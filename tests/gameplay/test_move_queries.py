"""The queries of a move, which are what its speed rests on."""

import pytest
from django.db.models import F
from django.forms import model_to_dict
from django.utils import timezone

from gameplay.engine.bot import Level
from gameplay.models import Game, Hint, Seat, Turn
from plumbing.prepared import Blank, BlankIds, Prepared, PreparedValues, insert, update
from tests.cast import signed_in
from tests.gameplay.pages import hx_move
from tests.gameplay.playing import finish_turn, roll, solo_game, versus_game


def contents(row):
    return row and model_to_dict(row)


def test_a_prepared_query_gives_what_the_orm_gives(ada, omar):
    games = [versus_game(ada, Level.EASY, omar), solo_game(omar)]
    seats = Seat.objects.select_related("player").order_by("position")
    turns = Turn.objects.annotate(version=F("game__version")).order_by("-pk")
    prepared_seats = Prepared(seats.filter(game=Blank("game")))
    prepared_turns = Prepared(turns.filter(game=Blank("game"), status="scored")[:2])
    for game in games:
        for _ in range(3):
            finish_turn(game)
        assert [(contents(s), contents(s.player)) for s in prepared_seats.all(game=game.pk)] == [
            (contents(s), contents(s.player)) for s in seats.filter(game=game)
        ]
        assert [(contents(t), t.version) for t in prepared_turns.all(game=game.pk)] == [
            (contents(t), t.version) for t in turns.filter(game=game, status="scored")[:2]
        ]
    assert prepared_seats.first(game=10**30) is None


@pytest.mark.parametrize("how_many", [0, 1, 2])
def test_prepared_values_for_a_list_of_ids_are_what_the_orm_gives(ada, omar, how_many):
    games = [solo_game(ada).pk, solo_game(omar).pk][:how_many]
    seats = Seat.objects.order_by("pk").values_list("player", "playing", "game__moved_at")
    found = PreparedValues(seats.filter(game__in=BlankIds("games"))).values(games=games)
    assert found == [list(row) for row in seats.filter(game__in=games)]
    assert len(found) == how_many


def test_prepared_writes_store_what_the_orm_stores(ada, omar):
    game = solo_game(ada)
    values = {
        "host": omar,
        "title": "100%s'",
        "moved_at": timezone.now(),
        "rounds": None,
        "limit": 9,
    }
    assert not update(game, values, version=1)
    assert (game.title, Game.objects.get().title) == ("", "")
    assert update(game, values, version=0)
    assert contents(Game.objects.get(**values)) == contents(game)

    roll(game)
    hint = Hint(turn=game.turns.get(), level=None, faces="1 2 3 + −")
    insert(hint)
    assert contents(Hint.objects.get()) == contents(hint)


@pytest.mark.parametrize("earlier_turns", [1, 8])
@pytest.mark.parametrize(
    ("move", "more_reads", "writes"),
    [
        ({"move": "roll", "dice": "0"}, 0, 3),
        ({"move": "hint"}, 0, 3),
        # It also reads the school’s date and the turn’s earlier answers, and records two steps.
        ({"move": "check", "equation": "4-(6/3)", "value": "2"}, 2, 6),
    ],
)
def test_a_move_makes_the_same_queries_however_long_the_game(
    ada, django_assert_num_queries, earlier_turns, move, more_reads, writes
):
    game, browser = solo_game(ada), signed_in(ada)
    for _ in range(earlier_turns):
        finish_turn(game)
    roll(game, "4 6 3 - /")
    request = hx_move(game, **move)
    begin_and_end = 2
    with django_assert_num_queries(5 + more_reads + writes + begin_and_end):
        assert browser.post(**request).status_code == 200
