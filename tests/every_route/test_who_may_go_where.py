"""Every route, asked for by everyone. The rules are in walk/rules.py."""

from itertools import combinations, product

import pytest

from classroom.actions.classes import archive
from gameplay.models import Game
from tests.every_route.walk.routes import all_routes, arguments, forms_for
from tests.every_route.walk.rules import EVERYONE, RULES, allowed, regular
from tests.every_route.walk.walker import Walker, asks_for_sign_in

METHODS = ["GET", "POST"]
# With the walk's forms, these are let in and rightly save nothing. Every other POST must write.
SAVE_NOTHING = set(
    """
    gameplay:check_dice gameplay:try_again gameplay:play_assignment gameplay:join_table
    gameplay:join_by_code gameplay:who_is_here gameplay:unpause gameplay:assignment_link
    classroom:waiting classroom:card_noted classroom:cards classroom:student_card
    classroom:replace_cards classroom:sign_in_requests classroom:restore_student
    classroom:keep_leavers gameplay:series_link gameplay:class_game_answer
    gameplay:class_game_join lms:check lms:members
    """.split()  # noqa: SIM905
)
# A field that names somebody or something, in a form that is otherwise the asker's own.
NAMING_FIELDS = [
    ("classroom:move_student", 0, "other_class"),
    ("classroom:answer_joining", 0, "student"),
    ("classroom:add_students", 0, "preview"),
    ("gameplay:assign", 0, "students"),
    ("gameplay:assign", 1, "classes"),
    ("gameplay:assign", 2, "saved_group"),
    ("gameplay:groups", 0, "students"),
    ("gameplay:assignment_edit", 0, "students"),
    ("gameplay:assign_practice", 0, "students"),
    ("gameplay:seating", 0, "present"),
    ("gameplay:move_student", 0, "partner"),
    ("gameplay:move_student", 1, "table"),
    ("gameplay:move_game", 0, "to"),
    ("lms:change_link", 0, "work"),
    ("gameplay:end_lesson", 0, "sessions"),
]


@pytest.fixture
def walker(db):
    return Walker()


def is_refused(response):
    turned_away = response.status_code == 404 or asks_for_sign_in(response)
    return turned_away and not response.wrote


def is_let_in(route, response):
    if route == "account_logout":  # It ends at the sign-in page.
        return response.status_code in (200, 302)
    if route == "socialaccount_login_error":
        return response.status_code == 401
    return response.status_code < 400 and not asks_for_sign_in(response)


def test_every_route_has_one_rule_and_every_rule_a_route():
    assert sorted(route for route, _ in all_routes()) == sorted(RULES)


def test_only_those_whom_a_rule_names_get_in(walker):
    wrong = []
    for (route, _), method in product(all_routes(), METHODS):
        url, form = walker.address(route), walker.forms_of(route, method)[0]
        welcome = allowed(route, method)
        for who in sorted(EVERYONE):
            response = walker.ask(who, method, url, form)
            if who in welcome:
                right = is_let_in(route, response)
                ours = ":" in route and route not in SAVE_NOTHING
                if method == "POST" and ours and who == regular(route, method):
                    right = right and response.wrote
            else:
                right = is_refused(response) or (not welcome and response.status_code == 405)
            if not right:
                wrong.append(f"{method} {route} as {who}: {response.status_code} {response.wrote}")
    assert not wrong, "\n".join(wrong)


def class_routes():
    for (route, names), method in product(all_routes(), METHODS):
        if "class_id" in names and regular(route, method) == "owner":
            yield route, method, [n for n in names if n.endswith("_id") and n != "class_id"]


@pytest.mark.parametrize(("who", "room"), [("outsider", "other"), ("neighbour", "joined")])
def test_ones_own_class_is_no_way_to_anothers_things(walker, who, room):
    own, home, wrong = getattr(walker.world, room), walker.world.home, []
    forms = forms_for(own)
    for route, method, ids in class_routes():
        form = forms.get(route, [{}])[0] if method == "POST" else {}
        theirs = arguments(route, home)
        if own.student == home.student and "student_id" in ids:
            theirs["student_id"] = home.classmate.pk
        for size in range(1, len(ids) + 1):
            for swapped in combinations(ids, size):
                url = walker.address(route, own, **{name: theirs[name] for name in swapped})
                if not is_refused(walker.ask(who, method, url, form)):
                    wrong.append(f"{method} {route} with another's {swapped}")
    assert not wrong, "\n".join(wrong)


def test_a_child_who_joins_a_class_does_not_bring_their_account(walker):
    joined, wrong = walker.world.joined, []
    forms = forms_for(joined)
    for route, method, _ in class_routes():
        form = forms.get(route, [{}])[0] if method == "POST" else {}
        response = walker.ask("neighbour", method, walker.address(route, joined), form)
        kept = RULES[route][method] == "keepers"
        if not (is_refused(response) if kept else is_let_in(route, response)):
            wrong.append(f"{method} {route}: {response.status_code}")
        for secret in (joined.student.username, joined.student.card.secrets.password):
            if secret.encode() in response.content:
                wrong.append(f"{method} {route} shows what is on the card")
    assert not wrong, "\n".join(wrong)


def test_a_form_cannot_name_anothers_things(walker):
    own, wrong = walker.world.other, []
    forms = forms_for(own)
    for route, number, field in NAMING_FIELDS:
        url, form = walker.address(route, own), forms[route][number]
        if field == "table":  # The student is at that one already.
            url = walker.address(route, own, student_id=own.classmate.pk)
        theirs = walker.forms[route][number][field]
        assert walker.ask("outsider", "POST", url, form).wrote, route
        response = walker.ask("outsider", "POST", url, form | {field: theirs})
        if response.wrote or response.status_code >= 500:
            wrong.append(f"{route} with another's {field}: {response.wrote}")
    assert not wrong, "\n".join(wrong)


def test_a_query_cannot_name_anothers_things(walker):
    home, other = walker.world.home, walker.world.other
    for name in ("live_board", "live_student", "end_lesson"):
        url = walker.address(f"gameplay:{name}", other) + "?assignment=%d"
        assert walker.ask("outsider", "GET", url % other.assignment.pk).status_code == 200
        assert is_refused(walker.ask("outsider", "GET", url % home.assignment.pk))
    for name in ("play_alone", "open_table", "one_device"):
        url, form = walker.address(f"gameplay:{name}"), walker.forms[f"gameplay:{name}"][0]
        assert walker.ask("student", "POST", url, form | {"class": home.classroom.pk}).wrote
        assert is_refused(walker.ask("student", "POST", url, form | {"class": other.classroom.pk}))


def test_a_student_cannot_reach_another_classs_assignments_or_tables(walker):
    for (route, names), method in product(all_routes(), METHODS):
        if names and RULES[route][method] in ("student", "students"):
            url = walker.address(route, walker.world.other)
            response = walker.ask("student", method, url, walker.forms_of(route, method)[0])
            assert is_refused(response), route


def test_playing_again_adds_no_game_to_an_archived_class(walker):
    archive(walker.world.home.classroom)
    walker.client.cookies.update(walker.cookies["student"])
    started = walker.client.post(walker.address("gameplay:play_again"))
    game = Game.objects.latest("pk")
    assert (started.url, game.classroom) == (game.get_absolute_url(), None)
