from typing import Any

from django.db import migrations, models


def take_id_from_key(apps: Any, schema_editor: Any) -> None:
    """Earlier backups hold the key and no ID, so an ID made from the key keeps them ours."""
    alias = schema_editor.connection.alias
    fingerprint = apps.get_model("nodice_site", "KeyFingerprint").objects.using(alias).first()
    if fingerprint:
        ids = apps.get_model("nodice_site", "DatabaseId").objects.using(alias)
        ids.create(pk=1, code=fingerprint.digest[:8])


class Migration(migrations.Migration):
    dependencies = [("nodice_site", "0002_daily_backups")]

    operations = [
        migrations.CreateModel(
            name="DatabaseId",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=8)),
            ],
        ),
        migrations.AddField(
            model_name="dailybackup",
            name="number",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.RunPython(take_id_from_key, migrations.RunPython.noop),
    ]
