"""What one seat, or an onlooker, may know."""

from dataclasses import dataclass

from games.engine.allfours.dealing import gift_is_fatal
from games.engine.allfours.game import legal_moves
from games.engine.allfours.moves import Call, Move
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import right_of
from games.engine.allfours.state import AllFours, Phase
from games.engine.allfours.story import Story
from games.engine.allfours.trick import Trick
from games.engine.cards import Cards, Suit


@dataclass(frozen=True, slots=True)
class Sight:
    """Other hands and the stock appear only as counts: no field could hold their cards."""

    rules: Rules
    seat: int | None
    phase: Phase
    dealer: int
    turn: int | None
    score: tuple[int, int]
    winner: int | None
    hand: Cards
    """Empty while this seat may not look at its cards."""
    held: tuple[int, ...]
    """How many cards each seat holds."""
    kicks: Cards
    trumps: Suit | None
    tricks: tuple[Trick, ...]
    trick: Trick | None
    deals: int
    story: Story
    last_count: Story
    hang_jacks: tuple[int, int]
    legal: tuple[Move, ...]
    gift_is_fatal: bool
    """This seat may give one, and would lose the game by it."""

    @property
    def eldest(self) -> int:
        """The player on the dealer's right, who may beg and who leads."""
        return right_of(self.dealer, players=self.rules.players)


def sight_of(game: AllFours, seat: int | None) -> Sight:
    # Until trumps are settled, only the dealer and the player on his right may look.
    may_look = game.trumps is not None or seat in (game.dealer, game.eldest)
    turn = game.turn
    legal = tuple(legal_moves(game)) if seat == turn else ()
    return Sight(
        rules=game.rules,
        seat=seat,
        phase=game.phase,
        dealer=game.dealer,
        turn=turn,
        score=game.score,
        winner=game.winner,
        hand=game.hands[seat] if seat is not None and may_look else (),
        held=tuple(map(len, game.hands)),
        kicks=game.kicks,
        trumps=game.trumps,
        tricks=game.tricks,
        trick=game.trick,
        deals=game.deals,
        story=game.story,
        last_count=game.last_count,
        hang_jacks=game.hang_jacks,
        legal=legal,
        gift_is_fatal=Call.GIVE in legal and gift_is_fatal(game),
    )
