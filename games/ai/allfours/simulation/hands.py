"""Many hands of one length, played in step, a card to each at a time."""

from dataclasses import dataclass, field
from functools import reduce

import numpy as np

from games.ai.allfours.simulation import bits
from games.ai.allfours.simulation.bits import JACK, POINTS, SUITS, TRUMPS, Bools, Ints
from games.ai.allfours.simulation.race import Outcome, chalk
from games.engine.allfours.counting import HANG_JACK_POINTS
from games.engine.allfours.moves import Call
from games.engine.allfours.rules import Rules

SETTLED_BY = (Call.STAND, Call.GIVE, Call.RUN)
CLEAR_LEAD = 3
"""Card points to spare, since training gives only part of the credit for a narrow Game."""
_PLACES = np.arange(4)[:, None]


@dataclass
class Hands:
    rules: Rules
    length: int
    """Tricks in each hand."""
    step: int
    """Cards played in each so far."""

    needs: Ints
    call: Ints
    """What settled trumps, as an index of `SETTLED_BY`."""
    refused: Ints
    """The suit first kicked."""
    held: Ints
    """A mask for each seat, as are the next two."""
    played: Ints
    voids: Ints
    """Every card of the suits that the seat has shown it lacks."""
    seen: Ints
    """Kicked or played."""
    taken: Ints
    """Card points, by team."""
    jack_taker: Ints
    """The team that lifted the jack of trumps, or -1."""

    turn: Ints
    trick: Ints
    stake: Ints
    """The card points in the trick."""
    led: Ints
    """Every card of the suit led. Between tricks, of a suit that was led and trumped, if any."""
    best: Ints
    winner: Ints

    denied: Ints = field(init=False)
    """For each seat, cards that its play suggests it lacks. `habits.play_and_tell` notes them."""

    def __post_init__(self) -> None:
        self.denied = np.zeros_like(self.held)

    @classmethod
    def dealt(
        cls,
        rules: Rules,
        length: int,
        needs: Ints,
        held: Ints,
        kicks: Ints,
        call: Ints,
        refused: Ints,
    ) -> "Hands":
        def zeros(*shape: int) -> Ints:
            return np.zeros((len(held), *shape), np.int64)

        return cls(
            rules=rules,
            length=length,
            step=0,
            needs=needs,
            call=call,
            refused=refused,
            held=held.copy(),
            played=zeros(rules.players),
            voids=zeros(rules.players),
            seen=kicks.copy(),
            taken=zeros(2),
            jack_taker=zeros() - 1,
            turn=zeros(),
            trick=zeros(),
            stake=zeros(),
            led=zeros(),
            best=zeros(),
            winner=zeros(),
        )

    def __len__(self) -> int:
        return len(self.turn)

    def __getitem__(self, rows: Ints) -> "Hands":
        """A copy of these rows, which may repeat."""
        rules, length, step, *arrays, denied = vars(self).values()
        copy = Hands(rules, length, step, *(array.take(rows, 0) for array in arrays))
        copy.denied = denied.take(rows, 0)
        return copy

    @property
    def place(self) -> int:
        """How many cards lie in the trick."""
        return self.step % self.rules.players

    @property
    def to_come(self) -> int:
        """How many seats play to the trick after the one whose turn it is."""
        return self.rules.players - 1 - self.place

    @property
    def tricks_left(self) -> int:
        return self.length - self.step // self.rules.players

    @property
    def held_by_others(self) -> int:
        """About how many cards the other seats hold between them."""
        return (self.rules.players - 1) * self.tricks_left

    def seat(self) -> Ints:
        """Where the seat whose turn it is comes in a flattened array by seat."""
        return self._first_seats() + self.turn

    def round_the_table(self, by_seat: Ints) -> Ints:
        """A row for the seat whose turn it is, then the next, its partner and the last.

        A table for two is gone round twice: each player is their own partner.
        """
        return by_seat.take(self._first_seats() + self._wrapped(self.turn + _PLACES))

    def _first_seats(self) -> Ints:
        return np.arange(0, self.held.size, self.rules.players)

    def _wrapped(self, seats: Ints) -> Ints:
        # For two or four this is the remainder, and far quicker than `%`.
        return seats & (self.rules.players - 1)

    def legal(self) -> Ints:
        return self.allowed(self.held.take(self.seat()))

    def allowed(self, hand: Ints) -> Ints:
        """What the seat whose turn it is could play, if it held these cards."""
        if not self.place and not self.rules.trump_and_follow:
            return hand
        legal = np.where(hand & self.led, hand & (self.led | TRUMPS), hand)
        if self.place and not self.rules.undertrump:
            is_barred = (self.led != TRUMPS) & (self.best < 16) & (hand > TRUMPS)
            legal &= ~np.where(is_barred, (1 << self.best) - 1, 0)
        return legal

    def beats_best(self, cards: Ints, rows: Ints | slice = slice(None)) -> Bools:
        best = self.best[rows]
        return np.where(cards >> 4 == best >> 4, cards > best, cards < 16)

    def play(self, cards: Ints) -> None:
        seat, bit = self.seat(), 1 << cards
        self.held.ravel()[seat] ^= bit
        self.played.ravel()[seat] |= bit
        self.seen |= bit
        self.trick |= bit
        self.stake += POINTS[cards]
        if self.place:
            self.voids.ravel()[seat] |= np.where(bit & (self.led | TRUMPS), 0, self.led)
            beats = self.beats_best(cards)
            self.best = np.where(beats, cards, self.best)
            self.winner = np.where(beats, self.turn, self.winner)
        else:
            self.led, self.best, self.winner = SUITS[cards >> 4], cards, self.turn
        self.turn = self._wrapped(self.turn + 1)
        self.step += 1
        if not self.place:
            self._lift()

    def _lift(self) -> None:
        team = self.winner & 1
        self.taken[np.arange(len(self)), team] += self.stake
        self.jack_taker = np.where(self.trick & 1 << JACK, team, self.jack_taker)
        self.led = np.where((self.best < 16) & (self.led != TRUMPS), self.led, 0)
        self.turn = self.winner
        self.trick, self.stake = np.zeros_like(team), np.zeros_like(team)

    def is_open(self) -> Bools:
        """Where the play still matters: the jack is to be won, or Game is within reach of both.

        This looks at every hand, so it may save work but must not guide a choice.
        """
        to_win = reduce(np.bitwise_or, self.held.T, self.trick)
        lead = abs(self.taken[:, 0] - self.taken[:, 1])
        return (to_win & 1 << JACK > 0) | (lead <= bits.card_points(to_win) + CLEAR_LEAD)

    def count(self) -> Outcome:
        """High, Low, Jack and Game, in that order."""
        margin = self.taken[:, 1] - self.taken[:, 0]
        is_scored = (margin != 0) | (self.rules.game_tie == "non-dealer")
        return self.count_with_game_to(margin > 0, is_scored)

    def count_with_game_to(self, team: Bools | int, is_scored: Bools | bool = True) -> Outcome:
        holder = self._trumps_dealt()[1] >> JACK & 1
        jack = np.where(self.jack_taker == holder, 1, HANG_JACK_POINTS)
        needs = chalk(self.after_high_and_low(), self.jack_taker, jack)
        needs = chalk(needs, team, is_scored * self.rules.game_points)
        return Outcome(needs, np.ones(len(self), np.bool_))

    def after_high_and_low(self) -> Ints:
        """The needs once the two points that no play can change are counted."""
        first, second = self._trumps_dealt()
        any_trump = (first | second) > 0
        needs = chalk(self.needs, second > first, any_trump)
        return chalk(needs, bits.lowest(second) < bits.lowest(first), any_trump)

    def _trumps_dealt(self) -> Ints:
        """A row for each team."""
        trumps = (self.held | self.played).T & TRUMPS
        return trumps[:2] | trumps[-2:]
