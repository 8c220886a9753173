import sqlite3
from contextlib import closing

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
