"""Turns a table's shared view and one seat's own view into what the templates draw."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import TypeVar

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.languages import isolated
from accounts.models import User
from games.ai.allfours.coach import Reason
from games.allfours.display import coach_words, narration, reserved_room
from games.allfours.display.fragments import LastTrick, LookBack, count_of, match_sheet, sides_for
from games.allfours.display.own_view import Coaching, OwnView, own_view_of
from games.allfours.display.shared_view import SharedView, shared_view_of
from games.allfours.display.table_facts import about
from games.allfours.display.waiting_room import waiting_board
from games.allfours.models import Table
from games.allfours.play import guided_hand
from games.allfours.play.referee import REFEREE
from games.allfours.play.state import Sitting
from games.allfours.table import last_change
from games.board_templates import Context, draw, remembered
from games.engine.allfours.moves import Call, Move, parse_move
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import team_of
from games.engine.allfours.sight import Sight
from games.engine.allfours.state import Phase
from games.engine.allfours.trick import strength
from games.engine.cards import PACK, Card, Suit
from games.models import Game, Unranked

T = TypeVar("T")
OwnViews = Iterable[tuple[int, OwnView]]
"""Each with its player's user id."""

_SUIT_ORDER = tuple(Suit)


def render_board(context: Context) -> str:
    """A board for a socket. Its page supplies the CSRF token."""
    return draw(context["template"], context, context.get("language"))


def board_for(table: Table, visitor: User | None) -> Context:
    seat = table.place_of(visitor.pk if visitor else None)
    is_turned_away = bool(table.game) and seat is None and not table.spectators
    if table.closed_at or is_turned_away:
        return _shut_board(table, visitor, is_turned_away)
    if table.game is None:
        return waiting_board(table, visitor)
    return game_board(table, table.game, REFEREE.load(table.game), seat)


def game_board(table: Table, game: Game, sitting: Sitting, seat: int | None) -> Context:
    shared = shared_view_of(table, game, sitting)
    return _board(shared, _common(shared), own_view_of(table, game, sitting, seat))


def boards_for_players(table: Table, game: Game, sitting: Sitting) -> dict[str, str]:
    """Each person's own board, by user id."""
    return draw_boards(shared_view_of(table, game, sitting), own_views(table, game, sitting))


def own_views(table: Table, game: Game, sitting: Sitting) -> OwnViews:
    return tuple(
        (seat.user_id, own_view_of(table, game, sitting, seat.number))
        for seat in game.seating
        if seat.user_id
    )


def draw_boards(shared: SharedView, views: OwnViews) -> dict[str, str]:
    """By user id, in the active language."""
    common = _common(shared)
    return {str(user_id): render_board(_board(shared, common, own)) for user_id, own in views}


def narrator_for(game: Game, seat: int | None) -> narration.Narrator:
    names = tuple(isolated(narration.name_at(each)) for each in game.seating)
    return narration.Narrator(names, seat, get_language())


def sorted_hand(hand: Iterable[Card], trumps: Suit) -> list[Card]:
    """Trumps first, then the other suits in alternating colours, each from high to low."""
    return sorted(hand, key=_order_under(trumps).__getitem__)


def _shut_board(table: Table, visitor: User | None, is_turned_away: bool) -> Context:
    has_replay = table.closed_at and not is_turned_away
    return about(table, Rules(**table.rules)) | {
        "template": "allfours/display/shut.html",
        "has_moved": table.moved_to_id is not None,
        "is_closed": table.closed_at is not None,
        "is_turned_away": is_turned_away,
        "has_account": visitor is not None and not visitor.is_guest,
        "told": last_change.told_to(visitor, table) if last_change.is_of_closing(table) else "",
        "replay": table.game.get_absolute_url() if table.game and has_replay else "",
        **(reserved_room.once_closed(table, visitor) if table.reserved else {}),
    }


def _common(shared: SharedView) -> Context:
    """What is the same on every board of one language."""
    language, names = get_language(), tuple(map(str, shared.names))
    return shared.table.context() | {
        "template": "allfours/display/board.jinja",
        "language": language,
        "game_id": shared.game_id,
        "version": shared.version,
        "ranking": shared.unranked and Unranked(shared.unranked).label,
        "lost_its_rating": shared.lost_its_rating,
        "fingerprint": shared.fingerprint,
        "names": names,
        "faces": shared.faces,
        "lifts": shared.lifts,
        "isolated_names": _isolated(language, names),
        "due": shared.due,
        "kicks": shared.kicks,
        "news": shared.news,
        "points": shared.points,
        "hanged": shared.is_hanged,
    }


def _board(shared: SharedView, common: Context, own: OwnView) -> Context:
    sight, seat = own.sight, own.sight.seat
    south = seat or 0
    has_left = seat is not None and shared.places[seat].is_gone
    is_gone = has_left and sight.phase is not Phase.OVER
    legal = () if is_gone else sight.legal
    narrator = narration.Narrator(common["isolated_names"], seat, common["language"])
    ours, sides = team_of(south), sides_for(sight.rules.seats)
    team_names = narrator.team(ours), narrator.team(1 - ours)
    coaching = _coaching(own.coaching, sight, narrator.names) if own.coaching else {}
    match = shared.match and match_sheet(shared.match, narrator)
    last_trick = sight.tricks[-1] if sight.tricks else None
    return {
        **common,
        **coaching,
        "voice": own.voice,
        "sight": sight,
        "seat": seat,
        "narrator": narrator,
        "is_my_turn": bool(legal),
        "is_gone": is_gone,
        "places": _round_the_table(shared.places, south, sides),
        "spots": _round_the_table(shared.spots, south, sides),
        "ours": ours,
        "team_names": team_names,
        "teams": ((team_names[0], sight.score[ours]), (team_names[1], sight.score[1 - ours])),
        "match": match,
        "hand": _hand(sight, legal, coaching.get("hinted")),
        "unseen": 0 if sight.hand else sight.held[south],
        "calls": [(move.value, narration.CALLS[move]) for move in legal if isinstance(move, Call)],
        "prompt": _("Everyone has left: the game is paused.")
        if shared.is_stopped
        else narrator.prompt(sight),
        "count": partial(count_of, shared.points, narrator),
        "last_trick": LastTrick(narrator.names, last_trick, sight.trumps),
        "past": LookBack(narrator, sight.last_count, match, shared.fingerprint),
        "decider": narrator.tell(sight.story[-2]) if own.ending else "",
        "has_won": seat is not None and sight.winner == ours and not has_left,
        "ending": own.ending,
        "is_waiting": not (legal or coaching.get("goes_on")) or "hint_is_coming" in coaching,
    }


@remembered
def _isolated(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(isolated, names))


def _round_the_table(each: tuple[T, ...], south: int, sides: Sequence[str]) -> list[tuple[str, T]]:
    return list(zip(sides, each[south:] + each[:south], strict=True))


@cache
def _order_under(trumps: Suit) -> dict[Card, tuple[int, int]]:
    first = _SUIT_ORDER.index(trumps)
    suits = _SUIT_ORDER[first:] + _SUIT_ORDER[:first]
    return {card: (suits.index(card.suit), -strength(card)) for card in PACK}


def _hand(
    sight: Sight, legal: Sequence[Move], hinted: str | None
) -> list[tuple[Card, bool, bool, bool]]:
    """Each card, and whether it is a trump, legal, and hinted at."""
    trumps = sight.trumps or sight.kicks[0].suit
    return [
        (card, card.suit is trumps, card in legal, bool(hinted) and str(card) == hinted)
        for card in sorted_hand(sight.hand, trumps)
    ]


def _coaching(coaching: Coaching, sight: Sight, names: Sequence[str]) -> Context:
    said: Context = {"hint_costs": coaching.hint_costs, "goes_on": coaching.goes_on}
    if coaching.is_taught:
        said["lesson"] = guided_hand.words_for(sight, names)
    if not (hint := coaching.hint):
        return said
    if hint.is_coming:
        return said | {"hint_is_coming": True, "hint": _("Thinking about your hand…")}
    if not hint.move:
        return said | {"hint": _("The coach stopped before it had a hint. Ask again.")}
    advice = coach_words.advice(parse_move(hint.move), Reason[hint.reason])
    return said | {"hinted": hint.move, "hint": advice}
