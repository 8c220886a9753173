import sqlite3
import sys
from contextlib import closing
from unittest import mock

import pytest
from django.core.management import CommandError, call_command

from cardsite.ops import copies


def database(path, *migrations):
    with closing(sqlite3.connect(path)) as made, made:
        made.execute("CREATE TABLE games_game (id)")
        made.execute("CREATE TABLE django_migrations (app, name)")
        made.executemany("INSERT INTO django_migrations VALUES (?, ?)", migrations)
    return path


def test_an_earlier_releases_file_lacks_some_migrations(tmp_path):
    missing = copies.missing_migrations(database(tmp_path / "old", ("games", "0001_initial")))
    assert ("accounts", "0001_initial") in missing
    assert ("games", "0001_initial") not in missing


def test_a_later_releases_file_is_refused(tmp_path):
    with pytest.raises(CommandError, match="later release"):
        copies.missing_migrations(database(tmp_path / "new", ("games", "9999_to_come")))


@pytest.mark.parametrize("content", [b"", b"A shopping list" * 100])
def test_another_kind_of_file_is_refused(tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(CommandError, match="not a Cardsite database"):
        copies.missing_migrations(tmp_path / "file")


def test_a_missing_file_is_named_and_not_made(tmp_path):
    with pytest.raises(CommandError, match="no file at"):
        copies.missing_migrations(tmp_path / "absent")
    with pytest.raises(CommandError, match="Cannot copy"):
        copies.copy(database(tmp_path / "site"), tmp_path / "absent" / "backup")
    assert [path.name for path in tmp_path.iterdir()] == ["site"]


def test_a_backup_to_a_path_with_a_slash_goes_into_that_folder(tmp_path, monkeypatch):
    site = database(tmp_path / "site")
    monkeypatch.setattr(copies, "live_file", lambda: site)
    call_command("backup", f"{tmp_path}/backups/")
    assert [path.suffix for path in (tmp_path / "backups").iterdir()] == [".sqlite3"]
    with pytest.raises(CommandError, match="Cannot make the folder"):
        call_command("backup", f"{site}/")


@pytest.fixture
def live(tmp_path, monkeypatch):
    monkeypatch.setattr(copies, "PAGES_AT_A_TIME", 2)
    with closing(sqlite3.connect(tmp_path / "live", isolation_level=None)) as site:
        site.executescript("PRAGMA journal_mode=WAL; CREATE TABLE moves (text)")
        site.execute("INSERT INTO moves VALUES (zeroblob(30000))")
        yield site


def test_a_copy_is_of_one_moment_though_a_move_follows_every_step(live, tmp_path, monkeypatch):
    moves = iter(range(20))

    def move(file):
        live.execute("INSERT INTO moves VALUES (?)", [next(moves)])

    monkeypatch.setattr(copies.os, "fsync", move)
    copies.copy(tmp_path / "live", tmp_path / "copy")
    assert next(moves) > 2
    assert [path.name for path in tmp_path.glob("copy*")] == ["copy"]
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        assert copy.execute("SELECT length(text) FROM moves").fetchall() == [(30000,)]


def test_a_copy_that_is_cut_short_does_not_take_the_name(live, tmp_path):
    with mock.patch.object(copies.os, "fsync", sys.exit), pytest.raises(SystemExit):
        copies.copy(tmp_path / "live", tmp_path / "copy")
    assert [path.name for path in tmp_path.glob("copy*")] == ["copy.partial"]
    copies.copy(tmp_path / "live", tmp_path / "copy")
    assert [path.name for path in tmp_path.glob("copy*")] == ["copy"]
