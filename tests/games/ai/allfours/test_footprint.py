"""What loading the bots costs a process. Each test starts a fresh one."""

import os
import subprocess
import sys

import pytest

from tests.server import ROOT

AS_THE_SERVER = """
import sys
import cardsite.asgi, cardsite.urls
from games.ai.allfours import bots
from tests.games.ai.allfours.sights import facing
bots.choose(facing("stand"), bots.Level.CLUB)
print("numpy" in sys.modules)
"""

AS_A_WORKER = """
import os
from games.ai.allfours import coach
from tests.games.ai.allfours.sights import facing
coach.hint(facing("stand"))
print(len(os.listdir("/proc/self/task")))
"""


def printed_by(script, **settings):
    command, environment = [sys.executable, "-c", script], os.environ | settings
    return subprocess.check_output(command, cwd=ROOT, env=environment, text=True).strip()


def test_the_web_process_never_loads_numpy():
    assert printed_by(AS_THE_SERVER, DJANGO_SETTINGS_MODULE="tests.settings") == "False"


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_the_expert_thinks_on_one_thread():
    assert printed_by(AS_A_WORKER, OPENBLAS_NUM_THREADS="4") == "1"
