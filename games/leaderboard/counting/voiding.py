"""Striking a game from the record, and putting it back."""

from games import store
from games.leaderboard.counting import standings
from games.leaderboard.rating import ratings
from games.models import Result


def set_void(game_id: int, voided: bool) -> list[Result]:
    """Make the standings as if the game had never been played, or as if never voided.

    All of a game's results go together, since nobody can lose a game that nobody won. Gives
    those that were changed.
    """
    with store.one_at_a_time(store.RESULTS):
        changing = Result.objects.filter(game=game_id).exclude(voided=voided)
        results = list(changing)
        if not results:
            return []
        changing.update(voided=voided)
        players = {result.user_id for result in results if result.user_id}
        if ratings.is_rated(results[0]):
            players |= ratings.rate_again(results)
        standings.recount(players)
    return results
