"""Answers Prometheus. It is not a Django view, since a scraper calls each machine by its own
address over plain HTTP, and should hear from one whose pages are crowded.
"""

import logging
from collections.abc import Iterator
from hmac import compare_digest
from typing import Any

from django.db import Error, connection
from django.utils import timezone
from prometheus_client import CollectorRegistry, make_wsgi_app, multiprocess
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from cardsite.monitoring import processes
from games import storage
from games.allfours.models import Table
from games.models import Game, Kind, from_the_future

logger = logging.getLogger(__name__)


class WholeSite(Collector):
    """Read from the database at each scrape, so it needs no adding up over processes."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            yield from self._read()
        except Error as error:
            logger.warning("Metrics leave out the tables, for want of the database: %s", error)
        finally:
            connection.close_if_unusable_or_obsolete()

    def _read(self) -> Iterator[GaugeMetricFamily]:
        tables = Table.objects.filter(closed_at=None).count()
        yield GaugeMetricFamily("cardsite_tables", "Open All Fours tables", tables)
        playing = Game.objects.filter(kind=Kind.ALL_FOURS, ended_at=None).count()
        yield GaugeMetricFamily("cardsite_tables_playing", "Those with a game under way", playing)
        now = timezone.now()
        due = Game.objects.filter(due_at__lte=now).exclude(from_the_future()).order_by("due_at")
        overdue = now - (due.values_list("due_at", flat=True).first() or now)
        yield GaugeMetricFamily(
            "cardsite_clock_overdue_seconds", "Age of the oldest deadline", overdue.total_seconds()
        )
        can_save = not storage.why_not_writable()
        yield GaugeMetricFamily("cardsite_can_save", "Whether a move can be stored", int(can_save))


class Endpoint:
    """A WSGI application. `own` is all that there is to tell if this is the only process."""

    def __init__(self, token: str, own: CollectorRegistry) -> None:
        self._token = token.encode()
        self._folder = processes.shared_folder()
        registry = CollectorRegistry() if self._folder else own
        if self._folder:
            multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        registry.register(WholeSite())
        self._answer = make_wsgi_app(registry)

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Iterator[bytes]:
        scheme, _, token = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer" or not compare_digest(token.encode("latin-1"), self._token):
            headers = [("Content-Type", "text/plain"), ("WWW-Authenticate", "Bearer")]
            start_response("401 Unauthorized", headers)
            yield b"Send CARDSITE_METRICS_TOKEN as a bearer token.\n"
            return
        for pid in processes.the_dead(self._folder) if self._folder else ():
            # Its sockets and jobs went with it. What it counted stays in the totals.
            multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]
        yield from self._answer(environ, start_response)
