"""A game as JSON, for storage. It holds hidden cards: never show it."""

from functools import lru_cache
from itertools import starmap
from typing import Any

from games.engine.allfours.rules import Rules
from games.engine.allfours.state import AllFours, Phase
from games.engine.allfours.story import Event, Happening
from games.engine.allfours.trick import TRICK_FOR, Trick
from games.engine.cards import Suit, read_cards, write_cards
from games.engine.fields import Json


def dump(game: AllFours) -> Json:
    return {
        "dealer": game.dealer,
        "score": list(game.score),
        "phase": game.phase.value,
        "hands": [write_cards(hand) for hand in game.hands],
        "stock": write_cards(game.stock),
        "kicks": write_cards(game.kicks),
        "trumps": game.trumps and game.trumps.value,
        "tricks": [_dump_trick(trick) for trick in game.tricks],
        "trick": game.trick and _dump_trick(game.trick),
        "deals": game.deals,
        "story": [[*_dump_event(event)] for event in game.story],
        "last_count": [[*_dump_event(event)] for event in game.last_count],
        "hang_jacks": list(game.hang_jacks),
    }


def load(rules: Rules, data: Json) -> AllFours:
    return AllFours(
        rules=rules,
        dealer=data["dealer"],
        score=tuple(data["score"]),
        phase=Phase(data["phase"]),
        hands=tuple(map(read_cards, data["hands"])),
        stock=read_cards(data["stock"]),
        kicks=read_cards(data["kicks"]),
        trumps=data["trumps"] and Suit(data["trumps"]),
        tricks=tuple([_load_trick(rules, trick) for trick in data["tricks"]]),
        trick=data["trick"] and _load_trick(rules, data["trick"]),
        deals=data["deals"],
        story=tuple(starmap(_load_event, data["story"])),
        last_count=tuple(starmap(_load_event, data["last_count"])),
        hang_jacks=tuple(data["hang_jacks"]),
    )


def _dump_trick(trick: Trick) -> list[Any]:
    return [trick.leader, write_cards(trick.cards)]


def _load_trick(rules: Rules, data: list[Any]) -> Trick:
    return TRICK_FOR[rules.players](data[0], read_cards(data[1]))


@lru_cache(maxsize=4096)
def _dump_event(event: Event) -> tuple[Any, ...]:
    what, seat, card, team, points, card_points = event
    return what.value, seat, card and str(card), team, points, *card_points


@lru_cache(maxsize=4096)
def _load_event(
    what: str, seat: int | None, card: str | None, team: int | None, points: int, *taken: int
) -> Event:
    return Event(Happening(what), seat, read_cards(card)[0] if card else None, team, points, taken)
