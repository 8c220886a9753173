"""The score of each game that is being played. It moves too often to be part of a revision."""

from django.core.cache import cache

from games.allfours.play.referee import REFEREE
from games.events.models import TieTable
from games.models import Game

FRESH_SECONDS = 5


def in_play(event_id: int) -> dict[str, list[int]]:
    """Each side's chalks, by the address of its table."""
    key = f"event:{event_id}:chalks"
    found: dict[str, list[int]] | None = cache.get(key)
    if found is None:
        open_tables = TieTable.objects.filter(tie__event=event_id, is_done=False)
        games = Game.objects.filter(table__in=open_tables.values("match__table"))
        found = {
            game.table.get_absolute_url(): list(REFEREE.load(game).play.score)
            for game in games.select_related("table")
            if not game.is_over
        }
        cache.set(key, found, FRESH_SECONDS)
    return found
