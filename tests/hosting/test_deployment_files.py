"""The files in docs/deploy that cannot be run in a test, as their own tools read them."""

import ast
import json
import os
import subprocess
import sys

from tests.server import ROOT
from tests.services import program

DEPLOY = ROOT / "docs/deploy"


def composed(**chosen):
    compose = os.environ.get("DOCKER_COMPOSE") or program("docker-compose")
    command = [compose, "-f", DEPLOY / "compose.yaml", "config", "--format=json"]
    environment = {"PATH": os.environ["PATH"], "POSTGRES_PASSWORD": "password", **chosen}
    return json.loads(subprocess.check_output(command, env=environment))


def test_compose_believes_only_the_gateway_and_opens_its_port_only_to_this_machine():
    config = composed()
    [network] = config["networks"]["default"]["ipam"]["config"]
    site = config["services"]["site"]
    assert site["environment"]["CARDSITE_PROXIES"] == network["gateway"]
    assert [port["host_ip"] for port in site["ports"]] == ["127.0.0.1"]


def test_compose_passes_on_mail_and_metrics_only_if_they_are_set():
    names = ["EMAIL_URL", "EMAIL_FROM", "CARDSITE_ERROR_EMAIL", "CARDSITE_METRICS_TOKEN"]
    chosen = {name: name.lower() for name in names}
    assert chosen.items() <= composed(**chosen)["services"]["site"]["environment"].items()
    unset = composed()["services"]["site"]["environment"]
    assert all(unset.get(name) is None for name in names)


def test_no_container_looks_for_its_own_address():
    assert composed()["services"]["site"]["environment"]["CARDSITE_NETWORK_ORIGIN"] == "off"
    assert "\nENV CARDSITE_NETWORK_ORIGIN=off\n" in (DEPLOY / "Dockerfile").read_text()


def test_systemd_finds_nothing_wrong_with_the_unit(tmp_path):
    unit = tmp_path / "cardsite.service"
    documented = (DEPLOY / unit.name).read_text()
    unit.write_text(documented.replace("/opt/cardsite/bin/cardsite", sys.executable))
    command = [program("systemd-analyze"), "verify", unit]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert (checked.returncode, checked.stderr) == (0, "")


def test_no_module_begins_by_importing_what_windows_lacks():
    # There, `select` takes only sockets.
    unix_only = {"fcntl", "grp", "pwd", "pty", "resource", "select", "syslog", "termios", "uvloop"}
    imported = set()
    for package in ("accounts", "cardsite", "games"):
        for path in (ROOT / package).rglob("*.py"):
            for node in ast.parse(path.read_bytes()).body:
                if isinstance(node, ast.Import):
                    imported |= {alias.name for alias in node.names}
                elif isinstance(node, ast.ImportFrom):
                    imported.add(node.module)
    assert "socket" in imported
    assert not imported & unix_only
