"""Passing a challenge on used to make a new one. Its answers now count in the first too."""

from typing import Any

from django.db import migrations


def gather(apps: Any, schema_editor: Any) -> None:
    challenges = apps.get_model("klondike", "Challenge").objects.using(
        schema_editor.connection.alias
    )
    # Newest first, so that answers are handed up a chain of any length.
    for passed_on in challenges.exclude(game__answered_challenges=None).order_by("-pk"):
        for earlier in challenges.filter(answers=passed_on.game_id):
            earlier.answers.add(*passed_on.answers.all())


class Migration(migrations.Migration):
    dependencies = [("klondike", "0003_unseen_answer")]
    operations = [migrations.RunPython(gather, migrations.RunPython.noop)]
