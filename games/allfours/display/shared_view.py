"""What everyone at a table sees alike. It is worked out once for all their boards."""

from typing import NamedTuple

from games.allfours.display import narration
from games.allfours.display.fragments import Place, Spot, face_at
from games.allfours.display.table_facts import TableFacts
from games.allfours.models import Table
from games.allfours.play import pacing
from games.allfours.play.state import Sitting
from games.allfours.table.scoresheet import Scoresheet, match_at
from games.engine.allfours.dealing import kick_points
from games.engine.allfours.seats import team_of
from games.engine.allfours.sight import Sight, sight_of
from games.engine.allfours.state import Phase
from games.engine.allfours.story import COUNT, Event, Happening, Story
from games.engine.allfours.trick import Trick
from games.engine.cards import Card, Rank
from games.models import Game

# Enough for High, Low, Jack, Game and the win, or for all that happens between two polls.
_LATEST_EVENTS = 5


class SharedView(NamedTuple):
    """Frozen, and in no language yet. Its cards come only from an onlooker's sight."""

    table: TableFacts
    game_id: str
    version: int
    unranked: str
    lost_its_rating: bool
    fingerprint: str
    names: tuple[narration.Words, ...]
    faces: tuple[str, ...]
    is_stopped: bool
    due: int | None
    """When a person's turn runs out, in milliseconds since 1970."""
    places: tuple[Place, ...]
    spots: tuple[Spot, ...]
    lifts: tuple[int, int]
    """How many tricks each team has won in this hand."""
    kicks: tuple[tuple[Card, int], ...]
    news: tuple[tuple[int, Event], ...]
    """Numbered so that a page can announce each once."""
    points: Story
    is_hanged: bool
    match: Scoresheet | None


def shared_view_of(table: Table, game: Game, sitting: Sitting) -> SharedView:
    sight = sight_of(sitting.play, None)
    due = game.due_at if table.turn_seconds and pacing.waits_for_a_person(game, sitting) else None
    news = tuple(enumerate(sight.story, 1000 * sight.deals))[-_LATEST_EVENTS:]
    is_hanged = pacing.jack_is_hanged(sight)
    return SharedView(
        table=TableFacts.of(table, sight.rules),
        game_id=game.public_id,
        version=game.version,
        unranked=game.unranked,
        lost_its_rating=_has_lost_its_rating(table, game),
        fingerprint=sitting.fingerprint,
        names=tuple(map(narration.lazy_name_at, game.seating)),
        faces=tuple(map(face_at, game.seating)),
        is_stopped=pacing.is_stopped(game, sitting),
        due=int(due.timestamp() * 1000) if due else None,
        places=_places(game, sight, sitting.attendance.gone, table.turn_seconds if due else 0),
        spots=_spots(sight, is_hanged),
        lifts=_lifts(sight),
        kicks=tuple((card, kick_points(sight.rules, card)) for card in sight.kicks),
        news=news,
        points=tuple(event for _, event in news if event.what in COUNT),
        is_hanged=is_hanged,
        match=match_at(table, sight) if table.best_of != 1 else None,
    )


def _places(game: Game, sight: Sight, gone: frozenset[int], clock: int) -> tuple[Place, ...]:
    # What was said in making trumps stays up until the first card is led.
    story = () if sight.tricks or (sight.trick and sight.trick.cards) else sight.story
    said = {event.seat: event.what for event in story if event.what in narration.SAYINGS}
    return tuple(
        Place(
            number=seat,
            bot=game.seating[seat].bot,
            is_gone=seat in gone,
            is_dealer=seat == sight.dealer,
            has_turn=seat == sight.turn,
            clock=clock if seat == sight.turn else 0,
            held=sight.held[seat],
            said=said.get(seat),
        )
        for seat in sight.rules.seats
    )


def _lifts(sight: Sight) -> tuple[int, int]:
    won = [team_of(event.seat or 0) for event in sight.story if event.what is Happening.LIFT]
    # A trick that is still on the table is in no pile.
    gathered = won[: len(sight.tricks)]
    return gathered.count(0), gathered.count(1)


def _spots(sight: Sight, is_hanged: bool) -> tuple[Spot, ...]:
    trick = sight.trick or Trick(0)
    played = dict(trick.plays())
    best = trick.winner(sight.trumps) if sight.trumps and trick.cards else None
    won = best if sight.phase is Phase.GATHER else None
    hanged = [
        seat
        for seat, card in played.items()
        if is_hanged and card.rank is Rank.JACK and card.suit is sight.trumps
    ]
    return tuple(
        Spot(
            seat, played.get(seat), seat == trick.leader, seat == best, seat == won, seat in hanged
        )
        for seat in sight.rules.seats
    )


def _has_lost_its_rating(table: Table, game: Game) -> bool:
    """The table's people meant to play a ranked game, and it was dealt with a bot standing in."""
    return table.rated and bool(game.unranked) and not any(seat.bot for seat in game.seating)
