"""Sends each player their own board once a move is committed."""

from games import live
from games.allfours.display.board import boards_for_players
from games.allfours.play.state import Sitting
from games.models import Game


def send_boards(game: Game, state: Sitting) -> None:
    table = game.table
    news = {
        "type": "table.changed",
        "stamp": table.stamp,
        "boards": boards_for_players(table, game, state),
        "seated": [seat.user_id for seat in game.seating],
    }
    live.publish(table.group, news)
