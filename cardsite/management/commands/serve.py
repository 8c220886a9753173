import os
import socket
import sys
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import OperationalError, connection
from uvicorn.supervisors import Multiprocess

from accounts.models import User
from cardsite.backends import locks
from cardsite.config import limits, network
from cardsite.monitoring import processes
from cardsite.ops import upgrades
from cardsite.server import assets

_NEEDS_REDIS = (
    "Without Redis, a move made in one process would not reach players on another. "
    "Set REDIS_URL to run several."
)
_SECONDS_TO_STOP = 5
_MILLISECONDS_UNREAD = 60_000


class Command(BaseCommand):
    help = "Migrate, then serve pages, sockets, static files, clocks and bots."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets your network in, and :: by IPv6 too"
        )
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="more than 1 needs REDIS_URL")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError(f"Cannot run {workers} workers. {_NEEDS_REDIS}")
        if settings.ADMINS and not settings.SENDS_MAIL:
            raise CommandError("CARDSITE_ERROR_EMAIL needs a mail server. Set EMAIL_URL too.")
        with ExitStack() as held:
            listeners = [held.enter_context(self._listen(host, port))]
            port = listeners[0].getsockname()[1]
            if host == "::":
                # On one socket for both, limits and proxies would see 1.2.3.4 as ::ffff:1.2.3.4.
                listeners.append(held.enter_context(self._listen("0.0.0.0", port)))
            self._set_up(held)
            if workers > 1 and settings.METRICS_TOKEN:
                held.enter_context(processes.sharing_a_folder())
            shared = self._origins_to_share(host, port)
            if not settings.PUBLIC_HOSTS:
                self._let_in_the_network(host, shared)
            self._greet(host, port, [] if settings.PUBLIC_HOSTS else shared)
            connection.close()
            with suppress(KeyboardInterrupt):
                self._run(listeners, workers)

    def _set_up(self, held: ExitStack) -> None:
        try:
            with locks.setting_up():
                if not settings.REDIS_URL:
                    taken = f"Another server is using {settings.DATA_FOLDER}. {_NEEDS_REDIS}"
                    locks.require_no_server(taken, patience=_SECONDS_TO_STOP)
                held.enter_context(locks.serving())
                upgrades.migrate(self._tell)
                assets.collect_if_changed()
        except OperationalError as error:
            where = "DATABASE_URL" if connection.vendor == "postgresql" else "CARDSITE_DATA"
            raise CommandError(f"Cannot use the database: {error}. Check {where}.") from error

    def _tell(self, news: str) -> None:
        """At once and in the log, since what follows may fail. Standard output is the greeting."""
        self.stderr.write(news, style_func=str)

    def _origins_to_share(self, host: str, port: int) -> list[str]:
        if settings.FINDS_NETWORK_ORIGIN:
            return [network.origin(address, port) for address in network.network_addresses(host)]
        return [settings.NETWORK_ORIGIN] if settings.NETWORK_ORIGIN else []

    def _let_in_the_network(self, host: str, shared: list[str]) -> None:
        """Workers read their settings afresh, so these go into the environment as well."""
        if host not in settings.ALLOWED_HOSTS:
            # Friends come by whatever name or number their network knows this machine by.
            settings.ALLOWED_HOSTS = ["*"]
            os.environ["CARDSITE_HOSTS"] = "*"
        if shared and not settings.NETWORK_ORIGIN:
            settings.NETWORK_ORIGIN = os.environ["CARDSITE_NETWORK_ORIGIN"] = shared[0]

    def _run(self, listeners: list[socket.socket], workers: int) -> None:
        config = uvicorn.Config(
            ":".join(settings.ASGI_APPLICATION.rsplit(".", 1)),
            workers=workers,
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=settings.PROXIES,
            timeout_graceful_shutdown=_SECONDS_TO_STOP,
            timeout_worker_healthcheck=30,
            ws="websockets-sansio",
            # A half-open socket is closed within the sum of these.
            ws_ping_interval=7.5,
            ws_ping_timeout=7,
            ws_max_size=limits.MAX_FRAME_BYTES,
        )
        network.allow_many_sockets()
        if workers > 1:
            Multiprocess(config, listeners).run()
        else:
            uvicorn.Server(config).run(sockets=listeners)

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
        if sys.platform == "linux":
            # Closing waits until all has been sent, which is never if the other end does not read.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _MILLISECONDS_UNREAD)
        return listener

    def _greet(self, host: str, port: int, shared: list[str]) -> None:
        here = "127.0.0.1" if host in ("0.0.0.0", "::") else host
        has_make = sys.argv[0].endswith("manage.py") and sys.platform != "win32"
        admin = "make admin" if has_make else "cardsite createsuperuser"
        share = "make run HOST=0.0.0.0" if has_make else "cardsite serve --host 0.0.0.0"
        lines = [f"Cardsite is at {network.origin(here, port)}/", ""]
        lines += [f"  Friends on your network: {address}/" for address in shared]
        if network.is_loopback(host):
            lines.append(f"  To let friends on your network in: {share}")
        if not User.objects.filter(is_superuser=True).exists():
            lines.append(f"  To make the first administrator: {admin}, then open /admin/")
        lines += [f"  Data is kept in {settings.DATA_FOLDER}", "  Stop with Ctrl+C.", ""]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
