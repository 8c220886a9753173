from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_deletion"),
    ]

    operations = [
        migrations.AddField(
            model_name="sanction",
            name="is_leaving",
            field=models.BooleanField(
                default=False,
                help_text="Its player has yet to be taken from tables, clubs and events.",
            ),
        ),
    ]
