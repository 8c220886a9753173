"""How many All Fours tables one process holds, beside Channels' in-memory layer."""

from tests.benchmarks import Figure
from tests.benchmarks._servers import ours, stock
from tests.benchmarks._tables import play, seat_people

SECONDS = 40
MOST_MS = 100


def measure():
    yield from climb("Ours", ours, (500, 750, 1000, 1500), promised=500)
    yield from climb("Stock", stock, (50, 100, 150, 250, 500))


def climb(name, server, steps, promised=None):
    """Stops at the first step that gives way."""
    for tables in steps:
        seated = seat_people(tables)
        with server() as running:
            run = play(running, seated, SECONDS)
        delivered, wait, memory = (100, MOST_MS, 300) if tables == promised else (None,) * 3
        at = f"{name}, {tables} tables:"
        yield Figure(f"{at} moves delivered", run.delivered, "%", delivered, more_is_better=True)
        yield Figure(f"{at} median wait", run.wait_ms(0.5), "ms")
        yield Figure(f"{at} p99 wait", run.wait_ms(0.99), "ms", wait)
        yield Figure(f"{at} memory", max(run.megabytes), "MB", memory)
        yield Figure(f"{at} use of a core", run.core_share, "%")
        if run.lost or run.wait_ms(0.99) >= MOST_MS:
            return
