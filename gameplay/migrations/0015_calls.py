from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("gameplay", "0014_hardness_of_puzzles"),
    ]

    operations = [
        migrations.AddField(
            model_name="turn",
            name="called",
            field=models.CharField(blank=True, db_default="", default="", max_length=16),
        ),
        migrations.AddField(
            model_name="turn",
            name="calling",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="firstanswer",
            name="asked",
            field=models.CharField(
                choices=[
                    ("quick_fact", "Quick Fact"),
                    ("hand", "Hand"),
                    ("call", "Call"),
                    ("score_check", "Score Check"),
                    ("class_game", "Class Game"),
                    ("puzzle", "Puzzle"),
                    ("led_step", "Led Step"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="firstanswer",
            name="help",
            field=models.CharField(
                blank=True,
                choices=[
                    ("", "None"),
                    ("support", "Support"),
                    ("hint", "Hint"),
                    ("second_try", "Second Try"),
                    ("on_a_die", "On A Die"),
                ],
                max_length=12,
            ),
        ),
    ]
