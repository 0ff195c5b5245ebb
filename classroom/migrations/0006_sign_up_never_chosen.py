"""Open sign-up used to be the default. It stays only where an administrator chose it."""

from typing import Any

from django.db import migrations


def forget_the_old_default(apps: Any, schema_editor: Any) -> None:
    # Every change is logged. To choose "open", one had to change it twice: away, and back.
    database = schema_editor.connection.alias
    log = apps.get_model("classroom", "LogEntry").objects.using(database)
    school = apps.get_model("classroom", "School").objects.using(database)
    if log.filter(sentence="Changed who may sign up.").count() < 2:
        school.filter(sign_up="open").update(sign_up="")


class Migration(migrations.Migration):
    dependencies = [("classroom", "0005_set_up_link")]

    operations = [migrations.RunPython(forget_the_old_default, migrations.RunPython.noop)]
