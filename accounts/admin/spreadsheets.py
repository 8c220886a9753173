"""CSV that a spreadsheet shows as it is, whatever a player typed."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import islice

from django.http import StreamingHttpResponse

ROWS_AT_A_TIME = 2000


def csv_download(
    name: str, headings: Iterable[str], rows: Iterator[Sequence[object]]
) -> StreamingHttpResponse:
    def chunks() -> Iterator[str]:
        # Without the byte-order mark Excel does not read the file as UTF-8.
        yield "\ufeff" + _written([list(headings)])
        while batch := list(islice(rows, ROWS_AT_A_TIME)):
            yield _written(batch)

    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return StreamingHttpResponse(chunks(), "text/csv; charset=utf-8", headers=headers)


def cell(value: object) -> object:
    """Text that could be taken for a formula gets the apostrophe that marks it as text."""
    if isinstance(value, datetime):
        return value.strftime("%Y-%m-%d %H:%M:%S")
    if isinstance(value, timedelta):
        return round(value.total_seconds())
    if not isinstance(value, str) or not value:
        return value
    # One that splits at semicolons ignores our quotes, and starts a cell after each.
    return ";".join(map(_defused, value.split(";")))


def _defused(text: str) -> str:
    start = unicodedata.normalize("NFKC", text).lstrip().lstrip('"')[:1]
    return f"'{text}" if start in ("=", "+", "-", "@") or text[:1] in ("\t", "\r") else text


def _written(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(cell, row) for row in rows)
    return text.getvalue()
