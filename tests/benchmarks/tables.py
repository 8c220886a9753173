"""How promptly one process plays many All Fours tables, beside Channels' in-memory layer."""

from tests.benchmarks import Figure
from tests.benchmarks._servers import ours, stock
from tests.benchmarks._tables import play, seat_people

SECONDS = 20


def measure():
    for name, server, steps in (("Ours", ours, (60, 125, 250)), ("Stock", stock, (60, 125))):
        for tables in steps:
            seated = seat_people(tables)
            with server() as running:
                run = play(running, seated, SECONDS)
            delivered, memory = (100, 300) if server is ours else (None, None)
            at = f"{name}, {tables} tables:"
            yield Figure(f"{at} delivered", run.delivered, "%", delivered, more_is_better=True)
            yield Figure(f"{at} median wait", run.wait_ms(0.5), "ms")
            yield Figure(f"{at} p99 wait", run.wait_ms(0.99), "ms")
            yield Figure(f"{at} memory", max(run.megabytes), "MB", memory)
            yield Figure(f"{at} use of a core", run.core_share, "%")
            yield Figure(f"{at} withheld by the host", run.withheld_share, "%")
