"""Fills a scratch database with made-up players and results, far faster than playing would.

The games have no cards or log, so they can be listed and counted but not replayed.
"""

from contextlib import contextmanager
from datetime import timedelta
from random import Random

from django.db import connection, transaction
from django.test.utils import setup_databases, teardown_databases
from django.utils import timezone

from accounts.models import User
from games.engine.klondike.rules import PRESETS
from games.ids import ALPHABET, LENGTH
from games.models import Category, Game, Kind, Result, Seat

RESULTS_EACH = 10
SPAN = timedelta(days=180)
REGULAR = 1
"""The id of a player who has over one result in every hundred, so that their history grows too."""

_GRADES = (Category.RANDOM, Category.EASY, Category.MEDIUM, Category.HARD)


@contextmanager
def scratch_database():
    """An empty, migrated database, which is thrown away afterwards."""
    made = setup_databases(verbosity=0, interactive=False, serialized_aliases=())
    try:
        yield
    finally:
        teardown_databases(made, verbosity=0)


def name_of(player):
    return f"sample-{player:06}"


@transaction.atomic
def fill(players, seed=0):
    """Add players with the ids 1 to `players`, and ten times as many results, to an empty site.

    Everyone has played `relaxed-1` on an easy deal, so that ladder is as long as one can be.
    Standings are left for `rebuild_standings` to count.
    """
    chance, now, wanted = Random(seed), timezone.now(), players * RESULTS_EACH
    users, games, seats, results = tables = [_Rows(each) for each in (User, Game, Seat, Result)]
    for player in range(1, players + 1):
        users.add(username=name_of(player), name_key=name_of(player), password="!")
    newcomers = chance.sample(range(1, players + 1), players)
    while results.count < wanted:
        ended_at = now - SPAN * (1 - results.count / wanted)
        first = REGULAR if chance.random() < 0.019 else chance.randint(1, players)
        if newcomers and chance.random() < 0.3:
            shared, outcomes = _klondike(chance, newcomers.pop(), ended_at, is_usual=True)
        elif chance.random() < 0.1:
            shared, outcomes = _all_fours(chance, first, players)
        else:
            shared, outcomes = _klondike(chance, first, ended_at, chance.random() < 0.8)
        duration = timedelta(seconds=60 + chance.expovariate(1 / 300))
        shared["ended_at"] = ended_at
        times = {"started_at": ended_at - duration, "moved_at": ended_at}
        game = games.add(public_id="".join(chance.choices(ALPHABET, k=LENGTH)), **shared, **times)
        for seat, (player, outcome) in enumerate(outcomes.items()):
            seats.add(game_id=game, number=seat, user_id=player)
            who = {"game_id": game, "seat": seat, "user_id": player, "entrant": player}
            results.add(ranked=True, duration=duration, **who, **shared, **outcome)
    for table in tables:
        table.flush()


def _klondike(chance, player, ended_at, is_usual):
    shared = {"kind": Kind.KLONDIKE, "preset": "relaxed-1", "category": Category.EASY}
    if not is_usual and chance.random() < 0.5:
        shared |= {"category": Category.DAILY, "day": ended_at.date()}
    elif not is_usual:
        shared |= {"preset": chance.choice(list(PRESETS)), "category": chance.choice(_GRADES)}
    won = chance.random() < 0.3 + player % 50 / 100
    home = 52 if won else chance.randrange(30)
    outcome = {"won": won, "score": 10 * home, "moves": chance.randint(90, 220)}
    return shared, {player: outcome | {"details": {"cards_home": home, "vegas": 5 * home - 52}}}


def _all_fours(chance, first, players):
    """Players keep to one partner, and meet anybody."""
    pairs = players // 2
    ours = (first - 1) // 2 % pairs
    theirs = (ours + chance.randrange(1, pairs)) % pairs
    score = chance.sample([14, chance.randrange(14)], 2)
    hang_jacks = [chance.randrange(2), chance.randrange(2)]
    flags = {"abandoned": False, "spared": False, "against_experts": False}
    outcomes = {
        2 * pair + member: {
            "won": score[team] == 14,
            "score": score[team],
            "details": {"against": score[1 - team], "hang_jacks": hang_jacks[team], **flags},
        }
        for member in (1, 2)
        for team, pair in enumerate((ours, theirs))
    }
    return {"kind": Kind.ALL_FOURS, "preset": "classic"}, outcomes


class _Rows:
    """Inserts into one empty table with plain SQL: model instances would take ten times as long."""

    _BLANKS = {Game: {"rules": {}, "rules_version": 1, "opening": {}, "snapshot": {}}}

    def __init__(self, model):
        self.count, self.waiting, self.database = 0, [], transaction.get_connection()
        blank = model(**self._BLANKS.get(model, {}))
        self.fields = {f.attname: f for f in model._meta.concrete_fields if not f.primary_key}
        self.defaults = {name: self._stored(name, getattr(blank, name)) for name in self.fields}
        columns = ", ".join(connection.ops.quote_name(f.column) for f in self.fields.values())
        marks = ", ".join(["%s"] * len(self.fields))
        self.sql = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({marks})"

    def add(self, **values):
        """Gives the id that the row will have."""
        row = self.defaults | {name: self._stored(name, value) for name, value in values.items()}
        self.waiting.append(tuple(row.values()))
        if len(self.waiting) >= 10_000:
            self.flush()
        self.count += 1
        return self.count

    def flush(self):
        with connection.cursor() as cursor:
            cursor.executemany(self.sql, self.waiting)
        self.waiting = []

    def _stored(self, name, value):
        if isinstance(value, int | str):
            return value
        return self.fields[name].get_db_prep_save(value, self.database)
