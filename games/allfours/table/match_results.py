"""Writes each game's result into its match, and ends the match."""

from django.utils import timezone

from games import store
from games.allfours.models import Match, MatchGame
from games.allfours.play.match_length import MatchLength
from games.allfours.play.referee import REFEREE
from games.allfours.table import summons
from games.endings import Ending, Endings, How

ENDINGS = Endings("match")
"""Told when a match is won or abandoned, and when one of its games is voided or restored."""


def hear_of(ending: Ending) -> None:
    """Listens for the endings of games. A void game stays on its match's scoresheet."""
    if ending.how in (How.PLAYED, How.ABANDONED):
        score_game(ending.pk)
    elif played := MatchGame.objects.filter(game=ending.pk).first():
        ENDINGS.tell(played.match_id, ending.how, ending.is_late)


def score_game(game_id: int) -> None:
    """Doing this twice changes nothing."""
    played = MatchGame.objects.filter(game=game_id).select_related("game", "match__table").first()
    if played is None or played.winner is not None or not played.game.is_over:
        return
    match, sitting = played.match, REFEREE.load(played.game)
    if sitting.winner is None:
        end(match)
        return
    played.winner = sitting.winner
    played.score, played.hang_jacks = list(sitting.play.score), list(sitting.play.hang_jacks)
    played.save()
    length = MatchLength(match.best_of, match.plays_all)
    winners = [w for w in match.games.values_list("winner", flat=True) if w is not None]
    if sitting.conceded_by is not None:
        end(match, sitting.winner)
    elif length.is_over(winners):
        _end(match, How.PLAYED, length.winner(winners))


def end(match: Match, winner: int | None = None, ruling: str = "") -> None:
    _end(match, How.ABANDONED if winner is None else How.PLAYED, winner, ruling)


def _end(match: Match, how: How, winner: int | None, ruling: str = "") -> None:
    """Only a match's first ending counts."""
    with store.writing():
        under_way = Match.objects.filter(pk=match.pk, ended_at=None)
        if under_way.update(ended_at=timezone.now(), winner=winner, ruling=ruling):
            ENDINGS.tell(match.pk, how)
            if match.table.reserved:
                summons.tell_all(match.table)
