"""The folder in which the workers of one server keep their metrics, and which of them live.

`prometheus_client` looks for the folder's name as it is imported. A worker imports it afresh.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"


@contextmanager
def sharing_a_folder() -> Iterator[None]:
    """For the workers that are started meanwhile."""
    with TemporaryDirectory(prefix="cardsite-metrics-", ignore_cleanup_errors=True) as made:
        os.environ[_VARIABLE] = made
        try:
            yield
        finally:
            del os.environ[_VARIABLE]


def shared_folder() -> Path | None:
    return Path(os.environ[_VARIABLE]) if _VARIABLE in os.environ else None


def sign_of_life(folder: Path) -> FileLock:
    """Keep it. The system lets go of it when the process ends, however that happens."""
    lock = FileLock(folder / f"{os.getpid()}.lock", thread_local=False)
    lock.acquire()
    return lock


def the_dead(folder: Path) -> Iterator[int]:
    """While one is dealt with, no new worker can start under its number."""
    for gauges in folder.glob("gauge_livesum_*.db"):
        pid = int(gauges.stem.rpartition("_")[2])
        with suppress(Timeout), FileLock(folder / f"{pid}.lock", timeout=0):
            yield pid
