"""The parts of a board that outlast a move. `games.board_templates` remembers each.

A seat and its card change most often, so they hold no player or deadline: all tables share them.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.faces import face_of
from games.allfours.display import narration
from games.allfours.display.narration import Narrator
from games.allfours.models import Chair, MatchSeat
from games.allfours.table.options import LEVEL_NAMES
from games.allfours.table.scoresheet import Scoresheet
from games.board_templates import board_filter, draw, parts_of, remembered, row_filter
from games.engine.allfours.seats import team_of
from games.engine.allfours.story import COUNT, Event, Happening, Story
from games.engine.allfours.trick import Trick
from games.engine.cards import Card, Suit
from games.ids import address
from games.models import Seat
from games.templatetags.cards import portrait

# The viewer sits south, and play goes to their right.
SIDES = ("south", "east", "north", "west")
BOT_FACES = tuple(name.lower() for name in narration.BOT_NAMES)

Teams = tuple[tuple[str, int], ...]
"""Each team's name and score, the viewer's first."""


class MatchSheet(NamedTuple):
    """The viewer's team comes first."""

    teams: tuple[str, ...]
    bullseyes: tuple[int, ...]
    hang_jacks: tuple[int, ...]
    lines: tuple[tuple[str, tuple[tuple[int, bool], ...]], ...]
    """For each game: its address, and each team's score and whether it won."""
    verdict: str
    next_game: str = ""
    """Which game is being played, or is next, where all are to be played."""


class Place(NamedTuple):
    """What stands by a player's name."""

    number: int
    bot: str
    is_gone: bool
    is_dealer: bool
    has_turn: bool
    clock: int
    """The seconds that it counts down from, or 0."""
    held: int
    said: Happening | None


class Spot(NamedTuple):
    """A player's part of the trick."""

    number: int
    card: Card | None
    led: bool
    is_winning: bool
    has_won: bool
    is_hanged: bool = False


class LastTrick(NamedTuple):
    names: tuple[str, ...]
    trick: Trick | None
    trumps: Suit | None


class LookBack(NamedTuple):
    narrator: Narrator
    last_count: Story
    match: MatchSheet | None
    fingerprint: str


class Point(NamedTuple):
    kind: str
    name: object
    evidence: str
    chalk: str
    is_ours: bool


def face_at(sitter: Seat | Chair | MatchSeat) -> str:
    """A seat whose player has deleted their account shows its bot."""
    return face_of(sitter.user) if sitter.user else BOT_FACES[sitter.number]


def sides_for(seats: tuple[int, ...]) -> tuple[str, ...]:
    """Where each seat is drawn, from the viewer's onwards. Two players face each other."""
    return SIDES[:: len(SIDES) // len(seats)]


def count_of(story: Story, narrator: Narrator) -> list[Point]:
    ours = team_of(narrator.seat or 0)
    return [
        Point(
            e.what,
            narration.POINT_NAMES[e.what],
            narrator.evidence(e),
            narrator.chalk(e),
            e.team == ours,
        )
        for e in story
        if e.what in COUNT
    ]


@lru_cache(maxsize=6000)
def match_sheet(match: Scoresheet, narrator: Narrator) -> MatchSheet:
    ours = team_of(narrator.seat or 0)
    teams, winner = (ours, 1 - ours), match.winner
    level = _("The match ends level.") if match.is_over else ""
    return MatchSheet(
        teams=tuple(map(narrator.team, teams)),
        bullseyes=tuple(map(match.bullseyes, teams)),
        hang_jacks=tuple(map(match.hang_jacks, teams)),
        lines=tuple(
            (address("allfours:game", game_id), tuple((score[t], won == t) for t in teams))
            for game_id, won, score, _hang_jacks in match.lines
        ),
        verdict=level if winner is None else narrator.match_won(winner),
        next_game=_next_game(match) if match.plays_all and not match.is_over else "",
    )


def _next_game(match: Scoresheet) -> str:
    numbers = {"number": len(match.lines) + 1, "games": match.best_of}
    return (_("Game %(number)s of %(games)s") if match.best_of else _("Game %(number)s")) % numbers


@row_filter
def seats(
    places: Iterable[tuple[str, Place]],
    names: Sequence[str],
    due: int,
    narrator: Narrator,
    faces: Sequence[str] = BOT_FACES,
) -> Iterator[SafeString]:
    language = narrator.language
    for side, place in places:
        before_name, before_clock, end = _seat(language, place, side)
        yield before_name
        name = None if place.number == narrator.seat else names[place.number]
        yield _player(language, name, faces[place.number])
        yield before_clock
        if place.clock:
            yield _clock(language, due, place.clock)
        yield end


@row_filter
def played_cards(spots: Iterable[tuple[str, Spot]], narrator: Narrator) -> Iterator[SafeString]:
    for side, spot in spots:
        before_name, end = _spot(narrator.language, spot, side)
        yield before_name
        if spot.card:
            yield _text(narrator.language, narrator.names[spot.number])
            yield end


@row_filter
def hand_cards(hand: Iterable[tuple[Card, bool, bool, bool]], language: str) -> list[SafeString]:
    return [_hand_card(language, held) for held in hand]


@row_filter
def story_lines(news: Iterable[tuple[int, Event]], narrator: Narrator) -> list[SafeString]:
    return [_story_line(narrator.language, line, narrator) for line in news]


def hand_card(held: tuple[Card, bool, bool, bool]) -> SafeString:
    names = ("card", "is_trump", "is_legal", "is_hinted")
    return draw("allfours/display/hand_card.jinja", dict(zip(names, held, strict=True)))


@board_filter
def kicked_cards(kicks: tuple[tuple[Card, int], ...]) -> str:
    return draw("allfours/display/kicks.jinja", {"kicks": kicks})


@board_filter
def count_list(points: Story, narrator: Narrator) -> str:
    return draw("allfours/display/count.jinja", {"count": count_of(points, narrator)})


@board_filter
def scoresheet(match: MatchSheet) -> str:
    return draw("allfours/display/scoresheet.jinja", {"match": match})


@board_filter
def trick_list(last: LastTrick) -> str:
    plays = []
    if last.trick and last.trumps:
        winner = last.trick.winner(last.trumps)
        plays = [(last.names[seat], card, seat == winner) for seat, card in last.trick.plays()]
    return draw("allfours/display/last_trick.jinja", {"plays": plays})


@board_filter
def looked_back(past: LookBack) -> str:
    return draw("allfours/display/look_back.jinja", past._asdict())


_hand_card = remembered(hand_card)
_text = remembered(escape)


@remembered
def _seat(place: Place, side: str) -> tuple[SafeString, ...]:
    more = {
        "side": side,
        "level": LEVEL_NAMES.get(place.bot),
        "says": place.said and narration.SAYINGS[place.said],
    }
    seat = parts_of("allfours/display/seat.jinja", place._asdict() | more)
    return seat.before_name, seat.before_clock, seat.end


@remembered
def _spot(spot: Spot, side: str) -> tuple[SafeString, ...]:
    drawn = parts_of("allfours/display/spot.jinja", spot._asdict() | {"side": side})
    return drawn.before_name, drawn.end


@remembered
def _player(name: str | None, face: str) -> SafeString:
    shown = format_html("<bdi>{}</bdi>", name) if name else narration.label("you")
    return format_html("{}<b>{}</b>", portrait(face), shown)


@remembered
def _clock(due: int, seconds: int) -> SafeString:
    clock = '<span class="clock" role="timer" data-due="{}" data-seconds="{}"></span>'
    return format_html(clock, due, seconds)


@remembered
def _story_line(line: tuple[int, Event], narrator: Narrator) -> SafeString:
    number, event = line
    return _list_item(narrator.language, number, event.what, narrator.tell(event))


@remembered
def _list_item(number: int, kind: Happening, told: str) -> SafeString:
    """Apart, since all but the mover are told the same."""
    return format_html('<li value="{}" data-kind="{}">{}</li>', number, kind, told)
