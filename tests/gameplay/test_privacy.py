"""Downloading and erasing what is held on a student, a class or a teacher."""

import json

import pytest
from django.apps import apps
from django.core import serializers

from classroom.actions.students import add_student, enrol, remove_student
from classroom.models import Classroom, User
from gameplay.actions.versus import lobbies
from gameplay.engine.bot import Level
from gameplay.engine.moves import CheckScore
from gameplay.models import Attempt, Game, Hint, Roll, ScoreCheck, Turn
from gameplay.reports.figures import figures_of
from gameplay.reports.scope import Scope
from tests.cast import make_class, signed_in
from tests.gameplay.pages import url
from tests.gameplay.playing import (
    finish_game,
    finish_turn,
    game_of,
    move,
    new_game,
    roll,
    state_of,
    versus_game,
)
from tests.gameplay.reports.turns import DIVIDING, divide, play_turn


def erase(teacher, classroom, student):
    return signed_in(teacher).post(url("student_erase", classroom, student), {"confirm": "on"})


def exists(row):
    return type(row).objects.filter(pk=row.pk).exists()


def whole_database():
    rows = (row for model in apps.get_models() for row in model.objects.all())
    return serializers.serialize("json", rows)


@pytest.fixture
def club(outsider, ada):
    """Another teacher's class, which Ada is in too."""
    club = make_class(outsider, "Club")
    enrol(club, ada)
    return club


def test_anyone_can_read_what_is_stored(client, db):
    assert "About a student" in client.get(url("privacy")).text


def test_the_download_has_every_fact_and_no_secret_or_classmate(classroom, teacher, ada, omar):
    game = versus_game(omar, ada)
    play_turn(game, DIVIDING)
    move(game, CheckScore(1))
    play_turn(game, DIVIDING, ("4 - (6 / 2)", 0), hints=1)
    response = signed_in(teacher).get(url("student_download", classroom, ada))
    data = json.loads(response.content)
    assert (data["account"]["last_name"], data["classes"][0]["class_name"]) == ("Lind", "4B")
    [played] = data["games"]
    [turn] = played["turns"]
    assert [attempt["typed_value"] for attempt in turn["attempts"]] == ["0", "1"]
    assert (turn["rolls"][0]["faces"], turn["hints"][0]["level"]) == (DIVIDING, 1)
    assert played["score_checks"][0]["right"] is True
    for private in ("Omar", game.seed, ada.password):
        assert private not in response.text


def test_the_download_knows_every_table_that_points_at_a_person():
    """A new one needs a place in `student_data`, in `erasing` and on the page of what we store."""
    links = User._meta.get_fields(include_hidden=True)
    assert {
        link.related_model._meta.label for link in links if link.auto_created and link.is_relation
    } == {
        *("classroom.Card", "classroom.Place", "gameplay.Assignment_chosen_students"),
        *("gameplay.Assignment", "gameplay.Game", "gameplay.Seat", "gameplay.Turn"),
        *("gameplay.ScoreCheck", "gameplay.FirstAnswer"),
        *("gameplay.KeptKnowledge", "gameplay.EarlierStars"),
        "gameplay.TrailMove",
        *("gameplay.Group", "gameplay.Group_members"),
        *("gameplay.ClassGamePlayer", "lms.Person"),
        # Only teachers have these.
        *("classroom.Classroom", "classroom.Classroom_teachers", "classroom.Invitation"),
        *("classroom.User_groups", "classroom.User_user_permissions", "gameplay.TeacherDice"),
        *(
            "account.EmailAddress",
            "socialaccount.SocialAccount",
            "classroom.TeacherRemoval",
            "classroom.LogEntry",
        ),
    }


def test_only_the_home_class_downloads_play_from_other_classes(
    classroom, teacher, club, outsider, ada
):
    divide(ada, right=1)
    divide(ada, right=1, classroom=club)
    everything = signed_in(teacher).get(url("student_download", classroom, ada)).json()
    assert [game["class_name"] for game in everything["games"]] == ["4B", "Club"]
    own_part = signed_in(outsider).get(url("student_download", club, ada))
    assert [game["class_name"] for game in own_part.json()["games"]] == ["Club"]
    assert '"4B"' not in own_part.text
    assert ada.username not in own_part.text


def test_only_the_home_class_erases_a_child_even_one_it_has_removed(
    classroom, colleague, club, outsider, ada
):
    assert erase(outsider, club, ada).status_code == 404
    assert erase(outsider, classroom, ada).status_code == 404
    remove_student(classroom, ada)
    assert "Club" in signed_in(colleague).get(url("student_erase", classroom, ada)).text
    erase(colleague, classroom, ada)
    assert not exists(ada)


def test_nothing_is_erased_without_its_confirmation(classroom, teacher, ada):
    client = signed_in(teacher)
    for page, posted in [
        (url("student_erase", classroom, ada), {}),
        (url("class_erase", classroom), {"confirm": "4A"}),
        (url("account_erase"), {"confirm": "yes"}),
    ]:
        assert client.get(page).status_code == 200
        assert "Nothing has been erased" in client.post(page, posted).text
    assert all(map(exists, [ada, classroom, teacher]))


def test_opponents_keep_their_games_and_only_a_nameless_scorepad_stays(classroom, teacher, omar):
    child = add_student(classroom, "Quillon", "Vasquez", "ID-7741")
    divide(child, right=1)
    game = versus_game(child, omar, rounds=2)
    play_turn(game, DIVIDING, ("4 - (6 / 2)", 0), hints=1)
    finish_game(game)
    before = figures_of(Scope(classroom, omar))
    scorepad = list(game.turns.values_list("seat", "number", "points").order_by("pk"))
    erase(teacher, classroom, child)

    assert not any(trace in whole_database() for trace in ("Quillon", "Vasquez", "ID-7741"))
    assert list(Game.objects.all()) == [game]
    assert list(game.turns.values_list("seat", "number", "points").order_by("pk")) == scorepad
    assert figures_of(Scope(classroom, omar)) == figures_of(Scope(classroom)) == before
    for facts in (Roll, Attempt, Hint):
        assert not facts.objects.exclude(turn__student=omar).exists()
    assert not ScoreCheck.objects.exclude(student=omar).exists()
    left = Turn.objects.filter(student=None).values_list(
        "accurate", "highest_hint", "wrong_answers"
    )
    assert set(left) == {(None, 0, 0)}
    assert "A former student" in signed_in(omar).get(game.get_absolute_url()).text
    assert signed_in(omar).get(url("review", game)).status_code == 200


@pytest.mark.parametrize("moment", ["before_rolling", "mid_turn", "being_checked"])
def test_a_game_under_way_plays_on(classroom, teacher, ada, omar, mei, moment):
    game = versus_game(ada, omar, mei, rounds=2, limit=None)
    if moment == "mid_turn":
        roll(game)
    if moment == "being_checked":
        finish_turn(game)
    version = state_of(game).game.version
    erase(teacher, classroom, ada)
    assert state_of(game).game.version > version
    assert signed_in(omar).get(game.get_absolute_url()).status_code == 200
    finish_game(game)
    assert [seat.turns_played for seat in state_of(game).seats[1:]] == [2, 2]


def test_a_lone_opponent_plays_on_against_the_computer(classroom, teacher, ada, omar):
    game = versus_game(ada, omar, rounds=2)
    erase(teacher, classroom, ada)
    assert [seat.kind for seat in state_of(game).seats if seat.playing] == ["student", "computer"]


def test_the_computer_stands_in_even_at_a_full_table(classroom, teacher, ada, omar):
    game = versus_game(ada, omar, *[Level.EASY] * 4)
    game.seats.filter(player=None).update(points=game.limit, playing=False)
    erase(teacher, classroom, ada)
    assert not exists(ada)
    assert [seat.kind for seat in state_of(game).seats if seat.playing] == ["student", "computer"]


def test_a_waiting_table_gets_a_new_host(classroom, teacher, ada, omar):
    game = lobbies.open_table(game_of(ada, mode="versus", limit=30))
    lobbies.join(game, omar)
    erase(teacher, classroom, ada)
    state = state_of(game)
    assert (state.game.host, [seat.player for seat in state.seats]) == (omar, [omar])


def test_erasing_both_players_erases_their_game(classroom, teacher, ada, omar):
    finish_turn(versus_game(ada, omar))
    erase(teacher, classroom, ada)
    erase(teacher, classroom, omar)
    assert not Game.objects.exists()


def test_a_namesake_gets_their_short_name_back(classroom, teacher, ada):
    other = add_student(classroom, "Ada", "Moss")
    assert str(other) == "Ada M."
    erase(teacher, classroom, ada)
    assert str(User.objects.get(pk=other.pk)) == "Ada"


def test_erasing_a_class_spares_what_belongs_to_other_classes(
    classroom, teacher, club, ada, omar, mei
):
    visitor = add_student(club, "Kim")
    enrol(classroom, visitor)
    remove_student(classroom, mei)
    finish_turn(versus_game(ada, omar, visitor))
    kept = divide(ada, right=1, classroom=club)
    client = signed_in(teacher)
    assert "keep their accounts" in client.get(url("class_erase", classroom)).text
    client.post(url("class_erase", classroom), {"confirm": " 4b "})
    assert [exists(row) for row in (classroom, omar, mei)] == [False] * 3
    assert (set(club.students()), list(club.home_students.all())) == ({ada, visitor}, [visitor])
    assert list(Game.objects.all()) == [kept]


def test_a_teacher_may_erase_shared_children_rather_than_hand_them_over(
    classroom, teacher, club, ada
):
    divide(ada, right=1, classroom=club)
    posted = {"confirm": "4B", "erase_shared": "on"}
    signed_in(teacher).post(url("class_erase", classroom), posted)
    assert (exists(ada), exists(club), Game.objects.count()) == (False, True, 0)


def test_a_child_is_handed_to_the_same_teachers_class_first(classroom, teacher, club, ada):
    next_year = make_class(teacher, "5B")
    enrol(next_year, ada)
    signed_in(teacher).post(url("class_erase", classroom), {"confirm": "4B"})
    assert User.objects.get(pk=ada.pk).home_class == next_year


def test_erasing_an_account_takes_its_own_classes_and_leaves_co_taught_ones(
    classroom, teacher, colleague, ada
):
    own, own_too = make_class(teacher, "Own"), make_class(teacher, "Own too")
    child = add_student(own, "Kim")
    enrol(own_too, child)
    kept = divide(ada, right=1)
    finish_turn(new_game([teacher], host=teacher, classroom=classroom, rounds=2))
    client = signed_in(teacher)
    client.post(url("account_erase"), {"confirm": teacher.email})
    assert list(Classroom.objects.all()) == [classroom]
    assert set(User.objects.all()) == {colleague, ada}
    assert list(Game.objects.all()) == [kept]
    assert teacher.email not in whole_database()
    assert client.get(url("account_erase")).status_code == 302
