"""Turns a table and one seat's sight into what the templates draw."""

import re
from collections.abc import Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.allfours import words
from games.allfours.models import Chair, Table
from games.engine.allfours.counting import jack_or_hang_jack
from games.engine.allfours.dealing import kick_points
from games.engine.allfours.moves import Call
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import SEATS, right_of, team_of
from games.engine.allfours.sight import Sight, sight_of
from games.engine.allfours.state import AllFours, Phase
from games.engine.allfours.story import COUNT, Happening, Story
from games.engine.allfours.trick import Trick, strength
from games.engine.cards import Card, Suit
from games.models import Game, Seat

Context = dict[str, Any]

# The viewer sits south, and play goes to their right.
SIDES = ("south", "east", "north", "west")
_SUIT_ORDER = tuple(Suit)
_INDENTATION = re.compile(r"\n\s+")
_EVENTS_ANNOUNCED = 8


def render_board(context: Context) -> str:
    """A board for a socket. Its page supplies the CSRF token."""
    return _INDENTATION.sub("\n", render_to_string(context["template"], context))


def boards_for_players(table: Table, game: Game, state: AllFours) -> dict[str, str]:
    """Each person's own board, by user id."""
    return {
        str(seat.user_id): render_board(game_board(table, game, sight_of(state, seat.number)))
        for seat in game.seats.all()
        if seat.user_id
    }


def waiting_board(table: Table, viewer_id: int | None, has_account: bool) -> Context:
    chairs = {chair.number: chair for chair in table.chairs.all()}
    mine = next((c.number for c in chairs.values() if viewer_id and c.user_id == viewer_id), None)
    rules = Rules(**table.rules)
    places = [
        {
            "number": number,
            "side": SIDES[number],
            "team": team_of(number),
            "chair": (chair := chairs.get(number)),
            "name": chair and _name(chair),
            "is_mine": number == mine,
            "is_host": chair and chair.user_id == table.host_id,
            "partner": (partner := chairs.get(right_of(number, 2))) and _name(partner),
        }
        for number in SEATS
    ]
    return _common(table, rules) | {
        "template": "allfours/waiting.html",
        "places": places,
        "free": len(SEATS) - len(chairs),
        "seat": mine,
        "is_host": viewer_id is not None and viewer_id == table.host_id,
        "has_account": has_account,
        "rated": table.rated and not any(chair.bot for chair in chairs.values()),
        "is_waiting": True,
    }


def game_board(table: Table, game: Game, sight: Sight) -> Context:
    seats = list(game.seats.all())
    narrator = words.Narrator(tuple(_name(seat) for seat in seats), sight.seat)
    ours = team_of(sight.seat or 0)
    return _common(table, sight.rules) | {
        "template": "allfours/board.html",
        "version": game.version,
        "ranking": game.get_unranked_display(),
        "sight": sight,
        "seat": sight.seat,
        "places": _places(sight, seats, narrator),
        "teams": [(narrator.team(team), sight.score[team]) for team in (ours, 1 - ours)],
        "kicks": [(card, kick_points(sight.rules, card)) for card in sight.kicks],
        "hand": _hand(sight),
        "unseen": 0 if sight.hand else sight.held[sight.seat or 0],
        "calls": [
            (move.value, words.CALLS[move]) for move in sight.legal if isinstance(move, Call)
        ],
        "prompt": narrator.prompt(sight),
        "count": _count(sight.story, narrator, ours),
        "last_count": _count(sight.last_count, narrator, ours),
        "last_trick": _last_trick(sight, narrator),
        "hanged": _jack_is_hanged(sight),
        "story": _story(sight, narrator),
        "decider": lambda: narrator.tell(sight.story[-2]),
        "has_won": sight.seat is not None and sight.winner == ours,
        "is_practice": sum(not seat.bot for seat in seats) == 1,
        "is_waiting": not sight.legal and sight.phase is not Phase.OVER,
    }


def _common(table: Table, rules: Rules) -> Context:
    return {
        "id": table.public_id,
        "url": table.get_absolute_url(),
        "stamp": table.stamp,
        "name": words.name_of(rules),
        "rules": rules,
        "options": table.rules,
        "rule_lines": lambda: words.describe_rules(rules),
    }


def _name(sitter: Seat | Chair) -> str:
    if sitter.bot:
        return words.BOT_NAMES[sitter.number]
    return sitter.user.display_name if sitter.user else _("Someone")


def _places(sight: Sight, seats: Sequence[Seat], narrator: words.Narrator) -> list[Context]:
    trick = sight.trick or Trick(0)
    played = dict(trick.plays())
    winning = trick.winner(sight.trumps) if sight.trumps and trick.cards else None
    # What was said in making trumps stays up until the first card is led.
    story = () if played or sight.tricks else sight.story
    said = {event.seat: words.SAYINGS[event.what] for event in story if event.what in words.SAYINGS}
    return [
        {
            "side": side,
            "name": narrator.names[seat := right_of(sight.seat or 0, place)],
            "is_me": seat == sight.seat,
            "is_bot": bool(seats[seat].bot),
            "is_dealer": seat == sight.dealer,
            "has_turn": seat == sight.turn,
            "held": sight.held[seat],
            "card": played.get(seat),
            "led": seat == trick.leader,
            "is_winning": seat == winning,
            "says": said.get(seat, ""),
        }
        for place, side in enumerate(SIDES)
    ]


def _hand(sight: Sight) -> list[Context]:
    """Trumps first, then the other suits in alternating colours, each from high to low."""
    trumps = sight.trumps or sight.kicks[0].suit

    def order(card: Card) -> tuple[int, int]:
        return (_SUIT_ORDER.index(card.suit) - _SUIT_ORDER.index(trumps)) % 4, -strength(card)

    return [
        {"card": card, "is_trump": card.suit is trumps, "is_legal": card in sight.legal}
        for card in sorted(sight.hand, key=order)
    ]


def _count(story: Story, narrator: words.Narrator, ours: int) -> list[Context]:
    return [
        {
            "kind": event.what.value,
            "name": words.POINT_NAMES[event.what],
            "evidence": narrator.evidence(event),
            "chalk": narrator.chalk(event),
            "is_ours": event.team == ours,
        }
        for event in story
        if event.what in COUNT
    ]


def _last_trick(sight: Sight, narrator: words.Narrator) -> list[Context]:
    if not (sight.tricks and sight.trumps):
        return []
    trick = sight.tricks[-1]
    return [
        {"name": narrator.names[seat], "card": card, "won": seat == trick.winner(sight.trumps)}
        for seat, card in trick.plays()
    ]


def _jack_is_hanged(sight: Sight) -> bool:
    """Whether the trick on the table has just hanged the jack."""
    if not (sight.phase is Phase.GATHER and sight.trick and sight.trumps):
        return False
    point = jack_or_hang_jack(sight.trick, sight.trumps)
    return point is not None and point.what is Happening.HANG_JACK


def _story(sight: Sight, narrator: words.Narrator) -> list[tuple[int, str, str]]:
    """The latest events, numbered so that a page can announce each once."""
    numbered = list(enumerate(sight.story, 1000 * sight.deals))[-_EVENTS_ANNOUNCED:]
    return [(number, event.what.value, narrator.tell(event)) for number, event in numbered]
