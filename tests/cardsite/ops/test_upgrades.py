import sqlite3
from contextlib import closing
from unittest.mock import Mock

import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from cardsite.ops import copies, upgrades

pytestmark = pytest.mark.django_db
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only a file is copied.")


@pytest.fixture
def migrate(monkeypatch):
    monkeypatch.setattr(upgrades, "call_command", migrate := Mock())
    return migrate


@pytest.fixture
def live(tmp_path, monkeypatch):
    path = tmp_path / "cardsite.sqlite3"
    mark(path, 1)
    monkeypatch.setattr(copies, "live_file", lambda: path)
    return path


def mark(path, number=None):
    """Write or read a number that tells one state of a file from another."""
    with closing(sqlite3.connect(path)) as database:
        if number:
            database.execute(f"PRAGMA user_version={number}")
        return database.execute("PRAGMA user_version").fetchone()[0]


def fall_behind():
    last = MigrationRecorder.Migration.objects.filter(app="games").latest("name")
    last.delete()
    return last


def kept(live):
    return sorted(live.parent.glob("before-upgrade-*"))


def test_a_newer_database_is_refused(migrate, live):
    fall_behind()
    MigrationRecorder(connection).record_applied("games", "9999_later")
    with pytest.raises(CommandError, match=r"newer release.*games\.9999_later"):
        upgrades.migrate(print)
    assert not migrate.called
    assert not kept(live)


@pytest.mark.parametrize("is_new", [True, False])
def test_a_new_site_and_one_that_is_up_to_date_are_not_copied(migrate, live, is_new):
    if is_new:
        MigrationRecorder(connection).flush()
    upgrades.migrate(print)
    assert migrate.called
    assert not kept(live)


@on_sqlite
def test_the_copy_comes_first_is_named_and_replaces_that_of_the_last_upgrade(migrate, live):
    mark(live.with_name("before-upgrade-1-to-2.sqlite3"), 9)
    fall_behind()
    migrate.side_effect = lambda *args, **options: mark(live, 2)
    upgrades.migrate(say := Mock())
    [copy] = kept(live)
    assert (mark(copy), mark(live)) == (1, 2)
    assert str(copy) in say.call_args.args[0]


@on_sqlite
def test_starts_that_keep_failing_half_way_neither_pile_up_copies_nor_lose_the_first(migrate, live):
    fall_behind()
    first_step = fall_behind()

    def half_way(*args, **options):
        first_step.save()
        mark(live, 2)
        raise OSError

    migrate.side_effect = half_way
    for _ in range(4):
        with pytest.raises(OSError):  # noqa: PT011
            upgrades.migrate(print)
    assert sorted(map(mark, kept(live))) == [1, 2]


@on_sqlite
def test_without_a_copy_there_is_no_upgrade(migrate, live, monkeypatch):
    fall_behind()
    monkeypatch.setattr(copies, "live_file", lambda: live.parent / "gone" / live.name)
    with pytest.raises(CommandError, match=r"nothing was changed\. Cannot copy"):
        upgrades.migrate(print)
    assert not migrate.called
