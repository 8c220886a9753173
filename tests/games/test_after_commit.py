from functools import partial
from pathlib import Path

import games
from games.transactions import after_commit


def test_work_that_fails_stops_no_other(db, django_capture_on_commit_callbacks, caplog):
    done = []
    with django_capture_on_commit_callbacks(execute=True):
        after_commit(partial(int, "not a number"))
        after_commit(partial(done.append, "the next"))
    assert done == ["the next"]
    assert "not a number" in caplog.text


def test_nobody_hands_django_a_partial_to_forgive():
    sources = Path(games.__file__).parent.rglob("*.py")
    lines = [line for path in sources for line in path.read_text("utf-8").splitlines()]
    assert not [line for line in lines if "robust=True" in line and "partial(" in line]
