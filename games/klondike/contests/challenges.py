"""Challenging a friend to the same deal. However it is passed on, it stays one challenge."""

from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import NotAllowed
from games import seals, store
from games.klondike.models import Challenge
from games.klondike.play import dealing
from games.klondike.play.referee import pack_of, rules_of
from games.models import Category, Game, Seat

MOST_SHOWN = 50


def issue(player: User | None, game: Game) -> Challenge:
    """A new challenge, unless the player is already in one on this deal."""
    seat = store.require_seat(game, player)
    if not game.is_over:
        # Or a player could look at the hidden cards of their own game from another browser.
        raise NotAllowed(_("Finish this game first, and then challenge a friend to it."))
    seals.require_open(game, seals.Use.CHALLENGE)
    if game.counts_for_nothing or game.is_voided:
        raise NotAllowed(_("This game does not count, so it cannot be a challenge."))
    same_deal = joined_by(seat.player).filter(
        game__opening__pack=game.opening["pack"], game__rules=game.rules
    )
    with dealing.dealing_to(seat.player):
        return answered_by(game) or same_deal.last() or Challenge.objects.create(game=game)


def answered_by(game: Game) -> Challenge | None:
    """A game that was stored in a chain of challenges answers them all. This is the first."""
    return game.answered_challenges.order_by("pk").first()


def original(challenge: Challenge) -> Challenge:
    """Passing a challenge on once made a new one, whose address now leads to the first."""
    return answered_by(challenge.game) or challenge


def joined_by(player: User) -> QuerySet[Challenge]:
    """Those that the player has set or answered, newest first."""
    answers = Challenge.answers.through.objects.filter(game__seats__user=player)
    own = Challenge.objects.filter(game__seats__user=player)
    theirs = Q(pk__in=answers.values("challenge")) | Q(pk__in=own.values("pk"))
    found = Challenge.objects.filter(theirs, game__answered_challenges=None)
    return found.select_related("game").order_by("-pk")


def game_of(player: User | None, challenge: Challenge) -> Game | None:
    """This player's own game in a challenge, whether they set it or answered it."""
    if store.seat_of(challenge.game, player) is not None:
        return challenge.game
    return challenge.answers.filter(seats__user=player).first() if player else None


def accept(player: User, challenge: Challenge) -> Game:
    challenge = original(challenge)
    with dealing.dealing_to(player):
        game = game_of(player, challenge)
        if game is None:
            game = dealing.deal(player, rules_of(challenge.game), pack_of(challenge.game))
            challenge.answers.add(game)
    return game


def first_tries(challenge: Challenge) -> QuerySet[Game]:
    """One answer for each player but the challenger. A guest who logs in may bring a second."""
    in_it = Q(game__answered_challenges=challenge) | Q(game=challenge.game_id)
    earlier = Seat.objects.filter(in_it, user=OuterRef("player"), game__lt=OuterRef("pk"))
    return challenge.answers.annotate(player=F("seats__user")).exclude(Exists(earlier))


def was_practised(challenge: Challenge) -> bool:
    """Whether the challenger had played these cards before the game that is shown."""
    game = challenge.game
    if game.category != Category.KNOWN:
        return False
    if game.day is None:
        return True
    # An earlier day's deal is known to the site, but may be new to this player.
    same_deal = Seat.objects.filter(game__day=game.day, game__preset=game.preset, game__lt=game.pk)
    return same_deal.filter(user__in=game.seats.values("user")).exists()


def side_by_side(challenge: Challenge, mine: Game | None) -> list[dict[str, Any]]:
    """The challenger, the reader, and then the best of the others who have answered."""
    best_first = F("results__won").desc(nulls_last=True), "assisted", "results__duration", "pk"
    others = first_tries(challenge).order_by(*best_first).prefetch_related("seats__user", "results")
    best = list(others[:MOST_SHOWN])
    games = dict.fromkeys([challenge.game, *([mine] if mine else []), *best])
    return [
        {
            "player": game.seats.all()[0].user,
            "is_mine": game == mine,
            "is_among_the_best": game in best or len(best) < MOST_SHOWN,
            "result": next(iter(game.results.all()), None),
        }
        for game in games
    ]
