"""Everything about a game of All Fours at one moment, hidden cards included."""

from dataclasses import dataclass, replace
from enum import StrEnum

from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import right_of
from games.engine.allfours.story import Event, Happening, Story
from games.engine.allfours.trick import Trick
from games.engine.cards import Cards, Suit


class Phase(StrEnum):
    """What the game is waiting for."""

    DEAL = "deal"
    """A shuffled pack."""
    BEG = "beg"
    """The player on the dealer's right, to stand or beg."""
    ANSWER = "answer"
    """The dealer, to give one or run the pack."""
    RUN = "run"
    """The next kick, because the last was of the refused suit."""
    PLAY = "play"
    GATHER = "gather"
    """The cards on the table to be picked up."""
    COUNT = "count"
    """The next of High, Low, Jack and Game."""
    OVER = "over"


@dataclass(frozen=True, slots=True)
class AllFours:
    rules: Rules
    dealer: int
    score: tuple[int, int] = (0, 0)
    phase: Phase = Phase.DEAL
    hands: tuple[Cards, ...] = ()
    """One for each seat. If left out, they are all empty."""
    stock: Cards = ()
    """The cards not dealt, the top one first."""
    kicks: Cards = ()
    trumps: Suit | None = None
    """None until they are settled."""
    tricks: tuple[Trick, ...] = ()
    """Those gathered in this hand."""
    trick: Trick | None = None
    deals: int = 0
    story: Story = ()
    """The events of this deal."""
    last_count: Story = ()
    """How the last played hand was counted."""
    hang_jacks: tuple[int, int] = (0, 0)

    def __post_init__(self) -> None:
        if not self.hands:
            object.__setattr__(self, "hands", ((),) * self.rules.players)

    @property
    def eldest(self) -> int:
        """The player on the dealer's right, who may beg and who leads."""
        return right_of(self.dealer, players=self.rules.players)

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def winner(self) -> int | None:
        for team in (0, 1):
            if self.score[team] >= self.rules.target:
                return team
        return None

    @property
    def turn(self) -> int | None:
        """The seat to move, or None while the game moves on by itself or is over."""
        if self.phase is Phase.BEG:
            return self.eldest
        if self.phase is Phase.ANSWER:
            return self.dealer
        if self.phase is Phase.PLAY and self.trick:
            return self.trick.next_seat
        return None

    def after(self, event: Event) -> "AllFours":
        """Tell an event and chalk its points. The game ends the moment a team has enough."""
        game = replace(self, story=(*self.story, event))
        if event.team is None or not event.points:
            return game
        game = replace(game, score=added(self.score, event.team, event.points))
        if game.winner is None:
            return game
        win = Event(Happening.WIN, team=game.winner)
        return replace(game, phase=Phase.OVER, story=(*game.story, win))


def added(tally: tuple[int, int], team: int, amount: int) -> tuple[int, int]:
    return (tally[0] + amount, tally[1]) if team == 0 else (tally[0], tally[1] + amount)
