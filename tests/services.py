"""PostgreSQL and Redis servers of the tests' own, on free loopback ports.

`python -m tests.services COMMAND…` runs a command with `DATABASE_URL` and `REDIS_URL` set to them.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from glob import glob

import psycopg
import redis


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def program(name):
    """Debian keeps PostgreSQL's programs, and nginx, off a user's path."""
    places = [os.environ["PATH"], *sorted(glob("/usr/lib/postgresql/*/bin"))[::-1], "/usr/sbin"]
    found = shutil.which(name, path=os.pathsep.join(places))
    assert found, f"These tests need {name}. `.ci/run` shows how to install it."
    return found


def wait_until(condition, seconds=60):
    """Give the first true answer. A refused connection counts as not yet."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if answer := condition():
                return answer
        except (OSError, psycopg.OperationalError, redis.ConnectionError):
            pass
        assert time.monotonic() < deadline, "Waited in vain"
        time.sleep(0.05)


class Service:
    stop_signal = signal.SIGKILL
    user = None

    def __init__(self):
        self.port, self.folder = free_port(), tempfile.mkdtemp(prefix="cardsite-service-")

    def start(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(self.command(), cwd=self.folder, user=self.user, **quiet)
        wait_until(self.answers)
        return self

    def stop(self):
        """With no warning to its clients."""
        self.process.send_signal(self.stop_signal)
        self.process.wait(60)

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port)]

    def answers(self):
        with redis.Redis.from_url(self.url) as client:
            return client.ping()


class Postgres(Service):
    stop_signal = signal.SIGQUIT
    # It refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None

    def __init__(self):
        super().__init__()
        if self.user:
            shutil.chown(self.folder, self.user)
        options = ["--auth=trust", "--username=cardsite", "--encoding=UTF8", "--no-sync"]
        command = [program("initdb"), *options, "--locale=C.UTF-8", "."]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def url(self, name="postgres"):
        return f"postgres://cardsite@127.0.0.1:{self.port}/{name}"

    def command(self):
        return [program("postgres"), "-D", ".", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]

    def answers(self):
        return self.ask("SELECT 1")

    def ask(self, sql, name="postgres"):
        with psycopg.connect(self.url(name), autocommit=True) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else None

    def create(self, name):
        self.ask(f"CREATE DATABASE {name}")
        return self.url(name)


if __name__ == "__main__":
    with Postgres() as postgres, Redis() as cache:
        addresses = {"DATABASE_URL": postgres.create("cardsite"), "REDIS_URL": cache.url}
        status = subprocess.call(sys.argv[1:], env=os.environ | addresses)
    sys.exit(status)
