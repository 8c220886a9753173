"""What one visitor sees and sends at a table, whether by page or by socket."""

from accounts.models import User
from games import inputs, store
from games.allfours import actions
from games.allfours.board import Context, game_board, waiting_board
from games.allfours.models import Table
from games.allfours.referee import REFEREE
from games.engine.allfours.moves import parse_move
from games.engine.allfours.sight import sight_of


def board_for(table: Table, visitor: User | None) -> Context:
    if table.game is None:
        has_account = visitor is not None and not visitor.is_guest
        return waiting_board(table, visitor.pk if visitor else None, has_account)
    sight = sight_of(REFEREE.load(table.game), store.seat_of(table.game, visitor))
    return game_board(table, table.game, sight)


def send_move(table: Table, visitor: User | None, sent: inputs.Sent) -> None:
    version = inputs.version(sent)
    actions.move(visitor, table, version, inputs.parsed(parse_move, inputs.field(sent, "move")))
