"""What earlier releases kept of who was in which class becomes dated places."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from classroom.history import earlier_classes
from classroom.models import Classroom, Place

FIRST_DAY = datetime(2025, 9, 1, tzinfo=UTC)


def day(number):
    return None if number is None else FIRST_DAY + timedelta(days=number)


def child(model, name, home, joined=0):
    return model("classroom.User").objects.create(
        username=name, display_name=name, role="student", home_class=home, date_joined=day(joined)
    )


def enrolled(student, classroom, on, **fields):
    enrolment = student.enrolments.create(classroom=classroom, **fields)
    student.enrolments.filter(pk=enrolment.pk).update(created_at=day(on))


def classes(model, *names):
    made = [model("classroom.Classroom").objects.create(name=name) for name in names]
    model("classroom.Classroom").objects.update(created_at=FIRST_DAY)
    return made


def as_the_first_release_kept_it(model):
    old, new = classes(model, "A", "B")
    for name in ("Zoe", "Émile"):
        enrolled(child(model, name, new), new, 30, moved_from=old, roster_id=f"id-{name}")
    child(model, "Ravi", old)


def as_the_second_release_kept_it(model):
    four_b, four_c, five_b = classes(model, "4B", "4C", "5B")
    four_b.archived_at = day(300) + timedelta(seconds=1)
    four_b.save(update_fields=["archived_at"])
    mei = child(model, "Mei", five_b)
    mei.departures.create(classroom=four_c, moved_to=four_b, reason="moved", created_at=day(90))
    mei.departures.create(classroom=four_b, moved_to=five_b, reason="moved", created_at=day(300))
    mei.departures.create(classroom=four_c, reason="declined", created_at=day(310))
    enrolled(mei, five_b, 300)
    lea, kept, ivo = (child(model, name, four_b, joined=5) for name in ("Lea", "Kept", "Ivo"))
    enrolled(lea, four_b, 5)
    enrolled(kept, four_b, 5)
    ivo.departures.create(classroom=four_b, reason="removed", created_at=day(320))
    for leaver in (lea, ivo):
        model("classroom.Leaver").objects.create(
            student=leaver, classroom=four_b, erase_at=day(400)
        )
    enrolled(lea, five_b, 330, approved=False)


def stays(name):
    places = Place.objects.filter(student__username=name).order_by("pk")
    return [
        (
            str(place.classroom),
            *(time and (time - FIRST_DAY).days for time in (place.started_at, place.ended_at)),
            place.ending,
        )
        for place in places
    ]


@pytest.mark.django_db(transaction=True)
def test_an_upgrade_keeps_who_was_in_which_class_and_when():
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    try:
        for migration, fill in [
            ("0003_school_year", as_the_first_release_kept_it),
            ("0004_record_past_departures", as_the_second_release_kept_it),
        ]:
            fill(MigrationExecutor(connection).migrate([("classroom", migration)]).apps.get_model)
    finally:
        MigrationExecutor(connection).migrate(latest)

    old, new = Classroom.objects.filter(name__in="AB").order_by("name")
    emile, _zoe = new.students()
    assert (str(emile), earlier_classes(emile, new)) == ("Émile", ([old], None))
    assert stays("Zoe") == [("A", 0, 30, "moved"), ("B", 30, None, "")]
    assert {place.roster_id for place in emile.places.all()} == {"id-Émile"}
    assert stays("Ravi") == [("A", 0, 0, "removed")]

    assert stays("Mei") == [
        ("4C", 0, 90, "moved"),
        ("4B", 90, 300, "moved up"),
        ("4C", None, 310, "declined"),
        ("5B", 300, None, ""),
    ]
    assert stays("Lea") == [("4B", 5, 300, "left school"), ("5B", None, None, "")]
    assert stays("Kept") == [("4B", 5, 300, "class ended")]
    assert stays("Ivo") == [("4B", 5, 320, "removed")]
    [leaver] = Place.objects.leavers()
    assert (str(leaver.student), leaver.erase_at) == ("Lea", day(400))
