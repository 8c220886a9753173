from contextlib import suppress
from time import monotonic
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg.errors import DiskFull, IoError, ReadOnlySqlTransaction
from psycopg.pq import TransactionStatus

from cardsite.backends import time_limit
from games import outages

# A firewall may drop a quiet connection without a word to either end.
_SECONDS_TRUSTED = 10
# The server's own limit comes first, since it leaves the connection fit for use.
_SECONDS_TO_HEAR_OF_IT = 1


class Connection(psycopg.Connection[Any]):
    is_limited = is_read_only = False
    heard_at = 0.0

    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        """Every exchange passes here. A server that hangs cannot enforce a limit of its own."""
        if time_limit.seconds:
            kwargs.setdefault("timeout", time_limit.seconds + _SECONDS_TO_HEAR_OF_IT)
        try:
            answer = super().wait(gen, *args, **kwargs)
        except (DiskFull, IoError, ReadOnlySqlTransaction) as error:
            self.is_read_only = isinstance(error, ReadOnlySqlTransaction)
            reason = "PostgreSQL is read-only" if self.is_read_only else _in_words(error)
            outages.note_failed_write(reason)
            raise psycopg.OperationalError(reason) from error
        except psycopg.OperationalError as error:
            if self.info.transaction_status != TransactionStatus.ACTIVE:
                raise
            self.close()
            raise psycopg.OperationalError(f"PostgreSQL did not answer: {error}") from error
        self.heard_at = monotonic()
        return answer

    def check(self) -> None:
        """Costs no round trip if it is in steady use, as `CONN_HEALTH_CHECKS` would."""
        # A server that ends a connection sends a farewell and then hangs up: one read for each.
        self.pgconn.consume_input()
        self.pgconn.consume_input()
        if time_limit.seconds and not self.is_limited:
            # The second frees the rows held by a process that is suspended or cut off.
            limit = round(time_limit.seconds * 1000)
            self.execute(
                f"SET statement_timeout = {limit};"
                f"SET idle_in_transaction_session_timeout = {4 * limit}"
            )
            self.is_limited = True
        elif monotonic() - self.heard_at > _SECONDS_TRUSTED:
            self.execute("")


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any

    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if pool := settings_dict["OPTIONS"].get("pool"):
            pool["connection_class"] = Connection
        super().__init__(settings_dict, *args, **kwargs)

    def get_new_connection(self, conn_params: Any) -> Any:
        connection = super().get_new_connection(conn_params)
        if not isinstance(connection, Connection):
            return connection
        with suppress(psycopg.OperationalError):
            connection.check()
            return connection
        # What ended one has most likely ended them all.
        connection.close()
        self.pool.putconn(connection)
        self.pool.drain()
        return super().get_new_connection(conn_params)

    def close(self) -> None:
        """Connections made to a read-only database or a standby can stay so for life."""
        if getattr(self.connection, "is_read_only", False):
            self.pool.drain()
        super().close()


def _in_words(error: psycopg.Error) -> str:
    """The server's own words name its files, and `/healthz` is public."""
    return "PostgreSQL's disk is full" if isinstance(error, DiskFull) else "PostgreSQL's disk fails"
