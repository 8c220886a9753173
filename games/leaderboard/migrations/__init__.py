from typing import Any


def ask_for_a_recount(apps: Any, schema_editor: Any) -> None:
    """For `RunPython`, whenever what is counted from results changes.

    Counting needs today's models, so `counting.upgrades` does it once every migration has run.
    """
    alias = schema_editor.connection.alias
    if apps.get_model("games", "Result").objects.using(alias).exists():
        apps.get_model("leaderboard", "RecountDue").objects.using(alias).create()
