"""Turn enrolments, departures and leavers into places."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any

from django.db import migrations
from django.db.models import F, Min

# A new year wrote its moves and then archived its classes, all in one short transaction.
A_NEW_YEAR_TAKES = timedelta(minutes=1)


def record_places(apps: Any, schema_editor: Any) -> None:
    # A backup or a restore on PostgreSQL migrates a second database.
    places, enrolments, departures, leavers = (
        apps.get_model("classroom", name).objects.using(schema_editor.connection.alias)
        for name in ("Place", "Enrolment", "Departure", "Leaver")
    )
    rows = []
    earlier: dict[int, list[Any]] = defaultdict(list)
    for departure in departures.select_related("student", "classroom").order_by("created_at", "pk"):
        rows.append(from_departure(departure, earlier[departure.student_id]))
        earlier[departure.student_id].append(departure)
    left = {(leaver.student_id, leaver.classroom_id): leaver for leaver in leavers.all()}
    for enrolment in enrolments.select_related("classroom").order_by("pk"):
        leaver = left.get((enrolment.student_id, enrolment.classroom_id))
        rows.append(from_enrolment(enrolment, leaver))
    assignments = apps.get_model("gameplay", "Assignment").objects.using(places.db)
    backdated = assignments.filter(opens_at__lt=F("classroom__created_at") - timedelta(days=1))
    began = dict(backdated.values_list("classroom").annotate(Min("opens_at")))
    for row in rows:
        if row["classroom_id"] in began:
            backdate(row, began[row["classroom_id"]])
    places.bulk_create((places.model(**row) for row in rows), batch_size=500)


def backdate(place: dict[str, Any], began: datetime) -> None:
    """The demo gave its class a term of sessions from before its children were made."""
    if place.get("started_at"):
        if place.get("ended_at") == place["started_at"]:
            place["ended_at"] = began
        place["started_at"] = began


def shared_fields(row: Any) -> dict[str, Any]:
    names = ("student_id", "classroom_id", "roster_id", "roster_name")
    return {name: getattr(row, name) for name in names}


def from_departure(departure: Any, earlier: list[Any]) -> dict[str, Any]:
    """Its start was not kept, so it gets the earliest time at which the child could have come."""
    classroom, ended_at, ending = departure.classroom, departure.created_at, departure.reason
    starts = [departure.student.date_joined]
    if classroom:
        starts.append(classroom.created_at)
        starts += [
            other.created_at
            for other in earlier
            if classroom.pk in (other.moved_to_id, other.classroom_id)
        ]
        archived_at = classroom.archived_at
        if ending == "moved" and archived_at and abs(archived_at - ended_at) < A_NEW_YEAR_TAKES:
            ended_at, ending = archived_at, "moved up"
    return shared_fields(departure) | {
        "started_at": None if ending == "declined" else min(max(starts), ended_at),
        "ended_at": ended_at,
        "ending": ending,
        "moved_to_id": departure.moved_to_id,
    }


def from_enrolment(enrolment: Any, leaver: Any) -> dict[str, Any]:
    place = shared_fields(enrolment)
    if enrolment.approved:
        place["started_at"] = enrolment.created_at
    if archived_at := enrolment.classroom.archived_at:
        place |= {"ended_at": archived_at, "ending": "class ended"}
        if leaver and enrolment.approved:
            place |= {"ending": "left school", "erase_at": leaver.erase_at}
    return place


class Migration(migrations.Migration):
    dependencies = [("classroom", "0007_place"), ("gameplay", "0001_initial")]

    operations = [migrations.RunPython(record_places, migrations.RunPython.noop)]
