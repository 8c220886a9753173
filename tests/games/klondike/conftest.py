from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game


@pytest.fixture
def wait(monkeypatch):
    """Stops the site's clock at noon, so that no midnight falls in a test, and winds it on."""
    moment = timezone.now().replace(year=2027, month=3, day=10, hour=12, minute=0, second=0)
    monkeypatch.setattr(timezone, "now", lambda: moment)
    for name in ("started_at", "moved_at"):
        monkeypatch.setattr(Game._meta.get_field(name), "get_default", timezone.now)

    def wait(**how_long):
        nonlocal moment
        moment += timedelta(**how_long)

    return wait
