"""A database of each release still opens, and its games go on."""

import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.mark.parametrize("release", sorted(path.stem for path in HERE.glob("*.sql")))
def test_a_stored_site_is_migrated_and_played_on(release):
    # In its own process, it has a SQLite file and a clock to itself, whatever the suite runs on.
    command = [sys.executable, "-m", "tests.promises.visit_database", HERE / release]
    visit = subprocess.run(command, cwd=HERE.parents[1], capture_output=True, text=True)
    assert visit.returncode == 0, visit.stderr
    # A failure in the clock or an announcement is only logged.
    assert "Traceback" not in visit.stderr
