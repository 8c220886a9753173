"""What each button on a table’s board does. All are posted, and a move may come by socket."""

from collections.abc import Callable

from accounts.models import User
from games import inputs
from games.allfours.coach import coaching
from games.allfours.models import Table
from games.allfours.play import actions
from games.allfours.table import closing, lobby, matches, options, presence, rematches, seating
from games.engine.allfours.moves import Move, parse_move


def read_move(sent: inputs.Sent) -> tuple[int, Move]:
    """The version of the board that it was chosen on, and the move."""
    return inputs.version(sent), inputs.parsed(parse_move, inputs.field(sent, "move"))


def send_move(table: Table, visitor: User | None, sent: inputs.Sent) -> None:
    actions.move(visitor, table, *read_move(sent))


def send_request(table: Table, player: User, sent: inputs.Sent) -> None:
    """Do what a board's button asks, other than a move."""
    presence.arrive(table.public_id, player.pk)
    last = table.seats[-1]
    if "do" in sent:
        _REQUESTS[inputs.choice(sent, "do", _REQUESTS)](player, table)
    elif "rematch" in sent:
        partners = inputs.choice(sent, "rematch", (rematches.SAME, rematches.SWAP))
        rematches.ask_for_rematch(player, table, partners)
    elif "step" in sent:
        actions.go_on_with_lesson(player, table, inputs.version({"version": sent["step"]}))
    elif "bots" in sent:
        seating.seat_bots(
            player, table, {seat: options.read_level(sent, seat) for seat in table.seats}
        )
    elif "bot" in sent:
        # "2", or "2 expert".
        number, _, level = str(sent["bot"]).partition(" ")
        seat = inputs.number({"bot": number}, "bot", last)
        asked = {"level": level} if level else sent
        seating.seat_bots(player, table, {seat: options.read_level(asked, seat)})
    elif "free" in sent:
        seating.free_chair(player, table, *_chair_named(sent, "free", last))
    elif "partner" in sent:
        seating.make_partner(player, table, *_chair_named(sent, "partner", last))
    else:
        seating.sit(player, table, inputs.number(sent, "sit", last))
        lobby.queue_if_paired(table)


def _chair_named(sent: inputs.Sent, name: str, last: int) -> tuple[int, int | None]:
    """Its number, and then perhaps the id of the chair that the page showed there."""
    number, _, chair_id = str(sent[name]).partition(" ")
    known = inputs.number({name: chair_id}, name, 10**11 - 1) if chair_id else None
    return inputs.number({name: number}, name, last), known


_REQUESTS: dict[str, Callable[[User, Table], None]] = {
    "start": seating.start_by_hand,
    "close": closing.close_as_host,
    "leave": actions.leave,
    "return": matches.take_seat_back,
    "ready": seating.say_ready,
    "hint": coaching.ask_for_hint,
    "withdraw": rematches.withdraw_request,
    "regroup": rematches.go_on_without_the_absent,
}
