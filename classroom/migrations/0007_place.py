import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('classroom', '0006_sign_up_never_chosen'),
    ]

    operations = [
        migrations.CreateModel(
            name='Place',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('started_at', models.DateTimeField(blank=True, null=True)),
                ('ended_at', models.DateTimeField(blank=True, null=True)),
                ('ending', models.CharField(blank=True, choices=[('removed', 'Removed'), ('moved', 'Moved'), ('moved up', 'Moved Up'), ('left school', 'Left School'), ('class ended', 'Class Ended'), ('declined', 'Declined'), ('not agreed', 'Not Agreed')], max_length=12)),
                ('waits_for_home', models.BooleanField(default=False)),
                ('roster_id', models.CharField(blank=True, max_length=100)),
                ('roster_name', models.CharField(blank=True, max_length=301)),
                ('is_kept', models.BooleanField(default=False)),
                ('erase_at', models.DateTimeField(blank=True, null=True)),
                ('claimed_at', models.DateTimeField(blank=True, null=True)),
                ('classroom', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='places', to='classroom.classroom')),
                ('moved_to', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='arrivals', to='classroom.classroom')),
                ('student', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='places', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.AddConstraint(
            model_name='place',
            constraint=models.UniqueConstraint(condition=models.Q(('ending__in', ['', 'left school', 'class ended'])), fields=('classroom', 'student'), name='one_place_at_a_time'),
        ),
        migrations.AddConstraint(
            model_name='place',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('ended_at', None), ('ending', '')), models.Q(('ended_at__isnull', False), models.Q(('ending', ''), _negated=True)), _connector='OR'), name='an_ended_place_says_why'),
        ),
    ]
