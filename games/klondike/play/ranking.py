"""Which games count in the standings, and what stops a win from counting."""

from collections.abc import Iterable
from datetime import timedelta

from accounts.models import User
from games.engine.cards import Cards, write_cards
from games.engine.klondike.moves import Action
from games.engine.klondike.play import Step
from games.engine.klondike.rules import Rules
from games.models import Category, Game, Kind, Result, Unranked

IDLE_LIMIT = timedelta(days=3)
"""A ranked game left this long is a loss, or a bad deal could stay open for ever."""


def why_unranked(player: User, rules: Rules, category: str, casual: bool = False) -> str:
    if player.is_guest:
        return Unranked.GUEST
    if category == Category.KNOWN:
        return Unranked.SEEN_DEAL
    if not rules.preset:
        return Unranked.OWN_RULES
    return Unranked.CASUAL if casual else ""


def has_won(user_id: int | None, pack: Cards) -> bool:
    if user_id is None:
        return False
    wins = Result.objects.filter(user=user_id, kind=Kind.KLONDIKE, won=True)
    return wins.filter(game__opening__pack=write_cards(pack)).exists()


def is_peeking(rules: Rules, undone: Iterable[Step]) -> bool:
    """Whether undoing these steps hides a card again that the player has learnt by them.

    With no limit on passes a draw teaches nothing that going round the stock would not.
    """
    draws_tell = rules.passes is not None
    return any(step.turned_up or (draws_tell and step.move is Action.DRAW) for step in undone)


def answers_a_challenge(game: Game) -> bool:
    return game.category == Category.KNOWN and game.answered_challenges.exists()


def has_a_clean_win_at_stake(game: Game) -> bool:
    """If so, the player is asked before anything makes the game assisted."""
    if game.assisted:
        return False
    return not game.unranked or answers_a_challenge(game)
