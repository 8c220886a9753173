"""Counts everything again after an upgrade that changes what is counted."""

from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.migrations.executor import MigrationExecutor

from games.leaderboard.counting import standings
from games.leaderboard.models import RecountDue


def recount_if_due(using: str, **signal: Any) -> None:
    """After `migrate`. If it is cut short the request stays, and the next one starts again."""
    if using != DEFAULT_DB_ALIAS or not _is_fully_migrated() or not RecountDue.objects.exists():
        return
    standings.recount_everyone()
    RecountDue.objects.all().delete()


def _is_fully_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())
