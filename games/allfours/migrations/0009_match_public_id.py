"""Gives each match an address of its own."""

from typing import Any

from django.db import migrations, models

import games.ids


def give_ids(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("allfours", "Match").objects.using(schema_editor.connection.alias)
    for pk in list(matches.values_list("pk", flat=True)):
        matches.filter(pk=pk).update(public_id=games.ids.new_id())


class Migration(migrations.Migration):
    dependencies = [("allfours", "0008_say_ranked")]

    operations = [
        migrations.AddField("match", "public_id", models.CharField(max_length=12, null=True)),
        migrations.RunPython(give_ids, migrations.RunPython.noop),
        migrations.AlterField(
            "match",
            "public_id",
            models.CharField(default=games.ids.new_id, max_length=12, unique=True),
        ),
    ]
