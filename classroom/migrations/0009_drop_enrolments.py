"""Apart from the copying, as PostgreSQL won't alter a table whose new rows are unchecked."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("classroom", "0008_record_places")]

    operations = [
        migrations.DeleteModel(name="Departure"),
        migrations.DeleteModel(name="Enrolment"),
        migrations.DeleteModel(name="Leaver"),
    ]
