"""What the tests of outages watch: `/healthz`, and a table where nobody moves."""

from tests.clients import Caller
from tests.faults.players import next_turn, signed_up, table_of
from tests.services import wait_until


def health(server):
    return Caller(server).ask("/healthz")


def until_health_is(status, server):
    wait_until(lambda: health(server).status == status)


class IdleTable:
    """Two people, one of whom has a minute to move. `ask` runs SQL."""

    def __init__(self, server, ask):
        callers = [signed_up(server) for _ in range(2)]
        url = table_of(callers, players=2, clock=60)
        next_turn(callers, url)
        self.ask = ask
        name = url.split("/")[2]
        [(self.game,)] = ask(f"SELECT game_id FROM allfours_table WHERE public_id = '{name}'")

    def due_in(self, moment):
        return f"UPDATE games_game SET due_at = {moment} WHERE id = {self.game}"

    def assert_fresh_clock(self, past):
        later = f"SELECT 1 FROM games_game WHERE id = {self.game} AND due_at > {past}"
        wait_until(lambda: self.ask(later), 20)
        late = f"SELECT text FROM games_move WHERE game_id = {self.game} AND text LIKE '%late'"
        assert self.ask(late) == []
