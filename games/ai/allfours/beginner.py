"""An All Fours player who knows the rules and the first few habits."""

from games.engine.allfours.counting import CARD_POINTS
from games.engine.allfours.moves import Call, Move
from games.engine.allfours.seats import team_of
from games.engine.allfours.sight import Sight
from games.engine.allfours.trick import Trick, strength
from games.engine.cards import Card, Rank, Suit


def choose(sight: Sight) -> Move:
    """One of `sight.legal`."""
    cards = [move for move in sight.legal if isinstance(move, Card)]
    if sight.trick is None or sight.trumps is None:
        return _call(sight)
    return _card(cards, sight.trick, sight.trumps)


def _call(sight: Sight) -> Call:
    trumps = sum(card.suit is sight.kicks[0].suit for card in sight.hand)
    if Call.STAND in sight.legal:
        return Call.STAND if trumps >= 2 else Call.BEG
    can_give = Call.GIVE in sight.legal and not sight.gift_is_fatal
    return Call.GIVE if can_give and trumps >= 3 else Call.RUN


def _card(cards: list[Card], trick: Trick, trumps: Suit) -> Card:
    def worth(card: Card) -> tuple[bool, bool, int, int]:
        is_trump = card.suit is trumps
        is_jack = is_trump and card.rank is Rank.JACK
        return is_jack, is_trump, CARD_POINTS.get(card.rank, 0), strength(card)

    cheapest = min(cards, key=worth)
    if not trick.cards or team_of(trick.winner(trumps)) == team_of(trick.next_seat):
        return cheapest
    winners = [c for c in cards if trick.with_card(c).best(trumps) == c]
    return min(winners, key=worth, default=cheapest)
