"""Turns a table and one seat's sight into what the templates draw."""

from collections.abc import Iterable, Sequence
from functools import cache
from time import time

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import User
from games.ai.allfours.coach import Reason
from games.allfours.display import coach_words, narration
from games.allfours.display.fragments import SIDES as SIDES  # Also known by this name.
from games.allfours.display.fragments import LookBack, count_of, match_sheet
from games.allfours.display.shared_view import Scene, about
from games.allfours.display.waiting_room import waiting_board
from games.allfours.models import Table
from games.allfours.play import guided_hand
from games.allfours.play.outcomes import faces_experts
from games.allfours.play.referee import REFEREE
from games.allfours.play.state import Sitting
from games.allfours.table import news
from games.allfours.talk import phrases
from games.board_templates import Context, draw
from games.engine.allfours.moves import Call, Move, parse_move
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import team_of
from games.engine.allfours.sight import Sight, sight_of
from games.engine.allfours.state import Phase
from games.engine.allfours.trick import strength
from games.engine.cards import PACK, Card, Suit
from games.models import Game

_SUIT_ORDER = tuple(Suit)


def render_board(context: Context) -> str:
    """A board for a socket. Its page supplies the CSRF token."""
    return draw(context["template"], context, context.get("language"))


def board_for(table: Table, visitor: User | None) -> Context:
    seat = table.place_of(visitor.pk if visitor else None)
    is_turned_away = bool(table.game) and seat is None and not table.spectators
    if table.closed_at or is_turned_away:
        shut = {"template": "allfours/display/shut.html", "is_turned_away": is_turned_away}
        shut["told"] = news.told_to(visitor, table) if news.is_of_closing(table) else ""
        return about(table, Rules(**table.rules)) | shut
    if table.game is None:
        return waiting_board(table, visitor)
    return game_board(table, table.game, REFEREE.load(table.game), seat)


def boards_for_players(table: Table, game: Game, sitting: Sitting) -> dict[str, str]:
    """Each person's own board, by user id."""
    scene = Scene(table, game, sitting)
    return {
        str(seat.user_id): render_board(_board(scene, sight_of(sitting.play, seat.number)))
        for seat in game.seating
        if seat.user_id
    }


def game_board(table: Table, game: Game, sitting: Sitting, seat: int | None) -> Context:
    return _board(Scene(table, game, sitting), sight_of(sitting.play, seat))


def _board(scene: Scene, sight: Sight) -> Context:
    """All that is private comes from the seat's sight."""
    table, seat = scene.table, sight.seat
    is_gone = seat in scene.gone and sight.phase is not Phase.OVER
    legal = () if is_gone else sight.legal
    narrator = narration.Narrator(scene.names, seat, scene.language)
    south = seat or 0
    ours = team_of(south)
    coaching = _coaching(table, scene.game, sight)
    match = scene.match and match_sheet(scene.match, narrator)
    return {
        **scene.context,
        **coaching,
        "voice": phrases.voice_at(table, sight.phase, seat is not None),
        "sight": sight,
        "seat": seat,
        "narrator": narrator,
        "is_my_turn": bool(legal),
        "is_gone": is_gone,
        "places": scene.places[south:] + scene.places[:south],
        "spots": scene.spots[south:] + scene.spots[:south],
        "teams": tuple((narrator.team(team), sight.score[team]) for team in (ours, 1 - ours)),
        "match": match,
        "rematch": lambda: _rematch(table, seat),
        "hand": _hand(sight, legal, coaching.get("hinted")),
        "unseen": 0 if sight.hand else sight.held[south],
        "calls": [(move.value, narration.CALLS[move]) for move in legal if isinstance(move, Call)],
        "prompt": _("Everyone has left: the game is paused.")
        if scene.is_stopped
        else narrator.prompt(sight),
        "count": lambda: count_of(scene.points, narrator),
        "past": LookBack(narrator, sight.last_count, match, scene.fingerprint),
        "decider": lambda: narrator.tell(sight.story[-2]),
        "has_won": seat is not None and sight.winner == ours and seat not in scene.gone,
        "ending": scene.ending and scene.ending.seen_from(seat),
        "hint_costs": _hint_costs(scene, seat),
        "is_waiting": not (legal or coaching.get("goes_on")) or "hint_is_coming" in coaching,
    }


def _hint_costs(scene: Scene, seat: int | None) -> bool:
    """Whether a hint would keep a win off the experts' board."""
    may_ask = scene.table.practice and seat is not None
    return may_ask and scene.is_unaided and faces_experts(scene.game, seat or 0)


def narrator_for(game: Game, seat: int | None) -> narration.Narrator:
    return narration.Narrator(tuple(map(narration.name_at, game.seating)), seat, get_language())


def sorted_hand(hand: Iterable[Card], trumps: Suit) -> list[Card]:
    """Trumps first, then the other suits in alternating colours, each from high to low."""
    return sorted(hand, key=_order_under(trumps).__getitem__)


@cache
def _order_under(trumps: Suit) -> dict[Card, tuple[int, int]]:
    first = _SUIT_ORDER.index(trumps)
    return {c: ((_SUIT_ORDER.index(c.suit) - first) % 4, -strength(c)) for c in PACK}


def _hand(
    sight: Sight, legal: Sequence[Move], hinted: str | None
) -> list[tuple[Card, bool, bool, bool]]:
    """Each card, and whether it is a trump, legal, and hinted at."""
    trumps = sight.trumps or sight.kicks[0].suit
    return [
        (card, card.suit is trumps, card in legal, bool(hinted) and str(card) == hinted)
        for card in sorted_hand(sight.hand, trumps)
    ]


def _rematch(table: Table, seat: int | None) -> Context:
    people = [chair for chair in table.chairs.all() if not chair.bot]
    mine = next((chair.wants for chair in people if chair.number == seat), "")
    others = [chair for chair in people if chair.number != seat]
    return {
        "mine": mine,
        "asked": [(narration.name_at(c), c.wants) for c in others if c.wants and c.wants != mine],
        "awaited": [narration.name_at(c) for c in others if mine and c.wants != mine],
    }


def _coaching(table: Table, game: Game, sight: Sight) -> Context:
    coaching: Context = {}
    if sight.seat is None or not table.practice:
        return coaching
    if guided_hand.is_teaching(table, sight):
        coaching |= {
            "lesson": guided_hand.words_for(sight),
            "goes_on": guided_hand.waits(table, sight),
        }
    if table.hint.get("version") != game.version:
        return coaching
    if table.hint.get("due", 0) > time():
        return coaching | {"hint_is_coming": True}
    if "move" not in table.hint:
        return coaching | {"hint": _("The coach stopped before it had a hint. Ask again.")}
    advice = coach_words.name_of(parse_move(table.hint["move"]))
    reason = coach_words.REASONS[Reason[table.hint["reason"]]]
    return coaching | {"hinted": table.hint["move"], "hint": f"{advice}. {reason}"}
