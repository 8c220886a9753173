from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from django.core.exceptions import ImproperlyConfigured

from cardsite.config.folders import data_folder, secret_key


def test_first_starts_at_once_agree_on_one_secret_key_without_hard_links(tmp_path, monkeypatch):
    monkeypatch.setattr("os.link", mock.Mock(side_effect=PermissionError))
    (tmp_path / "secret_key.draft").write_text("half a key, from a start that was killed")
    with ThreadPoolExecutor(4) as threads:
        (key,) = set(threads.map(secret_key, [tmp_path] * 4))
    assert len(key) >= 50
    assert secret_key(tmp_path) == key
    assert [path.name for path in tmp_path.glob("secret*")] == ["secret_key"]


def test_each_data_folder_is_private_and_has_its_own_key(tmp_path):
    one, other = (data_folder(str(tmp_path / name)) for name in ("one", "other"))
    assert secret_key(one) != secret_key(other)
    assert [path.stat().st_mode & 0o077 for path in (one, one / "secret_key")] == [0, 0]


def test_a_data_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ImproperlyConfigured, match="Set CARDSITE_DATA"):
        data_folder(str(tmp_path / "file"))
