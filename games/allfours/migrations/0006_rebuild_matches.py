"""Makes a match of each table's current game and its scoresheet.

A table kept nothing of the matches before its latest, so those stay single games.
"""

from typing import Any

from django.db import migrations


def rebuild(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("allfours", "Table").objects.using(schema_editor.connection.alias)
    for pk in list(tables.exclude(game=None).values_list("pk", flat=True)):
        _rebuild_at(tables.select_related("game").get(pk=pk), apps)


def _rebuild_at(table: Any, apps: Any) -> None:
    alias, game = table._state.db, table.game
    games = apps.get_model("games", "Game").objects.using(alias)
    score, target = game.snapshot["score"], game.rules["target"]
    winner = next((side for side in (0, 1) if score[side] >= target), None)
    figures = ([], []) if winner is None else (score, game.snapshot["hang_jacks"])
    lines = [
        (stored, *line)
        for public_id, *line in (*table.scoresheet, (game.public_id, winner, *figures))
        if (stored := games.filter(public_id=public_id).first())
    ]
    bullseyes = sum(line[1] == winner for line in lines)
    is_won = winner is not None and 2 * bullseyes > table.best_of
    table.match = table.matches.create(
        best_of=table.best_of,
        started_at=lines[0][0].started_at,
        ended_at=game.ended_at if is_won else table.closed_at,
        winner=winner if is_won else None,
    )
    table.save(update_fields=["match"])
    for seat in game.seats.all():
        table.match.seats.create(number=seat.number, user_id=seat.user_id, bot=seat.bot)
    for stored, won, points, hang_jacks in lines:
        table.match.games.create(game=stored, winner=won, score=points, hang_jacks=hang_jacks)


class Migration(migrations.Migration):
    dependencies = [("allfours", "0005_matches")]

    operations = [migrations.RunPython(rebuild)]
