"""The real server, in a process of its own on a free loopback port."""

import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from contextlib import ExitStack
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


class Server:
    def __init__(self, data, *arguments, host="127.0.0.1", root=ROOT, **environment):
        self.environment = {
            **os.environ,
            "DJANGO_ALLOW_ASYNC_UNSAFE": "",
            "DJANGO_SETTINGS_MODULE": "cardsite.settings",
            "CARDSITE_DATA": str(data),
            "CARDSITE_DEAL_POOL": "0",
            "CARDSITE_PACE": "0",
            "CARDSITE_RATE_LIMITS": "off",
            "DATABASE_URL": "",
            "REDIS_URL": "",
            **environment,
        }
        self.program = [sys.executable, root / "manage.py"]
        self.arguments, self.host, self.port = arguments, host, 0
        self.sockets = ExitStack()
        self._errors = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def start(self):
        """Start, or start again on the same port."""
        command = [*self.program, "serve", *self.arguments]
        command += ["--host", self.host, "--port", str(self.port)]
        self.process = subprocess.Popen(
            command, env=self.environment, stdout=subprocess.PIPE, stderr=self._errors, text=True
        )
        address = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert address, f"The server did not start:\n{self.errors()}"
        self.url, self.port = address[0], int(address[1])
        urllib.request.urlopen(f"{self.url}/healthz", timeout=60).close()
        return self

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=30)

    def kill(self):
        self.process.kill()
        self.process.communicate(timeout=30)

    def run(self, *arguments):
        """Run another command with this server's settings."""
        command = [*self.program, *arguments]
        options = {"capture_output": True, "text": True, "timeout": 120}
        return subprocess.run(command, env=self.environment, **options)

    def errors(self):
        """All that it has logged."""
        self._errors.seek(0)
        return self._errors.read()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.sockets.close()
        self.stop()
        self._errors.close()
