"""A table's socket. Boards go out on it, and moves and heartbeats come in.

in:   {"version": 12, "move": "JH"}     {"ping": true}
out:  {"board": "<html>", "stamp": 14}  {"board": "<html>", "stamp": 14, "refused": "JH"}
      {"pong": true, "latest": 14, "away": [2], "now": 1700000000000}
      {"chat": true}  {"notice": {...}}  {"summons": "/allfours/ID/"}  {"error": "why"}
"""

import asyncio
import time
from functools import lru_cache, partial
from typing import Any

from django.utils import translation

from accounts import throttle
from accounts.refusals import Refused
from games.allfours.display import seat_languages
from games.allfours.display.board import board_for, render_board
from games.allfours.display.broadcast import reader_group
from games.allfours.models import Table, find_table
from games.allfours.play import actions
from games.allfours.table import absence, presence
from games.allfours.web import buttons
from games.engine.allfours.moves import Move
from games.engine.fields import Json
from games.responses import refusal_context
from games.sockets import GONE, PlayerConsumer, in_group_commit, in_thread, using_cache

QUIET_SECONDS = 10
"""After this long without a board, a heartbeat checks that none was missed."""


_PAGE_WAS_LEFT = (1000, 1001)
"""Close codes. After any other the player may be back in a moment."""


class TableConsumer(PlayerConsumer):
    _drawn: tuple[int, str] | None = None

    @property
    def public_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["public_id"])

    async def opened(self) -> None:
        self.stamp = -1
        self.people: dict[int, int] = {}
        self.away: list[int] | None = None
        # Listen first and read second, so that no change can fall between the two.
        group = Table(public_id=self.public_id).group
        if self.player_id:
            await self.listen_to(reader_group(group, self.player_id, self.language))
        await self.listen_to(group)
        await self.catch_up(checking_in=True)
        await self.pinged()

    async def disconnect(self, code: int) -> None:
        if code in _PAGE_WAS_LEFT and self.player_id:
            await using_cache(presence.depart, self.public_id, self.player_id)

    async def heard(self, sent: Json) -> None:
        try:
            version, chosen = buttons.read_move(sent)
            if self.player_id:
                await using_cache(throttle.spend, "move", self.player_id)
            await in_group_commit(partial(self._move, version, chosen))
        except Table.DoesNotExist:
            await self.close(GONE)
        except Refused as refusal:
            move = sent.get("move")
            is_text = isinstance(move, str) and move.isascii()
            await self.catch_up(refusal, move if is_text else None)

    async def pinged(self) -> None:
        away = await using_cache(self._check_in)
        # With `latest`, a browser can tell that a board never reached it.
        now = int(time.time() * 1000)
        await self.say({"pong": True, "latest": self.stamp, "away": away, "now": now})
        has_changed, self.away = self.away not in (None, away), away
        if has_changed or time.monotonic() - self.checked_at > QUIET_SECONDS:
            await self.catch_up(checking_in=True)

    async def board_drawn(self, news: dict[str, Any]) -> None:
        """It comes just ahead of the news of its move."""
        self._drawn = news["stamp"], news["board"]

    async def table_changed(self, news: dict[str, Any]) -> None:
        """Only a move says who is seated."""
        stamp, drawn, self._drawn = news["stamp"], self._drawn, None
        if "seated" not in news:
            await self.catch_up()
            return
        if stamp <= self.stamp:
            # A move that raced a change to its table is stamped as if there had been no change.
            if self.player_id in self.people.values():
                await self.catch_up()
            return
        self.people = {seat: user for seat, user in enumerate(news["seated"]) if user}
        if drawn and drawn[0] == stamp:
            await self._send_board(*drawn)
        elif self.player_id in self.people.values():
            await self.catch_up()
        else:
            shared = _for_onlookers(self.public_id, stamp, self.language)
            await self._send_board(*await asyncio.shield(shared))

    async def chat_changed(self, news: dict[str, Any]) -> None:
        """Only a nudge: what each reader may see is for the chat's view to say."""
        await self.say({"chat": True})

    async def catch_up(
        self, refusal: Refused | None = None, move: str | None = None, checking_in: bool = False
    ) -> None:
        self.checked_at = time.monotonic()
        try:
            current = await in_thread(self._read_board, refusal, checking_in)
        except Table.DoesNotExist:
            await self.close(GONE)
            return
        if current:
            await self._send_board(*current, refused=move)

    async def _send_board(self, stamp: int, board: str, refused: str | None = None) -> None:
        self.stamp, self.checked_at = stamp, time.monotonic()
        await self.say({"board": board, "stamp": stamp} | ({"refused": refused} if refused else {}))

    def _check_in(self) -> list[int]:
        presence.arrive(self.public_id, self.player_id)
        return presence.away_among(self.public_id, self.people)

    def _move(self, version: int, move: Move) -> None:
        table = find_table(public_id=self.public_id)
        # Its seats' users were read with it, so one who has just been banned is seen to be.
        seated = (each.user for each in table.sitters() if each.user_id == self.player_id)
        actions.make_move(next(seated, None), table, version, move)

    def _read_board(self, refusal: Refused | None, checking_in: bool) -> tuple[int, str] | None:
        table = find_table(public_id=self.public_id)
        if checking_in:
            table = absence.check_in(table, self.player_id)
        self.people = presence.people_at(table)
        if self.player_id and self.player_id in self.people.values():
            seat_languages.note(self.public_id, self.player_id, self.language)
        if table.stamp <= self.stamp and not refusal:
            return None
        context = board_for(table, self.player())
        return table.stamp, render_board(context | refusal_context(refusal))


@lru_cache(maxsize=64)
def _for_onlookers(public_id: str, stamp: int, language: str) -> asyncio.Task[tuple[int, str]]:
    """However many are watching a game, each of its boards is drawn once in each language."""

    @translation.override(language)
    def read() -> tuple[int, str]:
        table = find_table(public_id=public_id)
        return table.stamp, render_board(board_for(table, None))

    return asyncio.create_task(in_thread(read))
