"""How a race is stored once it is started: as a game of its own, with a seat for each racer.

So its countdown and its limit are a `due_at`, each happens once, and its places are results that
can be ranked, voided and exported like any others. The cards are played in the racers' own games.
"""

import json
from collections.abc import Sequence
from typing import NamedTuple

from django.conf import settings

from games.engine.fields import Json
from games.models import RULES_VERSIONS, Game, Kind
from games.referee import Entry, Outcome, Referee

COUNTDOWN = 5
GRACE = 5
"""Seconds past the limit. By then the racers' games should have ended by themselves."""

GO = Entry(None, "go")


class Finish(NamedTuple):
    place: int
    home: int
    seconds: float
    """When that many cards were first home."""


class Contest(NamedTuple):
    has_begun: bool = False
    finishes: tuple[Finish, ...] = ()
    """One for each seat, once it is over."""


def finishing(finishes: Sequence[Finish]) -> Entry:
    return Entry(None, json.dumps(finishes))


class RaceReferee(Referee[Contest]):
    kind = Kind.RACE
    rules_version = RULES_VERSIONS[kind]

    def start(self, game: Game) -> Contest:
        game.require_known_rules()
        return Contest()

    def load(self, game: Game) -> Contest:
        game.require_known_rules()
        stored = game.snapshot
        return Contest(stored["has_begun"], tuple(map(Finish._make, stored["finishes"])))

    def dump(self, state: Contest) -> Json:
        return {"has_begun": state.has_begun, "finishes": list(map(list, state.finishes))}

    def apply(self, state: Contest, entry: Entry) -> Contest:
        return Contest(
            True, () if entry == GO else tuple(map(Finish._make, json.loads(entry.text)))
        )

    def outcomes(self, game: Game, state: Contest) -> dict[int, Outcome]:
        """Nobody wins a dead heat, and it changes no rating."""
        is_dead_heat = sum(finish.place == 1 for finish in state.finishes) > 1
        return {
            seat: Outcome(
                won=finish.place == 1 and not is_dead_heat,
                score=finish.home,
                details={
                    "place": finish.place,
                    "racers": len(state.finishes),
                    "spared": finish.place == 1 and is_dead_heat,
                },
            )
            for seat, finish in enumerate(state.finishes)
        }

    def pause(self, game: Game, state: Contest) -> float | None:
        if not state.has_begun:
            return COUNTDOWN * float(settings.PACE)
        return None if state.finishes else 60.0 * game.opening["minutes"] + GRACE


RACE_REFEREE = RaceReferee()
