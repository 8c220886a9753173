"""Sends each player their own board, in their own language, once a move is committed."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils import translation

from games import live
from games.allfours.display.board import OwnViews, draw_boards, own_views
from games.allfours.display.seat_languages import readers_at
from games.allfours.display.shared_view import SharedView, shared_view_of
from games.allfours.play.state import Sitting
from games.models import Game


class Change(NamedTuple):
    """A table as one move left it. The game's row may have moved on again before the commit."""

    group: str
    seated: tuple[int | None, ...]
    shared: SharedView
    views: OwnViews

    def send(self) -> None:
        table = self.shared.table
        # A player's second device, if it is on another process, reads its own board.
        drawn = {"type": "board.drawn", "stamp": table.stamp, "nearest": True}
        with live.all_at_once():
            for language, readers in readers_at(table.public_id).items():
                with translation.override(language):
                    boards = draw_boards(self.shared, (v for v in self.views if v[0] in readers))
                for user_id, board in boards.items():
                    group = reader_group(self.group, int(user_id), language)
                    live.publish(group, drawn | {"board": board})
            news = {"stamp": table.stamp, "seated": self.seated}
            live.publish(self.group, {"type": "table.changed", **news})


def reader_group(table_group: str, user_id: int, language: str) -> str:
    """A board goes only here, so it reaches no other player's socket or process."""
    return f"{table_group}.{user_id}.{language}"


def boards_to_send(game: Game, state: Sitting) -> Callable[[], None]:
    table, seated = game.table, tuple(seat.user_id for seat in game.seating)
    shared, views = shared_view_of(table, game, state), own_views(table, game, state)
    return Change(table.group, seated, shared, views).send
