"""Challenging a friend to the same deal."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import NotAllowed
from games import seals, store
from games.klondike.models import Challenge
from games.klondike.play import dealing
from games.klondike.play.referee import pack_of, rules_of
from games.models import Game

MOST_SHOWN = 50


def issue(player: User | None, game: Game) -> Challenge:
    store.require_seat(game, player)
    if not game.is_over:
        # Or a player could look at the hidden cards of their own game from another browser.
        raise NotAllowed(_("Finish this game first, and then challenge a friend to it."))
    seals.require_open(game, seals.Use.CHALLENGE)
    if game.counts_for_nothing or game.is_voided:
        raise NotAllowed(_("This game does not count, so it cannot be a challenge."))
    return Challenge.objects.get_or_create(game=game)[0]


def game_of(player: User | None, challenge: Challenge) -> Game | None:
    """This player's own game in a challenge, whether they set it or answered it."""
    if store.seat_of(challenge.game, player) is not None:
        return challenge.game
    return challenge.answers.filter(seats__user=player).first() if player else None


def accept(player: User, challenge: Challenge) -> Game:
    with dealing.dealing_to(player):
        game = game_of(player, challenge)
        if game is None:
            game = dealing.deal(player, rules_of(challenge.game), pack_of(challenge.game))
            challenge.answers.add(game)
    return game


def side_by_side(challenge: Challenge, mine: Game | None) -> list[dict[str, Any]]:
    """The challenger, the reader, and then the others who have answered."""
    others = challenge.answers.prefetch_related("seats__user", "results").order_by("pk")
    games = dict.fromkeys([challenge.game, *([mine] if mine else []), *others[:MOST_SHOWN]])
    return [
        {
            "player": game.seats.all()[0].user,
            "is_mine": game == mine,
            "result": next(iter(game.results.all()), None),
        }
        for game in games
    ]
