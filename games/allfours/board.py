"""Turns a table and one seat's sight into what the templates draw."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.ai.allfours.coach import Reason
from games.allfours import coach_words, lesson, pacing, phrases, words
from games.allfours.attendance import Attendance
from games.allfours.models import Table
from games.allfours.pieces import Held, LookBack, MatchSheet, count_of
from games.allfours.scoresheet import match_at
from games.allfours.sitting import Sitting
from games.drawing import Context, draw
from games.engine.allfours.counting import jack_or_hang_jack
from games.engine.allfours.dealing import kick_points
from games.engine.allfours.moves import Call, Move, parse_move
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import right_of, team_of
from games.engine.allfours.sight import Sight, sight_of
from games.engine.allfours.state import Phase
from games.engine.allfours.story import COUNT, Happening
from games.engine.allfours.trick import Trick, strength
from games.engine.cards import Card, Suit
from games.ids import address
from games.models import Game

# The viewer sits south, and play goes to their right.
SIDES = ("south", "east", "north", "west")
_SUIT_ORDER = tuple(Suit)
_EVENTS_ANNOUNCED = 8
_MOST_POINTS = 5  # High, Low, Jack, Game and the win end a story.


class Place(NamedTuple):
    side: str
    number: int
    name: str
    is_me: bool
    bot: object
    is_gone: bool
    is_dealer: bool
    has_turn: bool
    held: int
    card: Card | None
    led: bool
    is_winning: bool
    says: object


def render_board(context: Context) -> str:
    """A board for a socket. Its page supplies the CSRF token."""
    return draw(context["template"], context)


def boards_for_players(table: Table, game: Game, sitting: Sitting) -> dict[str, str]:
    """Each person's own board, by user id."""
    return {
        str(seat.user_id): render_board(game_board(table, game, sitting, seat.number))
        for seat in game.seating
        if seat.user_id
    }


def game_board(table: Table, game: Game, sitting: Sitting, seat: int | None) -> Context:
    """The cards come only from the seat's sight. The rest of a sitting is public."""
    sight = sight_of(sitting.play, seat)
    is_gone = seat in sitting.attendance.gone and sight.phase is not Phase.OVER
    is_timed = bool(table.turn_seconds) and pacing.waits_for_a_person(game, sitting)
    is_stopped = pacing.is_deserted(game, sitting)
    legal = () if is_gone else sight.legal
    narrator = narrator_for(game, seat)
    ours = team_of(seat or 0)
    coaching = _coaching(table, game, sight)
    match = _match(table, sight, narrator)
    last_trick = sight.tricks[-1] if sight.tricks else None
    points = tuple(event for event in sight.story[-_MOST_POINTS:] if event.what in COUNT)
    return {
        **about(table, sight.rules),
        **coaching,
        "template": "allfours/board.jinja",
        "game_id": game.public_id,
        "version": game.version,
        "ranking": lambda: game.get_unranked_display(),
        "voice": phrases.voice_at(table, sight.phase, seat is not None),
        "fingerprint": sitting.fingerprint,
        "due": int(game.due_at.timestamp() * 1000) if is_timed and game.due_at else None,
        "sight": sight,
        "seat": seat,
        "narrator": narrator,
        "is_my_turn": bool(legal),
        "is_gone": is_gone,
        "places": _places(sight, game, sitting.attendance, narrator),
        "teams": tuple((narrator.team(team), sight.score[team]) for team in (ours, 1 - ours)),
        "match": match,
        "rematch": lambda: _rematch(table, seat),
        "kicks": tuple((card, kick_points(sight.rules, card)) for card in sight.kicks),
        "hand": _hand(sight, legal, coaching.get("hinted")),
        "unseen": 0 if sight.hand else sight.held[seat or 0],
        "calls": [(move.value, words.CALLS[move]) for move in legal if isinstance(move, Call)],
        "prompt": _("Everyone has left: the game is paused.")
        if is_stopped
        else narrator.prompt(sight),
        "points": points,
        "count": lambda: count_of(points, narrator),
        "past": LookBack(
            narrator, last_trick, sight.trumps, sight.last_count, match, sitting.fingerprint
        ),
        "hanged": _jack_is_hanged(sight),
        "story": _story(sight, narrator),
        "decider": lambda: narrator.tell(sight.story[-2]),
        "has_won": seat is not None and sight.winner == ours,
        "is_waiting": not (legal or coaching.get("goes_on")) or "hint_is_coming" in coaching,
    }


def about(table: Table, rules: Rules) -> Context:
    """What every kind of board says of its table."""
    return {
        "table": table,
        "id": table.public_id,
        "url": table.get_absolute_url(),
        "stamp": table.stamp,
        "name": words.name_of(rules),
        "rules": rules,
        "rule_lines": lambda: words.describe_rules(rules),
        "table_lines": lambda: words.describe_table(table),
    }


def narrator_for(game: Game, seat: int | None) -> words.Narrator:
    return words.Narrator(tuple(map(words.name_at, game.seating)), seat, get_language())


def sorted_hand(hand: Iterable[Card], trumps: Suit) -> list[Card]:
    """Trumps first, then the other suits in alternating colours, each from high to low."""
    first = _SUIT_ORDER.index(trumps)
    return sorted(hand, key=lambda c: ((_SUIT_ORDER.index(c.suit) - first) % 4, -strength(c)))


def _hand(sight: Sight, legal: Sequence[Move], hinted: str | None) -> list[Held]:
    trumps = sight.trumps or sight.kicks[0].suit
    return [
        Held(card, card.suit is trumps, card in legal, bool(hinted) and str(card) == hinted)
        for card in sorted_hand(sight.hand, trumps)
    ]


def _places(
    sight: Sight, game: Game, attendance: Attendance, narrator: words.Narrator
) -> list[Place]:
    trick = sight.trick or Trick(0)
    played = dict(trick.plays())
    winning = trick.winner(sight.trumps) if sight.trumps and trick.cards else None
    # What was said in making trumps stays up until the first card is led.
    story = () if played or sight.tricks else sight.story
    said = {event.seat: words.SAYINGS[event.what] for event in story if event.what in words.SAYINGS}
    return [
        Place(
            side=side,
            number=(seat := right_of(sight.seat or 0, place)),
            name=narrator.names[seat],
            is_me=seat == sight.seat,
            bot=words.LEVEL_NAMES.get(game.seating[seat].bot),
            is_gone=seat in attendance.gone,
            is_dealer=seat == sight.dealer,
            has_turn=seat == sight.turn,
            held=sight.held[seat],
            card=played.get(seat),
            led=seat == trick.leader,
            is_winning=seat == winning,
            says=said.get(seat),
        )
        for place, side in enumerate(SIDES)
    ]


def _match(table: Table, sight: Sight, narrator: words.Narrator) -> MatchSheet | None:
    """A single game has no scoresheet."""
    if table.best_of == 1:
        return None
    match, ours = match_at(table, sight), team_of(sight.seat or 0)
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


def _rematch(table: Table, seat: int | None) -> Context:
    people = [chair for chair in table.chairs.all() if not chair.bot]
    mine = next((chair.wants for chair in people if chair.number == seat), "")
    others = [chair for chair in people if chair.number != seat]
    return {
        "mine": mine,
        "asked": [(words.name_at(c), c.wants) for c in others if c.wants and c.wants != mine],
        "awaited": [words.name_at(c) for c in others if mine and c.wants != mine],
    }


def _coaching(table: Table, game: Game, sight: Sight) -> Context:
    coaching: Context = {}
    if sight.seat is None or not table.practice:
        return coaching
    if lesson.is_teaching(table, sight):
        coaching |= {"lesson": lesson.words_for(sight), "goes_on": lesson.waits(table, sight)}
    if table.hint.get("version") != game.version:
        return coaching
    if "move" not in table.hint:
        return coaching | {"hint_is_coming": True}
    advice = coach_words.name_of(parse_move(table.hint["move"]))
    reason = coach_words.REASONS[Reason[table.hint["reason"]]]
    return coaching | {"hinted": table.hint["move"], "hint": f"{advice}. {reason}"}


def _jack_is_hanged(sight: Sight) -> bool:
    """Whether the trick on the table has just hanged the jack."""
    if not (sight.phase is Phase.GATHER and sight.trick and sight.trumps):
        return False
    point = jack_or_hang_jack(sight.trick, sight.trumps)
    return point is not None and point.what is Happening.HANG_JACK


def _story(sight: Sight, narrator: words.Narrator) -> list[tuple[int, str, str]]:
    """The latest events, numbered so that a page can announce each once."""
    numbered = list(enumerate(sight.story, 1000 * sight.deals))[-_EVENTS_ANNOUNCED:]
    return [(number, event.what, narrator.tell(event)) for number, event in numbered]
