import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from accounts.models import User
from cardsite import assets, limits, network
from cardsite.compression import LeanSocketProtocol


class Command(BaseCommand):
    help = "Migrate, then serve pages, sockets, static files, clocks and bots."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network in")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        assets.collect_if_changed()
        listener = self._listen(host, port)
        port = listener.getsockname()[1]

        shared = [network.origin(address, port) for address in network.network_addresses(host)]
        if host not in settings.ALLOWED_HOSTS and not settings.PUBLIC_HOSTS:
            # Friends come by whatever name or number their network knows this machine by.
            settings.ALLOWED_HOSTS = ["*"]
        settings.NETWORK_ORIGIN = shared[0] if shared else ""

        config = uvicorn.Config(
            "cardsite.asgi:application",
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=5,
            ws=LeanSocketProtocol,
            # A half-open socket is closed within the sum of these.
            ws_ping_interval=7,
            ws_ping_timeout=7,
            ws_max_size=limits.MAX_FRAME_BYTES,
        )
        config.load()
        self._greet(host, port, shared)
        connection.close()
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run(sockets=[listener])

    def _listen(self, host: str, port: int) -> socket.socket:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            listener = socket.create_server((host, port), family=family, backlog=2048)
        except (OSError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on {host} port {port}: {error}. "
                "Choose another with --port, or with `make run PORT=8123`."
            ) from error
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener

    def _greet(self, host: str, port: int, shared: list[str]) -> None:
        here = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        in_checkout = sys.argv[0].endswith("manage.py")
        admin = "make admin" if in_checkout else "cardsite createsuperuser"
        share = "make run HOST=0.0.0.0" if in_checkout else "cardsite serve --host 0.0.0.0"
        lines = [f"Cardsite is at {network.origin(here, port)}/", ""]
        lines += [f"  Friends on your network: {address}/" for address in shared]
        if network.is_loopback(host):
            lines.append(f"  To let friends on your network in: {share}")
        if not User.objects.filter(is_superuser=True).exists():
            lines.append(f"  To make the first administrator: {admin}, then open /admin/")
        lines += [f"  Data is kept in {settings.DATA_FOLDER}", "  Stop with Ctrl+C.", ""]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
