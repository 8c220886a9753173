"""Our server and the stock one, on the benchmarks' database, and what they use."""

from pathlib import Path

from django.conf import settings

from tests.server import Server


def ours(**environment):
    return Server(settings.DATA_FOLDER, **environment)


def stock():
    """It has a folder of its own, since two servers may not share one."""
    return Server(
        settings.DATA_FOLDER / "stock",
        DJANGO_SETTINGS_MODULE="tests.benchmarks._stock.settings",
        DATABASE_URL=f"sqlite:///{settings.DATABASES['default']['NAME']}",
        CARDSITE_SECRET_KEY=settings.SECRET_KEY,
    )


def megabytes_of(server):
    """Resident memory of the server's own process. This needs Linux."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1024


def cpu_seconds_of(server):
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / 100


def withheld_seconds():
    """How long a virtual machine's cores have waited for its host, in all."""
    return int(Path("/proc/stat").read_text().split()[8]) / 100


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]
