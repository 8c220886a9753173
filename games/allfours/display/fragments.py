"""The parts of a board that outlast a move. `games.board_templates` remembers each.

A seat and its card change most often, so they hold no name or deadline and all tables share them.
"""

from functools import lru_cache
from typing import NamedTuple

from django.utils.html import format_html

from games.allfours.display import narration
from games.allfours.table.options import LEVEL_NAMES
from games.allfours.table.scoresheet import Scoresheet
from games.board_templates import board_filter, draw, parts_of
from games.engine.allfours.seats import team_of
from games.engine.allfours.story import COUNT, Event, Happening, Story
from games.engine.allfours.trick import Trick
from games.engine.cards import Card, Suit
from games.ids import address

# The viewer sits south, and play goes to their right.
SIDES = ("south", "east", "north", "west")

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


class LastTrick(NamedTuple):
    names: tuple[str, ...]
    trick: Trick | None
    trumps: Suit | None


class LookBack(NamedTuple):
    narrator: narration.Narrator
    last_count: Story
    match: MatchSheet | None
    fingerprint: str


class Point(NamedTuple):
    kind: str
    name: object
    evidence: str
    chalk: str
    is_ours: bool


def sides_for(seats: tuple[int, ...]) -> tuple[str, ...]:
    """Where each seat is drawn, from the viewer's onwards. Two players face each other."""
    return SIDES[:: len(SIDES) // len(seats)]


def count_of(story: Story, narrator: narration.Narrator) -> list[Point]:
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
def match_sheet(match: Scoresheet, narrator: narration.Narrator) -> MatchSheet:
    ours = team_of(narrator.seat or 0)
    teams, winner = (ours, 1 - ours), match.winner
    return MatchSheet(
        teams=tuple(map(narrator.team, teams)),
        bullseyes=tuple(map(match.bullseyes, teams)),
        hang_jacks=tuple(map(match.hang_jacks, teams)),
        lines=tuple(
            (address("allfours:game", game_id), tuple((score[t], won == t) for t in teams))
            for game_id, won, score, _hang_jacks in match.lines
        ),
        verdict="" if winner is None else narrator.match_won(winner),
    )


@board_filter
def seat_parts(place: Place, side: str) -> tuple[str, str, str]:
    more = {
        "side": side,
        "level": LEVEL_NAMES.get(place.bot),
        "says": place.said and narration.SAYINGS[place.said],
    }
    seat = parts_of("allfours/display/seat.jinja", place._asdict() | more)
    return seat.before_name, seat.before_clock, seat.end


@board_filter
def spot_parts(spot: Spot, side: str) -> tuple[str, str]:
    drawn = parts_of("allfours/display/spot.jinja", spot._asdict() | {"side": side})
    return drawn.before_name, drawn.end


@board_filter
def story_line(line: tuple[int, Event], narrator: narration.Narrator) -> str:
    number, event = line
    told = narrator.tell(event)
    return format_html('<li value="{}" data-kind="{}">{}</li>', number, event.what, told)


@board_filter
def hand_card(held: tuple[Card, bool, bool, bool]) -> str:
    names = ("card", "is_trump", "is_legal", "is_hinted")
    return draw("allfours/display/hand_card.jinja", dict(zip(names, held, strict=True)))


@board_filter
def kicked_cards(kicks: tuple[tuple[Card, int], ...]) -> str:
    return draw("allfours/display/kicks.jinja", {"kicks": kicks})


@board_filter
def fingerprint_button(fingerprint: str) -> str:
    return draw("allfours/display/fingerprint.jinja", {"digits": fingerprint[:6]})


@board_filter
def score_bar(teams: Teams, trumps: Suit | None, target: int) -> str:
    return draw(
        "allfours/display/score.jinja", {"teams": teams, "trumps": trumps, "target": target}
    )


@board_filter
def count_list(points: Story, narrator: narration.Narrator) -> str:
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
