"""High, Low, Jack and Game: the four points that give the game its name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import opponents_of, team_of
from games.engine.allfours.state import AllFours, Phase, added
from games.engine.allfours.story import COUNT, Event, Happening
from games.engine.allfours.trick import Trick, strength
from games.engine.cards import Card, Rank, Suit

CARD_POINTS = {Rank.TEN: 10, Rank.ACE: 4, Rank.KING: 3, Rank.QUEEN: 2, Rank.JACK: 1}
HANG_JACK_POINTS = 3


def count_next(game: AllFours) -> AllFours:
    """Chalk the next point. They go one at a time, because the order can decide the game."""
    if game.trumps is None:
        raise ValueError("no hand has been played")
    told = sum(event.what in COUNT for event in game.story)
    point, *rest = list(count(game.rules, game.dealer, game.trumps, game.tricks))[told:]
    if point.what is Happening.HANG_JACK and point.team is not None:
        game = replace(game, hang_jacks=added(game.hang_jacks, point.team, 1))
    game = game.after(point)
    return game if rest or game.is_over else replace(game, phase=Phase.DEAL)


def count(rules: Rules, dealer: int, trumps: Suit, tricks: Sequence[Trick]) -> Iterator[Event]:
    """The points of a played hand, in the order in which they are counted."""
    played = [(seat, card) for t in tricks for seat, card in t.plays() if card.suit is trumps]
    if played:
        played.sort(key=lambda play: strength(play[1]))
        for what, (seat, card) in (Happening.HIGH, played[-1]), (Happening.LOW, played[0]):
            yield Event(what, seat, card, team_of(seat), 1)
    for trick in tricks:
        if point := jack_or_hang_jack(trick, trumps):
            yield point
    yield game_point(rules, dealer, card_points(trumps, tricks))


def jack_or_hang_jack(trick: Trick, trumps: Suit) -> Event | None:
    """What the jack of trumps scores, if it fell in this trick."""
    jack = Card(Rank.JACK, trumps)
    for holder, card in trick.plays():
        if card == jack:
            taker = trick.winner(trumps)
            if team_of(taker) == team_of(holder):
                return Event(Happening.JACK, holder, jack, team_of(holder), 1)
            return Event(Happening.HANG_JACK, taker, jack, team_of(taker), HANG_JACK_POINTS)
    return None


def card_points(trumps: Suit, tricks: Sequence[Trick]) -> tuple[int, int]:
    taken = (0, 0)
    for trick in tricks:
        worth = sum(CARD_POINTS.get(card.rank, 0) for card in trick.cards)
        taken = added(taken, team_of(trick.winner(trumps)), worth)
    return taken


def game_point(rules: Rules, dealer: int, taken: tuple[int, int]) -> Event:
    if taken[0] != taken[1]:
        team = taken.index(max(taken))
    elif rules.game_tie == "non-dealer":
        team = opponents_of(dealer)
    else:
        return Event(Happening.GAME, card_points=taken)
    return Event(Happening.GAME, team=team, points=rules.game_points, card_points=taken)
