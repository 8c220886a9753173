"""A game as its table knows it, and the log entries that move it on.

| seat | text | means |
|---|---|---|
| a player's | `JH` | their move |
| a player's | `JH late`, `JH stand-in` | a bot's move for them: at a timeout, or in their absence |
| none | `deal SALT AS 7H …` | the next pack, in order |
| none | `next` | a further kick, a gathered trick or a counted point |
| none | `leave 2`, `return 2` | a player gives their seat to a bot, or takes it back |
| none | `concede 0` | a team gives the game up |

Leaving is logged like a move, so that one version settles every race between the two.
"""

import hashlib
import secrets
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from games.allfours.play.timeouts import Attendance
from games.engine.allfours.game import carry_on, deal, play
from games.engine.allfours.moves import Move, parse_move
from games.engine.allfours.state import AllFours
from games.engine.cards import Cards, read_cards, write_cards
from games.referee import Entry

NEXT = Entry(None, "next")
LATE, STAND_IN = "late", "stand-in"


class Deal(NamedTuple):
    salt: str
    pack: Cards

    @property
    def text(self) -> str:
        return f"{self.salt} {write_cards(self.pack)}"

    @property
    def fingerprint(self) -> str:
        """Commits the server to this pack. Without the salt it says nothing of the cards."""
        return hashlib.sha256(self.text.encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Sitting:
    play: AllFours
    attendance: Attendance = field(default_factory=Attendance)
    fingerprint: str = ""
    keeps_deadline: bool = field(default=False, compare=False)
    """The last entry left the turn as it was, so nobody gains time by coming and going."""
    conceded_by: int | None = None

    @property
    def winner(self) -> int | None:
        return self.play.winner if self.conceded_by is None else 1 - self.conceded_by

    def after(self, entry: Entry) -> "Sitting":
        word, _, rest = entry.text.partition(" ")
        if entry.seat is not None:
            played = play(self.play, entry.seat, parse_move(word))
            return Sitting(played, self._attendance_after(entry.seat, rest), self.fingerprint)
        if entry == NEXT:
            return Sitting(carry_on(self.play), self.attendance, self.fingerprint)
        if dealt := deal_in(entry):
            return Sitting(deal(self.play, dealt.pack), self.attendance, dealt.fingerprint)
        if word == "concede":
            return replace(self, conceded_by=int(rest))
        seat = int(rest)
        if word == "leave":
            attendance = self.attendance.after_leaving(seat, self.play.score)
        else:
            attendance = self.attendance.after_return(seat)
        return replace(self, attendance=attendance, keeps_deadline=seat != self.play.turn)

    def _attendance_after(self, seat: int, mover: str) -> Attendance:
        if mover == LATE:
            return self.attendance.after_timeout(seat, self.play.score)
        return self.attendance.after_stand_in() if mover else self.attendance.after_own_move(seat)


def move_entry(seat: int, move: Move, mover: str = "") -> Entry:
    return Entry(seat, f"{move} {mover}".strip())


def deal_entry(pack: Cards) -> Entry:
    return Entry(None, f"deal {Deal(secrets.token_hex(16), pack).text}")


def leave_entry(seat: int) -> Entry:
    return Entry(None, f"leave {seat}")


def return_entry(seat: int) -> Entry:
    return Entry(None, f"return {seat}")


def concede_entry(team: int) -> Entry:
    return Entry(None, f"concede {team}")


def deal_in(entry: Entry) -> Deal | None:
    if not entry.text.startswith("deal "):
        return None
    _, salt, cards = entry.text.split(" ", 2)
    return Deal(salt, read_cards(cards))
