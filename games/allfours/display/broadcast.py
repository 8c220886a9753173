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
        table, boards = self.shared.table, {}
        for language, readers in readers_at(table.public_id).items():
            with translation.override(language):
                theirs = (view for view in self.views if view[0] in readers)
                boards[language] = draw_boards(self.shared, theirs)
        news = {"stamp": table.stamp, "boards": boards, "seated": self.seated}
        live.publish(self.group, {"type": "table.changed", **news})


def boards_to_send(game: Game, state: Sitting) -> Callable[[], None]:
    table, seated = game.table, tuple(seat.user_id for seat in game.seating)
    shared, views = shared_view_of(table, game, state), own_views(table, game, state)
    return Change(table.group, seated, shared, views).send
