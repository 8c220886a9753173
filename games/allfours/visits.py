"""What one visitor sees and sends at a table, whether by page or by socket."""

from collections.abc import Callable

from accounts.models import User
from games import inputs
from games.allfours import (
    actions,
    choices,
    closing,
    coaching,
    lobby,
    matches,
    news,
    tables,
    visitors,
)
from games.allfours.board import game_board
from games.allfours.models import Table
from games.allfours.referee import REFEREE
from games.allfours.scene import about
from games.allfours.waiting import waiting_board
from games.drawing import Context
from games.engine.allfours.moves import parse_move
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import SEATS


def board_for(table: Table, visitor: User | None) -> Context:
    seat = table.place_of(visitor.pk if visitor else None)
    is_turned_away = bool(table.game) and seat is None and not table.spectators
    if table.closed_at or is_turned_away:
        shut = {"template": "allfours/shut.html", "is_turned_away": is_turned_away}
        shut["told"] = news.told_to(visitor, table) if news.is_of_closing(table) else ""
        return about(table, Rules(**table.rules)) | shut
    if table.game is None:
        return waiting_board(table, visitor)
    return game_board(table, table.game, REFEREE.load(table.game), seat)


def send_move(table: Table, visitor: User | None, sent: inputs.Sent) -> None:
    version = inputs.version(sent)
    actions.move(visitor, table, version, inputs.parsed(parse_move, inputs.field(sent, "move")))


def send_request(table: Table, player: User, sent: inputs.Sent) -> None:
    """Do what a board's button asks, other than a move."""
    visitors.arrive(table.public_id, player.pk)
    if "do" in sent:
        _REQUESTS[inputs.choice(sent, "do", _REQUESTS)](player, table)
    elif "rematch" in sent:
        partners = inputs.choice(sent, "rematch", (matches.SAME, matches.SWAP))
        matches.ask_for_rematch(player, table, partners)
    elif "step" in sent:
        actions.go_on_with_lesson(player, table, inputs.version({"version": sent["step"]}))
    elif "bots" in sent:
        tables.seat_bots(player, table, {seat: choices.read_level(sent, seat) for seat in SEATS})
    elif "bot" in sent:
        # "2", or "2 expert".
        number, _, level = str(sent["bot"]).partition(" ")
        seat = inputs.number({"bot": number}, "bot", 3)
        asked = {"level": level} if level else sent
        tables.seat_bots(player, table, {seat: choices.read_level(asked, seat)})
    elif "free" in sent:
        tables.free_chair(player, table, *_chair_named(sent, "free"))
    elif "partner" in sent:
        tables.make_partner(player, table, *_chair_named(sent, "partner"))
    else:
        tables.sit(player, table, inputs.number(sent, "sit", 3))
        lobby.queue_if_paired(table)


def _chair_named(sent: inputs.Sent, name: str) -> tuple[int, int | None]:
    """Its number, and then perhaps the id of the chair that the page showed there."""
    number, _, chair_id = str(sent[name]).partition(" ")
    known = inputs.number({name: chair_id}, name, 10**11 - 1) if chair_id else None
    return inputs.number({name: number}, name, 3), known


_REQUESTS: dict[str, Callable[[User, Table], None]] = {
    "start": tables.start_by_hand,
    "close": closing.close_as_host,
    "leave": actions.leave,
    "return": actions.come_back,
    "hint": coaching.ask_for_hint,
    "withdraw": matches.withdraw_request,
    "regroup": matches.go_on_without_the_absent,
}
