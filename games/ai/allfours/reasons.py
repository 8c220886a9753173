"""Why a move is good, in a line. A reason is given only where the sight shows it to be true."""

from collections.abc import Iterator
from enum import Enum, auto

from games.ai.allfours import club
from games.ai.allfours.reading import Reading, points
from games.engine.allfours.moves import Call, Move
from games.engine.allfours.sight import Sight
from games.engine.allfours.trick import strength
from games.engine.cards import Card, Rank


class Reason(Enum):
    ONLY_MOVE = auto()  # It is the only move that the rules allow.
    BEST_CHANCE = auto()  # Over the ways the unseen cards may lie, this does as well as any.

    SURE_TO_GO_OUT = auto()  # With these trumps you are sure to count out first.
    GOOD_TRUMPS = auto()  # Your trumps are good enough to keep this suit.
    POOR_TRUMPS = auto()  # Your trumps are too poor to play with this suit.
    BEG_FOR_MORE = auto()  # A beg should bring you a point or a new suit.
    GIFT_IS_FATAL = auto()  # Giving one would hand them the game.
    GIFT_TOO_DEAR = auto()  # This suit is not worth giving them a point.

    HANG_JACK = auto()  # This hangs their jack, which is worth three.
    TRY_TO_HANG_JACK = auto()  # Their jack is on the table: beat it and it may hang.
    COVER_JACK = auto()  # Your partner's jack is in danger: fight for this trick.
    SAVE_JACK = auto()  # They cannot win this trick, so your jack gets home.
    RISK_JACK = auto()  # Your jack may not get a better chance to slip through.
    KEEP_JACK = auto()  # Keep your jack back: it could be hanged in this trick.
    HUNT_JACK = auto()  # The jack has not been seen, and a high trump may catch it.

    GIVE_TEN = auto()  # The trick is your partner's: give it your ten for Game.
    GIVE_POINTS = auto()  # The trick is your partner's: add to it for Game.
    BANK_TEN = auto()  # They cannot beat your ten, and it counts ten for Game.
    FIGHT_FOR_TEN = auto()  # There is a ten in this trick: go after it for Game.
    LEAVE_TO_PARTNER = auto()  # Your partner is winning this trick: leave it to them.
    TAKE_POINTS = auto()  # This makes sure of the trick, and of its points for Game.
    TAKE_TRICK = auto()  # This makes sure of the trick.
    FORCE_THEM = auto()  # They will have to beat this card to take the trick.
    KEEP_TEN = auto()  # Keep your ten out of a trick that they may win.
    THROW_LOW = auto()  # Play low, and keep your better cards for later.

    DRAW_TRUMPS = auto()  # A trump lead draws out the trumps that they may hold.
    LEAD_MASTER = auto()  # Only a trump can beat this card.
    LEAD_LOW = auto()  # A low lead risks no points, and keeps your better cards for later.


def reason_for(sight: Sight, move: Move) -> Reason:
    """The weightiest thing that can truly be said for this move."""
    if len(sight.legal) == 1:
        return Reason.ONLY_MOVE
    if isinstance(move, Call):
        return _for_call(sight, move)
    table = Reading(sight)
    others = _for_following(table, move) if table.trick.cards else _for_leading(table, move)
    return next(_for_the_jack(table, move), None) or next(others, Reason.BEST_CHANCE)


def _for_call(sight: Sight, call: Call) -> Reason:
    worth = club.trump_worth(sight)
    if call is Call.RUN and sight.gift_is_fatal:
        return Reason.GIFT_IS_FATAL
    if call in (Call.BEG, Call.RUN):
        if worth < club.ENOUGH_TO_STAND:
            return Reason.POOR_TRUMPS
        return Reason.BEG_FOR_MORE if call is Call.BEG else Reason.GIFT_TOO_DEAR
    seat, gift = (sight.dealer, 1) if call is Call.GIVE else (sight.eldest, 0)
    if club.is_sure_to_go_out(sight, seat, gift):
        return Reason.SURE_TO_GO_OUT
    return Reason.GOOD_TRUMPS if worth > club.PLAIN_TRUMP_WORTH else Reason.BEST_CHANCE


def _for_the_jack(table: Reading, card: Card) -> Iterator[Reason]:
    if card == table.jack:
        if table.partner_is_sure or table.is_sure_winner(card):
            yield Reason.SAVE_JACK
        elif table.takes_the_lead(card) or table.partner_is_winning:
            yield Reason.RISK_JACK
    if table.jack in table.trick.cards and table.takes_the_lead(card):
        if not table.jack_is_partners:
            yield Reason.HANG_JACK if table.is_unbeatable(card) else Reason.TRY_TO_HANG_JACK
        elif not table.partner_is_sure:
            yield Reason.COVER_JACK


def _for_leading(table: Reading, card: Card) -> Iterator[Reason]:
    if table.is_trump(card) and strength(card) > Rank.JACK and table.jack_may_be_theirs:
        yield Reason.HUNT_JACK
    if card.rank is Rank.TEN and table.is_unbeatable(card):
        yield Reason.BANK_TEN
    they_may_trump = any(table.may_hold(seat, table.trumps) for seat in table.opponents_to_come)
    if table.is_trump(card) and they_may_trump:
        yield Reason.DRAW_TRUMPS
    if table.is_unbeatable(card):
        yield Reason.TAKE_TRICK
    if table.is_master(card):
        yield Reason.LEAD_MASTER
    if not points(card):
        yield Reason.LEAD_LOW


def _for_following(table: Reading, card: Card) -> Iterator[Reason]:
    is_ten = card.rank is Rank.TEN
    if is_ten and table.is_sure_winner(card):
        yield Reason.BANK_TEN
    if table.partner_is_sure and points(card) and not table.takes_the_lead(card):
        yield Reason.GIVE_TEN if is_ten else Reason.GIVE_POINTS
    if table.takes_the_lead(card):
        yield from _for_taking(table, card)
    else:
        yield from _for_ducking(table, card)


def _for_taking(table: Reading, card: Card) -> Iterator[Reason]:
    if any(played.rank is Rank.TEN for played in table.trick.cards) and not table.partner_is_sure:
        yield Reason.FIGHT_FOR_TEN
    if table.is_unbeatable(card):
        yield Reason.TAKE_POINTS if table.stake + points(card) else Reason.TAKE_TRICK
    yield Reason.FORCE_THEM


def _for_ducking(table: Reading, card: Card) -> Iterator[Reason]:
    kept = [other for other in table.legal if other != card]
    if table.jack in kept and not (table.partner_is_sure or table.is_sure_winner(table.jack)):
        yield Reason.KEEP_JACK
    if table.partner_is_winning:
        yield Reason.LEAVE_TO_PARTNER
    if card.rank is not Rank.TEN and any(other.rank is Rank.TEN for other in kept):
        yield Reason.KEEP_TEN
    if not points(card) or card == club.cheapest(table, table.legal):
        yield Reason.THROW_LOW
