import re
from datetime import timedelta
from io import StringIO

from django.core.management import call_command
from django.db.models import Count
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classroom.history import class_list
from classroom.models import Classroom, User
from gameplay.demo.people import demo_class, demo_teacher
from gameplay.lesson.assignment_progress import progress_of
from gameplay.lesson.discussion import mistakes_to_discuss, shared_hands
from gameplay.lesson.live import count_states, live_tiles
from gameplay.models import Assignment, Turn, Visit
from gameplay.reports.class_page import class_page
from tests.cast import make_class


def run_demo():
    call_command("demo", address="http://testserver", stdout=(printed := StringIO()))
    return printed.getvalue()


def sign_in_as_printed(printed):
    teacher, student = Client(), Client()
    email, password = re.search(r"Email: +(\S+)\s+Password: (\S+)", printed).groups()
    teacher.post(reverse("account_login"), {"login": email, "password": password})
    student.get(re.search(r"http://testserver/card/\S+", printed)[0])
    return [browser.get("/").context["user"] for browser in (teacher, student)]


def test_the_demo_has_something_for_every_page_and_can_be_run_again(transactional_db):
    first = run_demo()
    classroom = Classroom.objects.get()
    names = classroom.students().order_by().values("first_name").annotate(children=Count("pk"))
    assert (classroom.students().count(), names.filter(children=2).count()) == (28, 1)
    modes = set(Turn.objects.values_list("mode", flat=True))
    assert modes == {"solo", "practice", "versus", "trail"}
    assert Turn.objects.earliest("created_at").created_at < timezone.now() - timedelta(weeks=4)
    assignments = progress_of(classroom, classroom.assignments.all())
    assert any(assignment.late for assignment in assignments)
    assert any(assignment.started < assignment.given for assignment in assignments)
    states = [state for state, _count in count_states(live_tiles(classroom))]
    assert states == ["stuck", "working", "done", "not-started", "not-signed-in"]
    assert shared_hands(Assignment.objects.open().get())
    assert mistakes_to_discuss(Assignment.objects.get(skill="dividing"))

    page = class_page(classroom, class_list(classroom))
    children = [row.child for row in page.rows]
    assert len(page.cards) == 3
    assert page.week.goal == 3
    assert page.checks.change.children in (26, 27)
    assert len({child.stop for child in children}) > 4
    assert sum(bool(child.learnt_lately) for child in children) > len(children) / 2

    turns, visits = Turn.objects.count(), Visit.objects.count()
    second = run_demo()
    assert (Classroom.objects.count(), Turn.objects.count()) == (1, turns)
    assert Visit.objects.count() == visits
    assert Assignment.objects.filter(mode="check").count() == 2
    assert second != first
    assert sign_in_as_printed(second) == [classroom.teachers.get(), classroom.students().first()]


def test_the_demo_leaves_a_real_teacher_with_its_address_and_class_name_alone(db):
    real = User.objects.create_user("demo", "teacher@demo.example")
    theirs = make_class(real, "Demo class 4B")
    teacher = demo_teacher()
    assert teacher.email != real.email
    assert demo_class(teacher) != theirs


def test_an_account_that_someone_has_made_their_own_is_no_longer_the_demos(db):
    adopted = demo_teacher()
    User.objects.update(email="me@school.example")
    assert demo_teacher() != adopted
