"""Every route of the site, the real things that its address names, and forms that it accepts."""

from functools import cache

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.urls import URLResolver, get_resolver, reverse

from classroom.actions.imports import class_version
from classroom.forms.previews import Preview
from classroom.rosters import read_text
from gameplay.actions.school_import import school_version
from gameplay.engine.dice import CLASSIC
from gameplay.forms.new_year import NewYearForm
from tests.gameplay.class_game import lesson as class_game
from tests.gameplay.lesson.assigning import filled_in, repeating
from tests.gameplay.new_year.moving_up import fate
from tests.gameplay.pages import next_move
from tests.gameplay.versus.tables import USUAL

from .platforms import registration
from .world import HAND, OWN_DICE, PASSWORD


def _routes(resolver, namespace="", prefix=""):
    for entry in resolver.url_patterns:
        if isinstance(entry, URLResolver):
            inner = f"{entry.namespace}:" if entry.namespace else ""
            yield from _routes(entry, namespace + inner, prefix + str(entry.pattern))
        else:
            name = namespace + entry.name if entry.name else prefix + str(entry.pattern)
            yield name, list(entry.pattern.regex.groupindex)


@cache
def all_routes():
    """Each route's name, or its path if it has none, with the names of its arguments."""
    return list(_routes(get_resolver()))


# The game that a route is about, where it is not the student's finished assignment.
GAMES = {
    "playing": ["table", "poll", "move"],
    "check_game": ["sit_check", "check_step"],
    "free_game": ["play_again"],
    "table": ["leave", "here", "end_table"],
    "ended": ["rematch"],
    "lobby": ["lobby", "change_lobby", "join_table"],
    "one_device": ["who_is_here", "play_without"],
}
ABOUT_A_VERSUS_ASSIGNMENT = {"seating", "move_student", "end_tables", "end_table", "find_my_table"}


def arguments(route, room):
    name = route.rpartition(":")[2]
    game = getattr(room, next((game for game in GAMES if name in GAMES[game]), "finished"))
    known = {
        "class_id": lambda: room.classroom.pk,
        "code": lambda: room.classroom.code,
        "student_id": lambda: room.student.pk,
        "teacher_id": lambda: room.colleague.pk,
        "invitation_id": lambda: room.invitation.pk,
        "platform_id": lambda: room.platform.pk,
        "course_id": lambda: room.course.pk,
        "link_id": lambda: room.link.pk,
        "person_id": lambda: room.person.pk,
        "dice_id": lambda: room.dice.pk,
        "series_id": lambda: room.repeating.series_id,
        "group_id": lambda: room.group.pk,
        "assignment_id": lambda: _assignment(name, room).pk,
        "class_game_id": lambda: room.class_game.pk,
        "game_id": lambda: game.pk,
        "turn_id": lambda: game.turns.first().pk,
        "seat_id": lambda: game.seats.get(player=room.rival).pk,
        "link_key": lambda: room.student.card.secrets.link_key,
        "group_key": lambda: "times_7",
        "kind": lambda: "attempts",
        "extension": lambda: "csv",
        "uidb36": lambda: user_pk_to_url_str(room.teacher),
        "key": lambda: _key(name, room),
    }
    return {argument: known[argument]() for argument in dict(all_routes())[route]}


def _assignment(name, room):
    if name in ("assignment_dates", "stop_repeating", "series_link"):
        return room.repeating
    if name in ("check_report", "check_on_paper"):
        return room.check
    return room.versus_assignment if name in ABOUT_A_VERSUS_ASSIGNMENT else room.assignment


def _new_year(classroom):
    """The class moves up, and then a preview of it being split."""
    moves = fate(classroom, "moves", "5B")
    plan = NewYearForm(moves, [classroom], set())
    plan.is_valid()
    return [moves | {"start": plan.year.fingerprint}, fate(classroom, "splits", "5A", "5B")]


def _key(name, room):
    if name == "invitation":
        return room.invitation.key
    if name == "account_confirm_email":
        return EmailConfirmationHMAC(room.teacher.emailaddress_set.get()).key
    room.teacher.refresh_from_db()
    return default_token_generator.make_token(room.teacher)


def address(route, room, **instead):
    if route.endswith("/"):
        return f"/{route}"
    return reverse(route, kwargs=arguments(route, room) | instead)


QUERIES = {
    "gameplay:check_dice": {"dice": HAND, "rules": "box"},
    "gameplay:worksheet": {
        **{"skill": "subtracting", "dice": str(CLASSIC), "rules": "box"},
        **{"hands": 2, "sheet": 1},
    },
}


def forms_for(room):
    """What each page posts. Where a page has several buttons, there is a form for each."""
    student, classmate, rival, classroom = room.student, room.classmate, room.rival, room.classroom
    card = student.card.secrets
    words = {"username": student.username, "password": card.password}
    a_class = {"name": "5C", "time_zone": "Europe/Oslo", "sign_in": "words", "rules": "box"}
    times = {"opens_at": "2030-01-01T09:00", "due_at": "2030-01-02T09:00"}
    assign_form = filled_in(title="Sums", whole_class="False", students=student.pk, **times)
    answer = {"equation": "6 ÷ 3", "value": "2", "total": "6"}
    sandbox = [{"move": "check", **answer}, {"move": "hint"}]
    faces = {f"die{n}": die for n, die in enumerate(OWN_DICE.split("|"), 1)}
    preview = Preview(read_text("Noor Aziz"), class_version(classroom)).pack(
        f"class {classroom.pk}"
    )
    school_sheet = read_text("Noor Aziz\t5C", has_classes=True)
    school_list = Preview(school_sheet, school_version(), shown_ticked=[0]).pack("school")
    new_password = {"password1": "another long one", "password2": "another long one"}
    forms = {
        "gameplay:check_dice": sandbox,
        "gameplay:try_again": sandbox,
        "gameplay:play_alone": {"turns": 5},
        "gameplay:visit_trail": {"stop": ""},
        "gameplay:my_things": {"chosen_character": "panda", "dice_colour": "white"},
        "gameplay:one_device": USUAL | {"seat_1": "me", "seat_2": "guest"},
        "classroom:student_sign_in": [words, {"code": classroom.code}],
        "classroom:class_link": words,
        "classroom:supports": {
            "students": student.pk,
            "calm_pages": "True",
            "language": "unchanged",
        },
        "classroom:switch_language": {"language": "en", "next": "/"},
        "classroom:tapped_name": {"secret": " ".join(card.pictures)},
        "classroom:join": {"given": "Noor", "family": "Aziz"},
        "gameplay:open_table": USUAL | {"rounds": 4},
        "gameplay:join_by_code": {"code": room.lobby.code},
        "gameplay:move": [
            next_move(room.playing, "check", **answer),
            next_move(room.playing, "roll", dice="01"),
            next_move(room.playing, "add_faces", total="13"),
        ],
        "gameplay:leave": {"seat": room.table.seats.get(player=student).pk},
        "gameplay:change_lobby": [
            {"do": "add", "level": "easy", "seat": 2},
            {"do": "remove", "seat": 1},
            {"do": "first", "seat": 1},
        ],
        "gameplay:who_is_here": {
            "seat": room.one_device.seats.get(player=rival).pk,
            "secret": " ".join(rival.card.secrets.pictures),
        },
        "classroom:account": {"display_name": "Ms Berg"},
        "gameplay:account_erase": {"confirm": room.teacher.email},
        "gameplay:class_create": a_class | {"year": "year_4"},
        "gameplay:class_year": {"year": "year_4"},
        "gameplay:class_settings": a_class | {"dice": str(CLASSIC), "language": "en"},
        "gameplay:class_erase": {"confirm": classroom.name},
        "classroom:invite": {"email": "next@school.example"},
        "gameplay:school_import": [
            {"preview": school_list, "add": 0, "save": ""},
            {"names": "Noor Aziz\t5C"},
        ],
        "classroom:school_teachers": {"email": "next@school.example", "classroom": classroom.pk},
        "classroom:school_teacher": [
            {"classes": classroom.pk, "heir": room.teacher.pk},
            {"give": "", "classroom": classroom.pk},
        ],
        "classroom:school_change_account": [
            {"change": change} for change in ("switch_off", "make_admin", "remove_admin")
        ],
        "gameplay:school_settings": a_class | {"sign_up": "invitation", "contact": "Ms Berg"},
        "gameplay:dice_sets": {"name": "Mine", "change": room.dice.pk, **faces},
        "classroom:add_students": [
            {"preview": preview, "column_0": "whole", "add": 0, "save": ""},
            {"names": "Noor Aziz"},
        ],
        "classroom:move_student": {"other_class": room.spare_class.pk},
        "classroom:answer_other_class": {"answer": "end", "other_class": room.second_class.pk},
        "classroom:rename_student": {"given": "Noor", "family": "Aziz"},
        "gameplay:student_merge": {"other": classmate.pk, "keep": student.pk, "confirm": "on"},
        "gameplay:student_erase": {"confirm": "on"},
        "classroom:set_joining": {"joining": "closed"},
        "classroom:answer_joining": {"answer": "approve", "student": room.newcomer.pk},
        "gameplay:assign": [
            assign_form,
            filled_in(classes=room.spare_class.pk, **repeating(1, weeks=2)),
            filled_in(whole_class="False", saved_group=room.group.pk),
        ],
        "gameplay:assignment_link": [{"student": student.pk}, {"someone_else": ""}],
        "gameplay:new_year": _new_year(classroom),
        "gameplay:school_new_year": _new_year(classroom),
        "classroom:school_leavers": {"months": 12},
        "gameplay:groups": {"name": "Owls", "students": student.pk},
        "gameplay:group": {"name": "Owls", "students": student.pk},
        "gameplay:assignment_edit": assign_form,
        "gameplay:assignment_extend": {"due": int(room.assignment.due_at.timestamp())},
        "gameplay:seating": {"present": classmate.pk, "size": 2, "order": "random", "odd": "trio"},
        "gameplay:move_student": [
            {"to": "partner", "partner": classmate.pk},
            {"to": "table", "table": room.table.pk},
        ],
        "gameplay:run_check": {"kind": "facts", "year": "year_3"},
        "gameplay:check_on_paper": {f"mark_{classmate.pk}": 17},
        "gameplay:check_step": {
            **{"place": 0, "question": "1 × 2", "typed": "2", "ended": "entered"},
            **{"took_ms": 900, "next": ""},
        },
        "gameplay:end_lesson": {"sessions": room.assignment.pk},
        "gameplay:assign_practice": {
            "skill": "subtracting",
            "students": student.pk,
        },
        "gameplay:set_weekly_goal": {"days_a_week": 3},
        "gameplay:set_weeks_tables": {"times_tables": 7},
        "gameplay:give_way": {"students": student.pk, "stop": "times_7", "way": "split_7"},
        "gameplay:move_on_trail": {"students": student.pk, "stop": "times_7"},
        "gameplay:class_game_set_up": class_game.SET_UP,
        "gameplay:class_game_lead": [
            {"do": do, "place": room.class_game.place}
            for do in ("practise", "next", "timer 30", "remove 1")
        ],
        "gameplay:class_game_answer": {
            "hand": 1,
            "seat": room.class_game.players.get(student=student).pk,
            **class_game.SLIP,
        },
        "gameplay:move_game": {"to": classmate.pk},
        "lms:platforms": registration("another") | {"kind": "other"},
        "lms:platform": registration(room.platform.client_id),
        "lms:change_link": {"work": room.assignment.pk, "marking": "accuracy"},
        "lms:link_people": {f"person_{room.stranger.pk}": classmate.pk},
        "account_login": {"login": room.teacher.email, "password": PASSWORD},
        "account_signup": {"email": "new@school.example", "password1": PASSWORD},
        "account_email": [
            {"email": "second@school.example", action: ""}
            for action in ("action_add", "action_remove", "action_primary", "action_send")
        ],
        "account_reauthenticate": {"password": PASSWORD},
        "account_change_password": {"oldpassword": PASSWORD, **new_password},
        "account_reset_password": {"email": room.teacher.email},
    }
    return {route: form if isinstance(form, list) else [form] for route, form in forms.items()}
