"""The parts of a board that outlast a move. Each is drawn once, and then remembered."""

from functools import lru_cache
from typing import NamedTuple

from games.allfours import words
from games.allfours.scoresheet import Match
from games.drawing import board_filter, draw
from games.engine.allfours.seats import team_of
from games.engine.allfours.story import COUNT, Story
from games.engine.allfours.trick import Trick
from games.engine.cards import Card, Suit
from games.ids import address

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


class LookBack(NamedTuple):
    narrator: words.Narrator
    last_trick: Trick | None
    trumps: Suit | None
    last_count: Story
    match: MatchSheet | None
    fingerprint: str


class Point(NamedTuple):
    kind: str
    name: object
    evidence: str
    chalk: str
    is_ours: bool


def count_of(story: Story, narrator: words.Narrator) -> list[Point]:
    ours = team_of(narrator.seat or 0)
    return [
        Point(
            e.what,
            words.POINT_NAMES[e.what],
            narrator.evidence(e),
            narrator.chalk(e),
            e.team == ours,
        )
        for e in story
        if e.what in COUNT
    ]


@lru_cache(maxsize=6000)
def match_sheet(match: Match, narrator: words.Narrator) -> MatchSheet:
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
def hand_card(held: tuple[Card, bool, bool, bool]) -> str:
    names = ("card", "is_trump", "is_legal", "is_hinted")
    return draw("allfours/hand_card.jinja", dict(zip(names, held, strict=True)))


@board_filter
def kicked_cards(kicks: tuple[tuple[Card, int], ...]) -> str:
    return draw("allfours/kicks.jinja", {"kicks": kicks})


@board_filter
def score_bar(teams: Teams, trumps: Suit | None, target: int) -> str:
    return draw("allfours/score.jinja", {"teams": teams, "trumps": trumps, "target": target})


@board_filter
def count_list(points: Story, narrator: words.Narrator) -> str:
    return draw("allfours/count.jinja", {"count": count_of(points, narrator)})


@board_filter
def scoresheet(match: MatchSheet) -> str:
    return draw("allfours/scoresheet.jinja", {"match": match})


@board_filter
def looked_back(past: LookBack) -> str:
    trick, names, plays = past.last_trick, past.narrator.names, []
    if trick and past.trumps:
        winner = trick.winner(past.trumps)
        plays = [(names[seat], card, seat == winner) for seat, card in trick.plays()]
    return draw("allfours/look_back.jinja", past._asdict() | {"last_trick": plays})
