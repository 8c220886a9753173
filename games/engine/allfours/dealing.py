"""Making trumps: the deal, the kick, and what follows a beg."""

from dataclasses import replace

from games.engine.allfours.moves import Refusal
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import opponents_of, right_of, team_of
from games.engine.allfours.state import AllFours, Phase
from games.engine.allfours.story import COUNT, Event, Happening
from games.engine.allfours.trick import TRICK_FOR
from games.engine.cards import Card, Cards, Rank, check_pack


def cards_in_a_run(rules: Rules) -> int:
    """Three each, and the kick."""
    return 3 * rules.players + 1


CARDS_IN_A_RUN = cards_in_a_run(Rules())
"""At a table for four."""


def kick_points(rules: Rules, card: Card) -> int:
    worth_two = Rank.TWO if rules.kick == "tobago" else Rank.SIX
    return {Rank.ACE: 1, worth_two: 2, Rank.JACK: 3}.get(card.rank, 0)


def deal(game: AllFours, pack: Cards) -> AllFours:
    """Give six cards each, in two rounds of three, and kick the next."""
    if game.phase is not Phase.DEAL:
        raise ValueError("no deal is due")
    check_pack(pack)
    count = tuple(event for event in game.story if event.what in COUNT)
    dealer = game.eldest if game.tricks else game.dealer
    fresh = AllFours(
        rules=game.rules,
        dealer=dealer,
        score=game.score,
        phase=Phase.BEG,
        stock=pack,
        deals=game.deals + 1,
        story=(Event(Happening.DEAL, dealer),),
        last_count=count or game.last_count,
        hang_jacks=game.hang_jacks,
    )
    return kick(_three_each(_three_each(fresh)))


def kick(game: AllFours) -> AllFours:
    """Turn up the next card. It scores for the dealer's team at once."""
    card = game.stock[0]
    game = replace(game, stock=game.stock[1:], kicks=(*game.kicks, card))
    points = kick_points(game.rules, card)
    return game.after(Event(Happening.KICK, game.dealer, card, team_of(game.dealer), points))


def stand(game: AllFours) -> AllFours:
    return _settle_trumps(game.after(Event(Happening.STAND, game.eldest)))


def beg(game: AllFours) -> AllFours:
    return replace(game.after(Event(Happening.BEG, game.eldest)), phase=Phase.ANSWER)


def give_one(game: AllFours) -> AllFours:
    """The suit stays, and the beggar's team scores 1."""
    gift = Event(Happening.GIVE, game.dealer, team=opponents_of(game.dealer), points=1)
    game = game.after(gift)
    return game if game.is_over else _settle_trumps(game)


def gift_is_fatal(game: AllFours) -> bool:
    return game.score[opponents_of(game.dealer)] + 1 >= game.rules.target


def why_not_give(game: AllFours) -> Refusal | None:
    if game.rules.gift == "always":
        return None
    if gift_is_fatal(game):
        return Refusal.FATAL_GIFT
    if all(card.suit is not game.kicks[0].suit for card in game.hands[game.dealer]):
        return Refusal.GIFT_WITHOUT_TRUMP
    return None


def run_the_pack(game: AllFours) -> AllFours:
    """Three more cards each and a new kick. The first kick of another suit is trumps.

    Under `last_card: kick`, the cards that are too few for a run are kicked one at a time.
    """
    if _can_run(game):
        game = _three_each(game.after(Event(Happening.RUN, game.dealer)))
    game = kick(game)
    if game.is_over:
        return game
    if game.kicks[-1].suit is not game.kicks[0].suit:
        return _settle_trumps(game)
    if _can_run(game) or (game.stock and game.rules.last_card == "kick"):
        return replace(game, phase=Phase.RUN)
    return replace(game.after(Event(Happening.REDEAL, game.dealer)), phase=Phase.DEAL)


def _can_run(game: AllFours) -> bool:
    return len(game.stock) >= cards_in_a_run(game.rules)


def _three_each(game: AllFours) -> AllFours:
    hands, players = list(game.hands), game.rules.players
    for place in range(players):
        hands[right_of(game.eldest, place, players)] += game.stock[3 * place : 3 * place + 3]
    return replace(game, hands=tuple(hands), stock=game.stock[3 * players :])


def _settle_trumps(game: AllFours) -> AllFours:
    trick = TRICK_FOR[game.rules.players](game.eldest)
    return replace(game, trumps=game.kicks[-1].suit, phase=Phase.PLAY, trick=trick)
