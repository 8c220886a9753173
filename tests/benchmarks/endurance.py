"""Ten minutes of 500 tables, in which games end and new ones begin."""

from tests.benchmarks import Figure
from tests.benchmarks._servers import ours
from tests.benchmarks._tables import play, seat_people


def measure():
    seated = seat_people(500)
    with ours() as server:
        run = play(server, seated, seconds=600)
    yield Figure("Moves delivered", run.delivered, "%", 100, more_is_better=True)
    yield Figure("p99 wait", run.wait_ms(0.99), "ms", 100)
    yield Figure("Use of a core", run.core_share, "%")
    yield Figure("Withheld by the host", run.withheld_share, "%")
    for minute in (1, 2, 5, 10):
        yield Figure(f"Memory at minute {minute}", run.megabytes[minute - 1], "MB", 300)
    yield Figure("Growth in the last five minutes", run.megabytes[9] - run.megabytes[4], "MB", 10)
