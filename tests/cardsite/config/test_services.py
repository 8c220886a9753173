import environ
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from cardsite.config import services


@pytest.mark.skipif(connection.vendor != "sqlite", reason="SQLite's own setting")
def test_sqlite_asks_macos_to_flush_the_drive(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.parametrize("typed", ["soon", "0", "-1", "nan", "1e9"])
def test_a_bad_time_limit_is_named(monkeypatch, typed):
    monkeypatch.setenv("LIMIT", typed)
    with pytest.raises(ImproperlyConfigured, match="LIMIT must be from"):
        services.seconds(environ.Env(), "LIMIT", 5)
