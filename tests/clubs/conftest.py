import re

import pytest


@pytest.fixture
def heard(monkeypatch):
    """The notices that are sent, as (user's id, text)."""
    notices = []

    def note(user_id, write):
        notices.append((user_id, re.sub("[\u2068\u2069]", "", write()["text"])))

    monkeypatch.setattr("accounts.notices.send", note)
    return notices
