"""What an attentive player can be sure of while a hand is played."""

from games.engine.allfours.counting import CARD_POINTS
from games.engine.allfours.seats import right_of, team_of
from games.engine.allfours.sight import Sight
from games.engine.allfours.trick import Trick, strength
from games.engine.cards import PACK, Card, Rank, Suit


def points(card: Card) -> int:
    """What a card is worth towards Game."""
    return CARD_POINTS.get(card.rank, 0)


class Reading:
    """The table as read by the seat that is to play a card."""

    def __init__(self, sight: Sight) -> None:
        if sight.trick is None or sight.trumps is None:
            raise ValueError("no trick is being played")
        self.sight, self.trick, self.trumps = sight, sight.trick, sight.trumps
        self.seat = self.trick.next_seat
        seats = sight.rules.seats
        self.opponents = [seat for seat in seats if team_of(seat) != team_of(self.seat)]
        self.partner = next((s for s in seats if s not in (self.seat, *self.opponents)), None)
        self.legal = [move for move in sight.legal if isinstance(move, Card)]
        self.jack = Card(Rank.JACK, self.trumps)
        self.unseen, self.voids = unseen_cards(sight), voids_shown(sight)

    @property
    def opponents_to_come(self) -> list[int]:
        players, played = self.trick.players, len(self.trick.cards)
        later = (right_of(self.seat, n, players) for n in range(1, players - played))
        return [seat for seat in later if seat in self.opponents]

    @property
    def partner_is_winning(self) -> bool:
        return bool(self.trick.cards) and self.trick.winner(self.trumps) == self.partner

    @property
    def partner_is_sure(self) -> bool:
        return self.partner_is_winning and self.is_unbeatable(self.trick.best(self.trumps))

    @property
    def jack_is_partners(self) -> bool:
        """Partner has played the jack of trumps to this trick."""
        return (self.partner, self.jack) in self.trick.plays()

    @property
    def jack_may_be_theirs(self) -> bool:
        may_have_trumps = any(self.may_hold(seat, self.trumps) for seat in self.opponents)
        return self.jack in self.unseen and may_have_trumps

    @property
    def stake(self) -> int:
        """The card points lying in this trick."""
        return sum(map(points, self.trick.cards))

    def is_trump(self, card: Card) -> bool:
        return card.suit is self.trumps

    def may_hold(self, seat: int, suit: Suit) -> bool:
        return suit not in self.voids[seat] and any(card.suit is suit for card in self.unseen)

    def held(self, suit: Suit) -> list[Card]:
        return [card for card in self.sight.hand if card.suit is suit]

    def higher_unseen(self, card: Card) -> int:
        return sum(c.suit is card.suit and strength(c) > strength(card) for c in self.unseen)

    def is_master(self, card: Card) -> bool:
        """No other hand can hold a higher card of its suit."""
        return not self.higher_unseen(card)

    def takes_the_lead(self, card: Card) -> bool:
        """It beats every card in the trick so far."""
        return self.trick.with_card(card).best(self.trumps) == card

    def is_unbeatable(self, card: Card) -> bool:
        """No opponent still to play can beat it. Holding the suit led stops nobody trumping."""
        return not any(
            (self.may_hold(seat, card.suit) and not self.is_master(card))
            or (self.may_hold(seat, self.trumps) and not self.is_trump(card))
            for seat in self.opponents_to_come
        )

    def is_sure_winner(self, card: Card) -> bool:
        return self.takes_the_lead(card) and self.is_unbeatable(card)


def tricks_so_far(sight: Sight) -> tuple[Trick, ...]:
    return (*sight.tricks, sight.trick) if sight.trick else sight.tricks


def unseen_cards(sight: Sight) -> list[Card]:
    """Those in another hand, or never dealt."""
    played = (card for trick in tricks_so_far(sight) for card in trick.cards)
    seen = {*sight.hand, *sight.kicks, *played}
    return [card for card in PACK if card not in seen]


def voids_shown(sight: Sight) -> list[set[Suit]]:
    """The suits that each seat must lack. Trumping shows nothing: it is always allowed."""
    voids: list[set[Suit]] = [set() for _ in sight.rules.seats]
    for trick in tricks_so_far(sight):
        best_trump = 0
        for seat, card in trick.plays():
            led = trick.cards[0].suit
            if card.suit is led:
                continue
            if card.suit is not sight.trumps:
                voids[seat].add(led)
            elif strength(card) > best_trump:
                best_trump = strength(card)
            elif not sight.rules.undertrump:
                voids[seat].update(suit for suit in Suit if suit is not sight.trumps)
    return voids
