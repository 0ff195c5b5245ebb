from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('classroom', '0004_record_past_departures'),
    ]

    operations = [
        migrations.AddField(
            model_name='invitation',
            name='makes_administrator',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name='school',
            name='sign_up',
            field=models.CharField(choices=[('open', 'Anyone who can reach this site'), ('domains', 'People with a school email address, or an invitation'), ('invitation', 'Only people with an invitation')], default='', max_length=10, verbose_name='who may sign up as a teacher'),
        ),
    ]
