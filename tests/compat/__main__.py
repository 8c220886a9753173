"""Checks our CSS, scripts and HTML, and htmx, against the oldest browsers. Needs Node.js."""

import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
OURS = ["static/**/*.css", "static/**/*.js", "templates/**/*.html", "templates/**/*.jinja"]
BORROWED = [files("django_htmx") / "static/django_htmx/htmx-4.js"]
"""The scripts from packages that our pages load."""


def install():
    wanted, installed = HERE / "package-lock.json", HERE / "node_modules/installed-lock.json"
    if not installed.exists() or installed.read_bytes() != wanted.read_bytes():
        command = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
        subprocess.run(command, cwd=HERE, check=True)
        shutil.copy(wanted, installed)


if not shutil.which("npm"):
    sys.exit("This check needs Node.js 18 or later, and npm. On Debian: apt install npm")
install()
paths = sorted(path.relative_to(ROOT) for pattern in OURS for path in ROOT.glob(pattern))
for command in ([HERE / "known_cases.js"], [HERE / "check.js", *paths, *BORROWED]):
    if status := subprocess.run(["node", *command], cwd=ROOT).returncode:
        sys.exit(status)
