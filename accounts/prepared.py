"""Queries that are built once, for the few that every move makes.

Building a query costs Django ten times what running it costs the database. This keeps the
SQL and the recipe for reading its rows. It leans on the ORM's insides, so a test compares
the two.
"""

from collections.abc import Callable
from datetime import datetime
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]
from django.utils.functional import cached_property

M = TypeVar("M", bound=Model)

_BLANK = object()


class Prepared(Generic[M]):
    """`build` is given a blank to filter by, and each call fills that blank in.

    It may use `select_related`, `only` and slices, but not annotations or prefetching.
    """

    def __init__(self, build: Callable[[Any], QuerySet[M]]) -> None:
        self._build = build

    def __call__(self, value: Any) -> list[M]:
        compiler, sql, given, converters, make = self._recipe
        database = connections[DEFAULT_DB_ALIAS]
        if isinstance(value, datetime):
            value = database.ops.adapt_datetimefield_value(value)
        with database.cursor() as cursor:
            cursor.execute(sql, [value if each is _BLANK else each for each in given])
            rows = cursor.fetchall()
        return [make(row) for row in compiler.apply_converters(rows, converters)]

    @cached_property
    def _recipe(self) -> tuple[Any, str, Any, Any, Callable[[Any], M]]:
        queryset = self._build(RawSQL("%s", [_BLANK]))
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, given = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        names = [columns[n].target.attname for n in compiler.klass_info["select_fields"]]
        related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

        def make(row: Any) -> M:
            found = queryset.model.from_db(DEFAULT_DB_ALIAS, names, row[: len(names)])
            for other in related:
                other.populate(row, found)
            return found

        return compiler, sql, given, compiler.get_converters(columns), make
