from argparse import ArgumentParser
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import Model

from accounts.models import User
from cardsite.backends import locks
from cardsite.config import services
from cardsite.ops import copies

_OLD = "old site"
_BATCH = 2000


class Command(BaseCommand):
    help = "Copy a stopped SQLite site into the empty PostgreSQL database at DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, nargs="?", help="default: the data folder's file")

    def handle(self, *args: Any, path: Path | None, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to copy into.")
        path = path or services.database("", settings.DATA_FOLDER)["NAME"]
        if copies.missing_migrations(path):
            raise CommandError(
                f"{path} is from an earlier release. Serve it once with this one, then copy it."
            )
        running = "The site is running, and moves made from now on would be lost. Stop it first."
        with locks.no_server(running), TemporaryDirectory(dir=settings.DATA_FOLDER) as folder:
            call_command("migrate", interactive=False, verbosity=0)
            if User.objects.exists():
                raise CommandError("The PostgreSQL database has users already. Use an empty one.")
            config = services.database("", Path(folder))
            copies.copy(path, config["NAME"])
            whole = connections.configure_settings({"default": config})["default"]
            connections[_OLD] = DatabaseWrapper(whole, _OLD)
            try:
                rows = self._copy_everything()
            finally:
                connections[_OLD].close()
        self.stdout.write(f"Copied {rows:,} rows from {path}, which is unchanged.")

    @transaction.atomic
    def _copy_everything(self) -> int:
        """Foreign keys are checked at the commit, so the order of the tables does not matter."""
        models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
        # Migrating made permissions and a group, whose ids may differ from the old site's.
        tables = [model._meta.db_table for model in models]
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
        rows = sum(map(self._copy, models))
        with connection.cursor() as cursor:
            for sql in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(sql)
        return rows

    def _copy(self, model: type[Model]) -> int:
        """By plain inserts: saving through a model would renew its automatic timestamps."""
        fields = model._meta.local_concrete_fields
        quote = connection.ops.quote_name
        columns = ", ".join(quote(str(field.column)) for field in fields)
        slots = ", ".join(["%s"] * len(fields))
        insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})"
        old = model._base_manager.using(_OLD).order_by("pk")
        rows = old.values_list(*[field.attname for field in fields]).iterator(_BATCH)
        with connection.cursor() as cursor:
            while batch := list(islice(rows, _BATCH)):
                values = [
                    [f.get_db_prep_save(v, connection) for f, v in zip(fields, row, strict=True)]
                    for row in batch
                ]
                cursor.executemany(insert, values)
        return old.count()
