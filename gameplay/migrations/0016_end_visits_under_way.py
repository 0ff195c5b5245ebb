"""A visit is now a match, so one that was begun before can't go on. Its answers and stars stay."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F


def end_visits(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    games = apps.get_model("gameplay", "Game").objects.using(alias)
    seats = apps.get_model("gameplay", "Seat").objects.using(alias)
    seats.filter(game__mode="trail", game__status="playing").update(playing=False)
    games.filter(mode="trail", status="playing").update(
        status="stopped", finished_at=F("moved_at"), version=F("version") + 1
    )


class Migration(migrations.Migration):
    dependencies = [("gameplay", "0015_calls")]

    operations = [migrations.RunPython(end_visits, migrations.RunPython.noop)]
