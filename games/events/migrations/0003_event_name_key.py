from typing import Any

from django.db import migrations, models

from accounts.models.user import search_key


def fold_names(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("events", "Event").objects.using(schema_editor.connection.alias)
    for pk, name in list(events.values_list("pk", "name")):
        events.filter(pk=pk).update(name_key=search_key(name))


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0002_put_off_until"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="name_key",
            field=models.TextField(
                default="", editable=False, help_text="The name, folded for searching."
            ),
            preserve_default=False,
        ),
        migrations.RunPython(fold_names, migrations.RunPython.noop),
    ]
