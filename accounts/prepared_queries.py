"""Queries that are built once, for the few that every move makes.

Building a query costs Django ten times what running it costs the database. This keeps the
SQL and the recipe for reading its rows. No other module leans on the ORM's insides, and a test
compares the two.

A move reads its session, its user, its game or table, its seats and its match's scoresheet. The
clock reads what is due, and what an event is owed. Every other query is the ORM's own.
"""

from collections.abc import Callable
from datetime import datetime
from inspect import signature
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]
from django.utils.functional import cached_property

Row = TypeVar("Row")


class _Blank(NamedTuple):
    number: int


class Prepared(Generic[Row]):
    """`build` is given blanks to filter by, and each call fills them in.

    It may use `select_related`, `only`, `values_list` and slices, but not prefetching.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self._build = build

    def __call__(self, *values: Any) -> list[Row]:
        compiler, sql, given, converters, make = self._recipe
        database = connections[DEFAULT_DB_ALIAS]
        adapt = database.ops.adapt_datetimefield_value
        filled = [adapt(value) if isinstance(value, datetime) else value for value in values]
        with database.cursor() as cursor:
            cursor.execute(sql, [filled[v.number] if type(v) is _Blank else v for v in given])
            rows = cursor.fetchall()
        return [make(row) for row in compiler.apply_converters(rows, converters)]

    @cached_property
    def _recipe(self) -> tuple[Any, str, Any, Any, Callable[[Any], Any]]:
        wanted = range(len(signature(self._build).parameters))
        queryset = self._build(*(RawSQL("%s", [_Blank(number)]) for number in wanted))
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, given = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        make = _maker(compiler) if queryset.query.default_cols else tuple
        return compiler, sql, given, converters, make


def _maker(compiler: Any) -> Callable[[Any], Model]:
    model: type[Model] = compiler.klass_info["model"]
    names = [compiler.select[n][0].target.attname for n in compiler.klass_info["select_fields"]]
    related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

    def make(row: Any) -> Model:
        found = model.from_db(DEFAULT_DB_ALIAS, names, row[: len(names)])
        for other in related:
            other.populate(row, found)
        return found

    return make
