"""Playing a hand: which cards may be played, and who lifts them."""

from dataclasses import replace

from games.engine.allfours.moves import Refusal
from games.engine.allfours.state import AllFours, Phase
from games.engine.allfours.story import Event, Happening
from games.engine.allfours.trick import Trick, strength
from games.engine.cards import Card, Cards, Suit
from games.engine.illegal import IllegalMove

_FOLLOW = {
    Suit.SPADES: Refusal.FOLLOW_SPADES,
    Suit.HEARTS: Refusal.FOLLOW_HEARTS,
    Suit.CLUBS: Refusal.FOLLOW_CLUBS,
    Suit.DIAMONDS: Refusal.FOLLOW_DIAMONDS,
}


def why_not_play(game: AllFours, card: Card) -> IllegalMove | None:
    """The objection, if any, to this card from the player whose turn it is."""
    trick, trumps = _in_play(game)
    hand = game.hands[trick.next_seat]
    if card not in hand:
        return IllegalMove(Refusal.NOT_HELD, card=card)
    if not trick.cards:
        return _why_not_lead(game, hand, card)
    led = trick.cards[0].suit
    if card.suit not in (led, trumps) and _holds(hand, led):
        return IllegalMove(Refusal.FOLLOW_TRUMPS if led is trumps else _FOLLOW[led])
    if not game.rules.undertrump and led is not trumps:
        best = trick.best(trumps)
        is_under = card.suit is best.suit is trumps and strength(card) < strength(best)
        if is_under and any(held.suit is not trumps for held in hand):
            return IllegalMove(Refusal.UNDERTRUMP, best=best)
    return None


def play_card(game: AllFours, card: Card) -> AllFours:
    if objection := why_not_play(game, card):
        raise objection
    trick, trumps = _in_play(game)
    seat = trick.next_seat
    hands = list(game.hands)
    hands[seat] = tuple(held for held in hands[seat] if held != card)
    trick = trick.with_card(card)
    game = replace(game, hands=tuple(hands), trick=trick).after(Event(Happening.PLAY, seat, card))
    if not trick.is_complete:
        return game
    lift = Event(Happening.LIFT, trick.winner(trumps), trick.best(trumps))
    return replace(game.after(lift), phase=Phase.GATHER)


def gather(game: AllFours) -> AllFours:
    """The winner picks up the trick and leads to the next, or the count begins."""
    trick, trumps = _in_play(game)
    game = replace(game, tricks=(*game.tricks, trick))
    if any(game.hands):
        return replace(game, phase=Phase.PLAY, trick=type(trick)(trick.winner(trumps)))
    return replace(game, phase=Phase.COUNT, trick=None)


def _why_not_lead(game: AllFours, hand: Cards, card: Card) -> IllegalMove | None:
    if not (game.rules.trump_and_follow and game.tricks):
        return None
    _, trumps = _in_play(game)
    last = game.tricks[-1]
    led = last.cards[0].suit
    trumped = led is not trumps and last.best(trumps).suit is trumps
    if trumped and _holds(hand, led) and card.suit not in (led, trumps):
        return IllegalMove(Refusal.TRUMP_AND_FOLLOW, suit=led)
    return None


def _holds(hand: Cards, suit: Suit) -> bool:
    return any(card.suit is suit for card in hand)


def _in_play(game: AllFours) -> tuple[Trick, Suit]:
    if game.trick is None or game.trumps is None:
        raise ValueError("no trick is being played")
    return game.trick, game.trumps
