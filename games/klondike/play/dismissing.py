"""Clearing a game off the list of unfinished ones. It is given up, so its loss is kept."""

from django.utils.translation import gettext as _

from accounts.models import User
from games import store
from games.klondike.play import moving, ranking
from games.models import Category, Game
from games.unfinished import MustAsk


def dismiss(player: User | None, game: Game, agreed: str = "") -> str:
    """Gives what to tell the player."""
    store.require_seat(game, player)
    if game.is_over:
        return _("That game is already over.")
    if (cost := _cost(game)) and agreed != game.public_id:
        raise MustAsk(cost, game.public_id)
    moving.give_up(player, game)
    if game.counts_for_nothing:
        return _("Game dismissed.")
    if game.unranked:
        return _("Game dismissed. It is kept in “Your games”, as a loss.")
    return _("Game dismissed. It counts as a ranked loss.")


def _cost(game: Game) -> str:
    if game.category == Category.DAILY and game.unranked:
        return _("This is your one try at today’s deal. It will count as lost.")
    if game.category == Category.DAILY:
        return _("This is your one try at today’s deal. It will count as a ranked loss.")
    if not game.unranked:
        return _("This game is ranked. It will count as a loss on the leaderboard.")
    if ranking.answers_a_challenge(game):
        return _("This is your one try at a challenge. The other players will see it as lost.")
    return ""
