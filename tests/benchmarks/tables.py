"""How many All Fours tables one process holds, beside Channels' in-memory layer."""

from tests.benchmarks import Figure
from tests.benchmarks._servers import ours, stock
from tests.benchmarks._tables import play, seat_people

SECONDS = 30
MOST_MS = 100


def measure():
    yield from climb("Ours", ours, (125, 250, 375, 500, 750, 1000), promised=500)
    yield from climb("Stock", stock, (60, 125, 250, 375, 500))


def climb(name, server, steps, promised=0):
    """Stops at the first step that gives way, but not before the promised one."""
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
        yield Figure(f"{at} withheld by the host", run.withheld_share, "%")
        if tables >= promised and (run.lost or run.wait_ms(0.99) >= MOST_MS):
            return
