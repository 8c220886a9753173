"""The parts of a board that outlast a move. Each is drawn once, and then remembered."""

from typing import NamedTuple

from games.allfours import words
from games.drawing import Context, board_filter, draw
from games.engine.allfours.seats import team_of
from games.engine.allfours.story import COUNT, Story
from games.engine.allfours.trick import Trick
from games.engine.cards import Card, Suit

Teams = tuple[tuple[str, int], ...]
"""Each team's name and score, the viewer's first."""


class Held(NamedTuple):
    card: Card
    is_trump: bool
    is_legal: bool
    is_hinted: bool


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


def count_of(story: Story, narrator: words.Narrator) -> list[Context]:
    return [
        {
            "kind": event.what.value,
            "name": words.POINT_NAMES[event.what],
            "evidence": narrator.evidence(event),
            "chalk": narrator.chalk(event),
            "is_ours": event.team == team_of(narrator.seat or 0),
        }
        for event in story
        if event.what in COUNT
    ]


@board_filter
def hand_card(held: Held) -> str:
    return draw("allfours/hand_card.jinja", held._asdict())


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
