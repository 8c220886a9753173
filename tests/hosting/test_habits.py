"""Django's own commands, which people run from habit, on a site that has never been served."""

import re
import subprocess
from urllib.request import urlopen

from tests.server import Server


def test_collectstatic_hashes_and_compresses(tmp_path):
    collected = Server(tmp_path).run("collectstatic", "--noinput")
    assert (collected.returncode, collected.stderr) == (0, "")
    assert list(tmp_path.glob("static/games/page.*.js.gz"))


def test_runserver_serves_pages_and_says_what_it_lacks(tmp_path):
    site = Server(tmp_path, PYTHONUNBUFFERED="1")
    site.run("migrate")
    command = [*site.program, "runserver", "--noreload", "127.0.0.1:0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=site.environment, **pipes) as server:
        try:
            url = next(
                found[0] for line in server.stdout if (found := re.search(r"http:\S+", line))
            )
            with urlopen(url, timeout=60) as home:
                assert "Klondike" in home.read().decode()
        finally:
            server.kill()
        assert "`serve` command runs the whole site" in server.stderr.readline()
