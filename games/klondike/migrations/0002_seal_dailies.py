from datetime import UTC, datetime, time, timedelta
from typing import Any

from django.db import migrations
from django.db.models import Max


def seal_the_latest(apps: Any, schema_editor: Any) -> None:
    """A daily is drawn on its own day, so only the latest day's can still be open."""
    dailies = apps.get_model("klondike", "Daily").objects
    for daily in dailies.filter(day=dailies.aggregate(day=Max("day"))["day"]):
        until = datetime.combine(daily.day + timedelta(days=1), time(), UTC)
        seal = apps.get_model("games", "Seal").objects.create(
            cards=daily.pack, reason="daily", until=until
        )
        games = apps.get_model("games", "Game").objects
        games.filter(day=daily.day, opening__pack=daily.pack).update(seal=seal)


class Migration(migrations.Migration):
    dependencies = [("games", "0008_seals"), ("klondike", "0001_initial")]

    operations = [migrations.RunPython(seal_the_latest, migrations.RunPython.noop)]
