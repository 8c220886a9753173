from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.current_player import player_with
from tests.clients import session_of


def test_a_session_names_its_player_until_it_expires(ann):
    key = session_of(ann)
    assert player_with(key) == ann
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert player_with(key) is None


@pytest.mark.parametrize("key", [None, "", "short", "a" * 32, "nul\0" * 8, "\ud800" * 32])
def test_any_other_key_names_nobody(db, key):
    assert player_with(key) is None
