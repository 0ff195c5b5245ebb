"""A small school with real games. Run these inside an installation, with `Site.call`."""

import itertools
from pathlib import Path
from unittest import mock

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db.models import Count, Sum

from classroom.actions.students import add_student
from classroom.models import Card, Classroom, User
from gameplay.engine.bot import Level
from gameplay.models import Attempt, Game, Hint, Roll, Seat
from nodice_site import data_folder
from tests.cast import make_class, make_teacher, signed_in
from tests.gameplay.playing import finish_game, finish_turn, hint, roll, solo_game, versus_game


def open_school():
    """Leave games finished and under way, and return a signed-in child's cookies."""
    call_command("migrate", verbosity=0)
    data_folder.remember_key()
    classroom = make_class(make_teacher("owner"), "4B 🎲")
    zoe, omar = add_student(classroom, "Zoë", "O'Neil"), add_student(classroom, "عمر", "خان")
    finish_game(solo_game(zoe, rounds=3))
    finish_turn(versus_game(zoe, omar, Level.EASY))
    under_way = solo_game(omar, rounds=3)
    roll(under_way)
    hint(under_way, 2)
    return {settings.SESSION_COOKIE_NAME: signed_in(zoe).session.session_key}


def everything(leaving_out=None):
    """Every row of every table that holds a school's data, and what the cards say."""
    rebuilt = {"auth", "contenttypes"}
    tables = {
        model._meta.db_table: [
            repr({column: value for column, value in row.items() if column != leaving_out})
            for row in model.objects.order_by("pk").values()
        ]
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in rebuilt
    }
    cards = [card.secrets.password for card in Card.objects.order_by("pk")]
    return {**tables, "cards": cards}


def all_that_a_restore_keeps():
    """A restore ends teachers' reset links on purpose, and changes nothing else in this school."""
    return everything(leaving_out="reset_links_ended_at")


def whose_reset_links_were_ended():
    return sorted(User.objects.exclude(reset_links_ended_at=None).values_list("role", flat=True))


def play_on():
    """Finish every game, and start a new one with a new child."""
    solo_game(add_student(Classroom.objects.get(), "Mei", "Tan"), rounds=1)
    for game in Game.objects.all():
        finish_game(game)
    return list(Game.objects.values_list("status", flat=True))


# Two backups of PostgreSQL last longer than a child's games for one day.
@mock.patch("gameplay.actions.games.MOST_OWN_GAMES_A_DAY", 10_000)
def play_until(stop_file, progress_file):
    student = User.objects.filter(role=User.Role.STUDENT).first()
    for games in itertools.count(1):
        if Path(stop_file).exists() or games > 2000:
            return
        finish_game(solo_game(student, rounds=3))
        with open(progress_file, "a") as progress:
            progress.write(".")


def audit():
    """Count the solo games, and check each against itself: a torn copy would not add up."""
    games = Game.objects.filter(mode="solo")
    for game in games:
        moves = sum(kind.objects.filter(turn__game=game).count() for kind in (Roll, Attempt, Hint))
        assert game.version == moves
        scored = game.turns.aggregate(total=Sum("points", default=0), turns=Count("finished_at"))
        seat = Seat.objects.get(game=game)
        assert scored["turns"] == seat.turns_played
        assert scored["total"] == seat.points
    return len(games)
