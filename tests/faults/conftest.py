import sqlite3
from contextlib import closing

import pytest

from tests.server import Server


class SQLiteSite(Server):
    def __init__(self, data, **environment):
        super().__init__(data, **environment)
        self.file = data / "cardsite.sqlite3"

    def ask(self, sql):
        with closing(sqlite3.connect(self.file, timeout=20)) as database, database:
            return database.execute(sql).fetchall()


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """One for all, since most of a first start goes on migrating."""
    return tmp_path_factory.mktemp("site")


@pytest.fixture
def server(folder):
    with SQLiteSite(folder) as server:
        yield server


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("limited"), CARDSITE_RATE_LIMITS="on") as server:
        yield server
        assert server.errors() == ""
