"""Give the Trail's stored hands their kind. Every other item was a quick fact."""

from typing import Any

from django.db import migrations


def mark_hands(apps: Any, schema_editor: Any) -> None:
    items = apps.get_model("gameplay", "VisitItem").objects.using(schema_editor.connection.alias)
    items.exclude(dealt_for="").update(kind="hand")


class Migration(migrations.Migration):
    dependencies = [("gameplay", "0008_kinds_of_item")]

    operations = [migrations.RunPython(mark_hands, migrations.RunPython.noop)]
