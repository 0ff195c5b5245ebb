"""Earlier releases let the planned sessions of an archived class go on opening by the clock."""

from typing import Any

from django.db import migrations


def call_off_plans(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    ended = apps.get_model("classroom", "Classroom").objects.using(alias).exclude(archived_at=None)
    assignments = apps.get_model("gameplay", "Assignment").objects.using(alias)
    for class_id, ended_at in ended.values_list("pk", "archived_at"):
        sessions = assignments.filter(classroom=class_id)
        sessions.filter(opens_at__gt=ended_at, closed_at=None).update(closed_at=ended_at)
        sessions.filter(gives_way_at__gt=ended_at).update(gives_way_at=None)


class Migration(migrations.Migration):
    dependencies = [("gameplay", "0012_state_of_items_and_ways")]

    operations = [migrations.RunPython(call_off_plans, migrations.RunPython.noop)]
