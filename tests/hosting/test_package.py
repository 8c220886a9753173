"""A wheel, installed on its own and run from somewhere else."""

import re
import subprocess
import sys
import urllib.request

from tests.clients import Caller
from tests.faults.players import move_by_post, move_by_socket, new_game, solitaire
from tests.server import ROOT, Server


def test_an_installed_wheel_serves_everything_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    subprocess.run([sys.executable, "-m", "venv", "venv"], check=True)
    pip = ["venv/bin/pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", ROOT], check=True)
    [wheel] = tmp_path.glob("cardsite-*.whl")
    subprocess.run([*pip, "install", "--constraint", ROOT / "constraints.txt", wheel], check=True)

    server = Server("", HOME=str(tmp_path), XDG_DATA_HOME="")
    server.program = [tmp_path / "venv/bin/cardsite"]
    with server:
        player = Caller(server)
        game = solitaire(player)
        assert move_by_post([player], game) == 1
        player.open(new_game(player, "allfours", rules="classic", bots=3, level="expert"))
        version = 1
        for _ in range(3):
            version = move_by_socket([player], version)

        page = player.ask(game, partial=False).text
        script = re.search(r"/static/klondike/main\.\w{12}\.js", page)[0]
        request = urllib.request.Request(server.url + script, headers={"Accept-Encoding": "gzip"})
        with urllib.request.urlopen(request) as answer:
            assert answer.headers["Content-Encoding"] == "gzip"
            assert "immutable" in answer.headers["Cache-Control"]
        assert server.errors() == ""
    [database] = tmp_path.glob("*/**/cardsite.sqlite3")
    assert "venv" not in database.parts
    assert database.parent.name == "cardsite"
