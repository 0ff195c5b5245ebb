"""A real server sends what an earlier one queued."""

from django.utils import timezone

from classroom.actions.students import add_student
from gameplay.actions.games import start_assignment
from lms.actions.sending import send_marks
from lms.models import Mark, Platform
from lms.protocol import own_keys
from tests.cast import make_class, make_teacher
from tests.gameplay.lesson.assigning import assigned
from tests.gameplay.playing import finish_game
from tests.installations.servers import wait_until

from .launching import connected, link_to, linked
from .pretend import Pretend


def play_during_an_outage(registration):
    classroom = make_class(make_teacher("owner"))
    ada, assignment = (
        add_student(classroom, "Ada"),
        assigned(classroom, rounds=1, mode="practice", skill="adding"),
    )
    course = connected(Platform.objects.create(**registration), classroom)
    linked(course, ada, "ada")
    link_to(course, assignment)
    finish_game(start_assignment(assignment, ada))
    send_marks()
    assert (Platform.objects.get().outages, Mark.objects.get().arrived_at) == (1, None)
    Platform.objects.update(resting_until=timezone.now())  # The test need not wait it out.
    return own_keys.published()


def test_the_queue_and_our_key_outlast_a_backup_and_a_restart(site, new_site, tmp_path):
    with Pretend() as pretend:
        pretend.instead["token"] = lambda _: (503, {})
        keys_before = site.call(play_during_an_outage, pretend.registration())
        site.run("backup", tmp_path / "backup.zip")
        restored = new_site(quick=True)
        restored.run("restore", tmp_path / "backup.zip")
        pretend.instead, pretend.tool_keys = {}, lambda: keys_before
        with restored.serve():
            wait_until(lambda: pretend.gradebook)
    assert [score["scoreGiven"] for score in pretend.accepted] == [100]
