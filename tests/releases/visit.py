"""Uses a recorded school through its pages. The release and today's code both run this.

It runs inside an installation, with `Site.call`, and leaves the data as it found it.
"""

import html
import json
import re
import time
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from unittest import mock

from django.contrib.auth import get_user_model
from django.db import transaction
from django.test import Client
from django.test.utils import setup_test_environment

from gameplay.models import Game, Roll


def first_school(folder):
    with opened(folder) as school:
        return sign_ins(school) | {
            "exports": downloads(school["teacher"], school["exports"]),
            "games": {
                name: play_on(game, school[f"{name} moves"])
                for name, game in school["games"].items()
            },
        }


def second_school(folder):
    with opened(folder) as school:
        head, children = school["administrator"], school["children"]
        return sign_ins(school) | {
            "administrator": signs_in("/accounts/login/", head),
            "switched off": signs_in("/accounts/login/", school["switched off"]),
            "school page": [
                status_of(school[who], "/school/") for who in ("teacher", "administrator")
            ],
            "exports": downloads(head, school["exports"] | school["grids"]),
            "links": {title: follow_link(title, **link) for title, link in school["links"].items()},
            "invitation": "5B" in words(device_of(None).get(school["invitation"], follow=True)),
            "children": {
                name: summary_of(json.loads(text))
                for name, text in downloads(head, school["downloads"]).items()
            },
            "stars": {name: stars_of(children[name]) for name in ("zoe", "mei", "omar")},
            "open stops": {
                name: [stop for stop in school["stops"] if may_visit(children[name], stop)]
                for name in ("zoe", "mei", "omar")
            },
            "visit": go_on_with_visit(**school["visit"]),
        }


@contextmanager
def opened(folder):
    school = json.loads(Path(folder, "school.json").read_text("utf-8"))
    setup_test_environment()
    with clock_set_to(school["time"]):
        yield school


def sign_ins(school):
    return {
        "teacher": signs_in("/accounts/login/", school["teacher"]),
        "cards": [signs_in(card["path"], card["form"]) for card in school["cards"]],
        "qr codes": [signs_in(card["qr"]) for card in school["cards"]],
        "cookie": still_signed_in(school["cookie"]["sessionid"]),
    }


@contextmanager
def clock_set_to(moment):
    """Sets the clock back, so that nothing recorded has fallen due or expired. It still runs."""
    real_time = time.time
    behind = real_time() - moment

    def earlier():
        return real_time() - behind

    class Earlier(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.fromtimestamp(earlier(), tz)

    with (
        mock.patch("time.time", earlier),
        mock.patch("django.utils.timezone.datetime", Earlier),
    ):
        yield


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def device_of(user_id):
    device = Client()
    if user_id:
        device.force_login(get_user_model().objects.get(pk=user_id))
    return device


def user_on(device):
    return int(device.session.get("_auth_user_id", 0))


@undone()
def signs_in(path, form=None):
    device = device_of(None)
    response = device.post(path, form, follow=True) if form else device.get(path, follow=True)
    return response.status_code == 200 and user_on(device)


@undone()
def still_signed_in(session_key):
    device = device_of(None)
    device.cookies["sessionid"] = session_key
    return device.get("/my-progress/").status_code == 200 and user_on(device)


@undone()
def downloads(teacher, paths):
    device = device_of(teacher["id"])
    return {name: device.get(path).getvalue().decode("utf-8-sig") for name, path in paths.items()}


@undone()
def play_on(game_id, moves):
    devices = {who: device_of(who) for who in {move["who"] for move in moves}}
    pages = [device.get(f"/games/{game_id}/").status_code for device in devices.values()]
    for move in moves:
        devices[move["who"]].post(f"/games/{game_id}/move/", move["form"])
    game, rolls = Game.objects.get(pk=game_id), Roll.objects.filter(turn__game=game_id)
    return {
        "pages": pages,
        "status": game.status,
        "rolls": list(rolls.order_by("pk").values_list("faces", flat=True)),
        "points": list(game.turns.order_by("pk").values_list("points", flat=True)),
    }


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", page.text)).split())


@undone()
def status_of(teacher, path):
    return device_of(teacher["id"]).get(path).status_code


@undone()
def follow_link(title, student, path):
    """Says whether a shared link leads the child to the session with this title."""
    page = device_of(student).get(path, follow=True)
    return page.status_code == 200 and title in words(page)


def summary_of(data):
    """Picks the looks, the supports and every answer out of a child's *Download data* file."""
    account = ["first_name", "last_name", "chosen_character", "reads_aloud", "home_language"]
    return {
        "account": [data["account"][field] for field in account],
        "games": [
            {
                "class": game["class_name"],
                "mode": game["mode"],
                "points": [turn["points"] for turn in game["turns"]],
                "attempts": [
                    f"{attempt['equation']} = {attempt['typed_value']}"
                    for turn in game["turns"]
                    for attempt in turn["attempts"]
                ],
                "quick facts": quick_facts_of(game),
            }
            for game in data["games"]
        ],
    }


def quick_facts_of(game):
    if "first_answers" not in game:  # The second release kept each answer with the visit's item.
        items = [item for visit in game["trail"] for item in visit["items"]]
        return [f"{item['faces']} = {item['typed_value']}" for item in items if item["typed_value"]]
    answers = [answer for answer in game["first_answers"] if answer["asked"] == "quick_fact"]
    return [f"{answer['step']} = {answer['typed']}" for answer in answers]


@undone()
def stars_of(student):
    return int(re.search(r"(\d+) stars?\b", words(device_of(student).get("/my-things/")))[1])


@undone()
def may_visit(student, stop):
    answer = device_of(student).post("/trail/", {"stop": stop})
    return answer["Location"].startswith("/games/")


@undone()
def go_on_with_visit(student, game, form):
    """Sends the answer that an open page still holds, and then starts the next visit."""
    device = device_of(student)
    after = device.post(f"/games/{game}/move/", form, headers={"HX-Request": "true"})
    next_visit = device.post("/trail/", follow=True)
    return {"has ended": "This visit has ended." in words(after), "next": words(next_visit)}
