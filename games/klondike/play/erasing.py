"""What becomes of a deleted player's games of Klondike."""

from games import player_data
from games.klondike.models import DailyAttempt, UnseenAnswer
from games.models import Category, Kind


def erase_games(user_id: int) -> None:
    """A challenge that someone has answered stays, since their own page compares with it.

    So does a game in a race with other people.
    """
    games = player_data.solo_games(user_id).filter(kind=Kind.KLONDIKE)
    player_data.erase(games.filter(challenge__answers=None).exclude(category=Category.RACE))
    for model in (DailyAttempt, UnseenAnswer):
        player_data.erase_rows(model.objects.filter(user=user_id))
