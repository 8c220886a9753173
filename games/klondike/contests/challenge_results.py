"""A challenge's results in order, and a player's list of challenges."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from accounts.models import User
from games.klondike.contests import challenges
from games.klondike.display import words
from games.klondike.models import Challenge
from games.klondike.play.referee import rules_of
from games.models import Result

AT_A_TIME = 10


class Summary(NamedTuple):
    url: str
    name: str
    set_at: datetime | None
    rival: dict[str, Any] | None
    """The challenger, or for the challenger the best of the others."""
    more_rivals: int
    mine: dict[str, Any]
    is_shared: bool
    """Someone else has the same place."""


def in_order(entrants: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Best first. Once two have finished each has a `place`, which equals share."""
    merits = [_merit(each["result"]) for each in entrants if _counts(each["result"])]

    best = (_merit(each["result"]) for each in entrants if each["is_among_the_best"])
    last_known = max(best)

    def place(result: Result | None) -> int | None:
        # Past the best, others who are not shown may come between.
        if len(merits) < 2 or not _counts(result) or _merit(result) > last_known:
            return None
        return 1 + sum(merit < _merit(result) for merit in merits)

    ordered = sorted(entrants, key=lambda each: _merit(each["result"]))
    return [each | {"place": place(each["result"])} for each in ordered]


def summaries(player: User, found: Iterable[Challenge]) -> list[Summary]:
    return [_summary(player, challenge) for challenge in found if challenge.game.has_known_rules]


def _summary(player: User, challenge: Challenge) -> Summary:
    entrants = challenges.side_by_side(challenge, challenges.game_of(player, challenge))
    ordered = in_order(entrants)
    mine = next(each for each in ordered if each["is_mine"])
    return Summary(
        url=challenge.get_absolute_url(),
        name=words.name_of(rules_of(challenge.game)),
        set_at=challenge.game.ended_at,
        rival=next((each for each in entrants if not each["is_mine"]), None),
        more_rivals=max(0, challenges.first_tries(challenge).count() - 1),
        mine=mine,
        is_shared=sum(each["place"] == mine["place"] for each in ordered) > 1,
    )


def _counts(result: Result | None) -> bool:
    return result is not None and not result.voided


def _merit(result: Result | None) -> tuple[int, int]:
    """Wins, then assisted wins, each by time; then losses, by cards home."""
    if result is None or result.voided:
        return 3, result is not None
    if result.won:
        return result.assisted, int(result.duration.total_seconds())
    return 2, -result.details["cards_home"]
