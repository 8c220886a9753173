"""How a game of All Fours is stored and paced.

Beside the players' moves the log has the server's steps: `deal` with the pack in order,
and `next` for a further kick, a gathered trick or a counted point.
"""

from django.conf import settings

from games import live
from games.allfours.board import boards_for_players
from games.engine.allfours import snapshot
from games.engine.allfours.game import carry_on, deal, play
from games.engine.allfours.moves import parse_move
from games.engine.allfours.record import Record
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import SEATS, opponents_of, team_of
from games.engine.allfours.state import AllFours, Phase
from games.engine.cards import Cards, read_cards, write_cards
from games.engine.fields import Json
from games.models import Game, Kind
from games.referee import Entry, Outcome, Referee
from games.store import log_of

NEXT = Entry(None, "next")
_DEAL = "deal "

# Seconds for everyone to take in what just happened.
_TABLE_PAUSES = {Phase.RUN: 1.8, Phase.GATHER: 1.4, Phase.COUNT: 1.2, Phase.DEAL: 3.2}
_BOT_PAUSES = {Phase.BEG: 2.0, Phase.ANSWER: 1.6, Phase.PLAY: 0.8}


class AllFoursReferee(Referee[AllFours]):
    kind = Kind.ALL_FOURS
    rules_version = 1

    def start(self, game: Game) -> AllFours:
        return AllFours(Rules(**game.rules), game.opening["dealer"])

    def load(self, game: Game) -> AllFours:
        return snapshot.load(Rules(**game.rules), game.snapshot)

    def dump(self, state: AllFours) -> Json:
        return snapshot.dump(state)

    def apply(self, state: AllFours, entry: Entry) -> AllFours:
        if entry.seat is not None:
            return play(state, entry.seat, parse_move(entry.text))
        return carry_on(state) if entry == NEXT else deal(state, _pack_in(entry))

    def outcomes(self, state: AllFours) -> dict[int, Outcome]:
        return {seat: _outcome(state, seat) for seat in SEATS} if state.is_over else {}

    def pause(self, game: Game, state: AllFours) -> float | None:
        if state.turn is None:
            seconds = _TABLE_PAUSES.get(state.phase)
        else:
            seconds = _BOT_PAUSES[state.phase] if game.seats.all()[state.turn].bot else None
        return None if seconds is None else seconds * float(settings.PACE)

    def announce(self, game: Game, state: AllFours) -> None:
        table = game.table
        boards = boards_for_players(table, game, state)
        live.publish(table.group, {"type": "table.changed", "stamp": table.stamp, "boards": boards})


REFEREE = AllFoursReferee()


def deal_entry(pack: Cards) -> Entry:
    return Entry(None, _DEAL + write_cards(pack))


def record_of(game: Game) -> Json:
    log = log_of(game)
    packs = tuple(_pack_in(entry) for entry in log if entry.text.startswith(_DEAL))
    moves = tuple(entry.text for entry in log if entry.seat is not None)
    return Record(Rules(**game.rules), game.opening["dealer"], packs, moves).to_json()


def _pack_in(entry: Entry) -> Cards:
    return read_cards(entry.text.removeprefix(_DEAL))


def _outcome(state: AllFours, seat: int) -> Outcome:
    team = team_of(seat)
    details = {"against": state.score[opponents_of(seat)], "hang_jacks": state.hang_jacks[team]}
    return Outcome(won=state.winner == team, score=state.score[team], details=details)
