"""How a two-sided game changes its players' ratings. Nothing here touches the database."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from openskill.models import PlackettLuce

from games.engine.allfours.seats import opponents_of, team_of

START = 1500
PROVISIONAL_BELOW = 20

REPEAT_WEIGHT = 0.8
"""Each earlier meeting within the window multiplies a game's weight by this."""
REPEAT_WINDOW = timedelta(hours=24)
MEMORY = 40
"""How many of a player's games are searched for earlier meetings."""

PROVISIONAL_WEIGHT = 0.7
"""Each provisional opponent multiplies the weight of an established player's win by this."""
ANY_NEWCOMER = 0
"""To a winner all provisional accounts are one opponent, or fresh accounts could be farmed."""

# Beta is the luck in one game. It exceeds the spread of skill, as the cards decide so much.
_MODEL = PlackettLuce(mu=START, sigma=200, beta=250, tau=8)


class Skill(NamedTuple):
    """A player after one game."""

    ended_at: datetime | None = None
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0
    change: int = 0
    weight: float = 0
    met: Sequence[int] = ()
    """The opponents' ids, with `ANY_NEWCOMER` if a provisional one was beaten."""

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_BELOW


class Player(NamedTuple):
    entrant: int
    past: Sequence[Skill]
    """Their last `MEMORY` games, oldest first."""
    won: bool
    spared: bool = False

    @property
    def skill(self) -> Skill:
        return self.past[-1] if self.past else Skill()


def rate(table: Sequence[Player], ended_at: datetime) -> list[Skill]:
    """Each seat's skill after a game.

    A seat is rated by its own result, not its team's: who abandons a game loses it even if the
    partner goes on to win.
    """
    seats = range(len(table))
    winners = {seat: team_of(seat) if table[seat].won else opponents_of(seat) for seat in seats}
    in_full = {team: _if_won_by(team, table) for team in set(winners.values())}
    return [_after(table, seat, *in_full[winners[seat]][seat], ended_at) for seat in seats]


def _if_won_by(winner: int, table: Sequence[Player]) -> list[tuple[float, float]]:
    ratings = [_MODEL.rating(player.skill.mu, player.skill.sigma) for player in table]
    teams = _MODEL.rate([ratings[0::2], ratings[1::2]], ranks=[winner, 1 - winner])
    seated = (teams[team_of(seat)][seat // 2] for seat in range(len(table)))
    return [(rating.mu, rating.sigma) for rating in seated]


def _after(table: Sequence[Player], seat: int, mu: float, sigma: float, now: datetime) -> Skill:
    player, before = table[seat], table[seat].skill
    if player.spared:
        return before._replace(ended_at=now, change=0, weight=0, met=[])
    opponents = table[opponents_of(seat) :: 2]
    newcomers_beaten = sum(each.skill.is_provisional for each in opponents) if player.won else 0
    met = [each.entrant for each in opponents] + ([ANY_NEWCOMER] if newcomers_beaten else [])

    recent = (game for game in player.past if game.ended_at and now - game.ended_at < REPEAT_WINDOW)
    meetings = Counter(opponent for game in recent for opponent in game.met)
    weight = REPEAT_WEIGHT ** max(meetings[opponent] for opponent in met)
    if not before.is_provisional:
        weight *= PROVISIONAL_WEIGHT**newcomers_beaten

    # Rounded, so that the ripples of a voided game die out instead of reaching everybody.
    mu = round(before.mu + weight * (mu - before.mu), 1)
    sigma = round(before.sigma + weight * (sigma - before.sigma), 2)
    change = round(mu) - round(before.mu)
    return Skill(now, mu, sigma, before.games + 1, change, round(weight, 2), met)
