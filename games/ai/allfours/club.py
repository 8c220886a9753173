"""A club player: sound rules of thumb, tried in order of what is at stake."""

from collections.abc import Callable, Iterable

from games.ai.allfours.reading import Reading, points
from games.engine.allfours.moves import Call, Move
from games.engine.allfours.seats import opponents_of, team_of
from games.engine.allfours.sight import Sight
from games.engine.allfours.trick import strength
from games.engine.cards import Card, Rank

Habit = Callable[[Reading], Card | None]

# What a trump promises, in rough chalks: High, Low, the jack or its hanging, and tricks for Game.
TRUMP_WORTH = {
    Rank.ACE: 1.8,
    Rank.KING: 1.4,
    Rank.QUEEN: 1.2,
    Rank.JACK: 1.2,
    Rank.TEN: 0.7,
    Rank.TWO: 1.2,
    Rank.THREE: 0.9,
    Rank.FOUR: 0.7,
}
PLAIN_TRUMP_WORTH = 0.5
ENOUGH_TO_STAND = 1.7
ENOUGH_TO_GIVE = 2.4
WORTH_A_TRUMP = 4
"""The card points for which a small trump is spent."""


def choose(sight: Sight) -> Move:
    """One of `sight.legal`."""
    if sight.trumps is None:
        return _stand_or_beg(sight) if Call.BEG in sight.legal else _give_or_run(sight)
    table = Reading(sight)
    for habit in FOLLOWING if table.trick.cards else LEADING:
        if card := habit(table):
            return card
    return cheapest(table, table.legal)


def trump_worth(sight: Sight) -> float:
    """How good this hand is if the kicked suit stays trumps."""
    trumps = (card for card in sight.hand if card.suit is sight.kicks[0].suit)
    return sum(TRUMP_WORTH.get(card.rank, PLAIN_TRUMP_WORTH) for card in trumps)


def is_sure_to_go_out(sight: Sight, seat: int, gift: int = 0) -> bool:
    """High and Low, which no play can lose, win the game first if the kicked suit stays."""
    kick = sight.kicks[0]
    suit = sorted((Card(rank, kick.suit) for rank in Rank if rank != kick.rank), key=strength)
    has_high, has_low = suit[-1] in sight.hand, suit[0] in sight.hand
    we_need = sight.rules.target - sight.score[team_of(seat)]
    they_need = sight.rules.target - sight.score[opponents_of(seat)] - gift
    return has_high + has_low >= we_need and they_need > (0 if has_high else 1)


def cheapest(table: Reading, cards: Iterable[Card]) -> Card:
    """The card that will be missed least."""

    def worth(card: Card) -> tuple[int, int]:
        if card == table.jack:
            return 40, 0
        if card.rank is Rank.TEN:
            return 20, table.is_trump(card)
        if table.is_trump(card):
            hunts = table.jack in table.unseen and strength(card) > Rank.JACK
            return 5 + points(card) + 8 * hunts, strength(card)
        return points(card), strength(card)

    return min(cards, key=worth)


def _stand_or_beg(sight: Sight) -> Call:
    if is_sure_to_go_out(sight, sight.eldest):
        return Call.STAND
    return Call.STAND if trump_worth(sight) >= ENOUGH_TO_STAND else Call.BEG


def _give_or_run(sight: Sight) -> Call:
    if Call.GIVE not in sight.legal or sight.gift_is_fatal:
        return Call.RUN
    if is_sure_to_go_out(sight, sight.dealer, gift=1):
        return Call.GIVE
    # A gift that leaves them one short needs a hand that can expect both High and Low.
    is_risky = sight.score[opponents_of(sight.dealer)] + 2 >= sight.rules.target
    return Call.GIVE if trump_worth(sight) >= ENOUGH_TO_GIVE + is_risky else Call.RUN


def _lead_a_safe_jack(table: Reading) -> Card | None:
    is_safe = table.jack in table.legal and table.is_unbeatable(table.jack)
    return table.jack if is_safe else None


def _hunt_the_jack(table: Reading) -> Card | None:
    """A top trump hangs an unguarded jack, and lets partner's come home."""
    hunters = [card for card in table.held(table.trumps) if strength(card) > Rank.JACK]
    masters = [card for card in hunters if table.is_master(card)]
    return max(masters, key=strength) if masters and table.jack in table.unseen else None


def _cash_a_sure_ten(table: Reading) -> Card | None:
    tens = (card for card in table.legal if card.rank is Rank.TEN)
    return next((ten for ten in tens if table.is_sure_winner(ten)), None)


def _lead_from_a_short_suit(table: Reading) -> Card | None:
    """A low card that guards no ten."""
    tens = {card.suit for card in table.legal if card.rank is Rank.TEN}
    spare = [card for card in table.legal if not table.is_trump(card) and card.suit not in tens]
    return min(spare, key=lambda c: (points(c), len(table.held(c.suit)), strength(c)), default=None)


def _fight_for_the_jack(table: Reading) -> Card | None:
    """Hang theirs, or rescue partner's."""
    if table.jack not in table.trick.cards or table.partner_is_sure:
        return None
    return _secure(table)


def _save_the_jack(table: Reading) -> Card | None:
    if table.jack not in table.legal:
        return None
    if table.is_master(table.jack) and table.partner_is_winning:
        return None
    return table.jack if table.partner_is_sure or table.is_sure_winner(table.jack) else None


def _slip_a_bare_jack_through(table: Reading) -> Card | None:
    """Trump with it when one opponent is left to pass, before a trump lead can force it out."""
    is_bare = table.held(table.trumps) == [table.jack] and table.jack in table.legal
    is_third = len(table.trick.cards) == 2 and not table.is_trump(table.trick.cards[0])
    is_in_danger = is_bare and not table.is_master(table.jack)
    return table.jack if is_in_danger and is_third and table.takes_the_lead(table.jack) else None


def _give_partner_a_ten(table: Reading) -> Card | None:
    if not table.partner_is_sure:
        return None
    gifts = [card for card in table.legal if points(card) and not table.is_trump(card)]
    ten_of_trumps = Card(Rank.TEN, table.trumps)
    if ten_of_trumps in table.legal and all(map(table.is_trump, table.legal)):
        gifts.append(ten_of_trumps)
    return max(gifts, key=points, default=None)


def _fight_for_a_ten(table: Reading) -> Card | None:
    if table.stake < points(Card(Rank.TEN, table.trumps)) or table.partner_is_sure:
        return None
    if table.partner_is_winning and table.is_trump(table.trick.best(table.trumps)):
        return None
    # A trump is enough. The high ones are kept for the jack.
    card = _secure(table)
    if card and table.is_trump(card):
        return cheapest(table, filter(table.is_trump, _winners(table)))
    return card


def _go_ahead_with_a_ten(table: Reading) -> Card | None:
    tens = (card for card in _winners(table) if card.rank is Rank.TEN)
    return next((ten for ten in tens if not table.is_trump(ten)), None)


def _leave_it_to_partner(table: Reading) -> Card | None:
    if not table.partner_is_winning:
        return None
    plain = [card for card in table.legal if not table.is_trump(card) and card.rank is not Rank.TEN]
    return cheapest(table, plain or table.legal)


def _win_cheaply(table: Reading) -> Card | None:
    winners = [card for card in _winners(table) if card.rank is not Rank.TEN]
    if plain := [card for card in winners if not table.is_trump(card)]:
        return max(plain, key=strength)
    small = [card for card in winners if strength(card) < Rank.TEN]
    if small and table.stake >= WORTH_A_TRUMP:
        return min(small, key=strength)
    return None


def _winners(table: Reading) -> list[Card]:
    """The cards that take the lead in this trick, but for a jack that could be hanged."""
    winners = filter(table.takes_the_lead, table.legal)
    return [card for card in winners if card != table.jack or table.is_unbeatable(card)]


def _secure(table: Reading) -> Card | None:
    """The cheapest card that is sure of this trick, or else the likeliest to win it."""
    winners = _winners(table)
    if sure := [card for card in winners if table.is_unbeatable(card)]:
        return cheapest(table, sure)
    return max(winners, key=lambda card: (table.is_trump(card), strength(card)), default=None)


LEADING: tuple[Habit, ...] = (
    _lead_a_safe_jack,
    _hunt_the_jack,
    _cash_a_sure_ten,
    _lead_from_a_short_suit,
)
FOLLOWING: tuple[Habit, ...] = (
    _fight_for_the_jack,
    _save_the_jack,
    _slip_a_bare_jack_through,
    _give_partner_a_ten,
    _cash_a_sure_ten,
    _fight_for_a_ten,
    _go_ahead_with_a_ten,
    _leave_it_to_partner,
    _win_cheaply,
)
