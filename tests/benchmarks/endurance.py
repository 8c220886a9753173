"""Four minutes of 125 tables, in which games end and new ones begin."""

from tests.benchmarks import Figure
from tests.benchmarks._servers import ours
from tests.benchmarks._tables import play, seat_people

TABLES, SECONDS = 125, 240


def measure():
    seated = seat_people(TABLES)
    with ours() as server:
        run = play(server, seated, SECONDS)
    half_way, at_the_end = run.megabytes[4], run.megabytes[9]
    yield Figure("Moves delivered", run.delivered, "%", 100, more_is_better=True)
    yield Figure("p99 wait", run.wait_ms(0.99), "ms", 100)
    yield Figure("Use of a core", run.core_share, "%")
    yield Figure("Withheld by the host", run.withheld_share, "%")
    yield Figure("Memory at the end", at_the_end, "MB", 300)
    yield Figure("Growth in the second half", at_the_end - half_way, "MB", 10)
