import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from games.leaderboard.migrations import ask_for_a_recount


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_user_language"),
        ("games", "0008_seals"),
        ("leaderboard", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Progress",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "earned",
                    models.JSONField(
                        default=dict, help_text="The result's id and the day, for each."
                    ),
                ),
                (
                    "counts",
                    models.JSONField(
                        default=dict, help_text="How far each of the others has come."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RecountDue",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.RunPython(ask_for_a_recount, migrations.RunPython.noop),
    ]
