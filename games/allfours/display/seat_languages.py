"""The languages in which a table's players have it open. One player may have two devices.

It is only a guide to which boards are worth drawing. A socket that is sent none reads its own,
and is noted again, so a note that is lost or has lapsed costs one read.
"""

from django.core.cache import cache

_SECONDS = 3600

Readers = dict[str, frozenset[int]]
"""The user ids that read each language."""


def readers_at(table_id: str) -> Readers:
    readers: Readers = cache.get(_key(table_id), {})
    return readers


def note(table_id: str, user_id: int, language: str) -> None:
    readers = readers_at(table_id)
    if user_id not in (known := readers.get(language, frozenset())):
        cache.set(_key(table_id), readers | {language: known | {user_id}}, _SECONDS)


def _key(table_id: str) -> str:
    return f"languages:{table_id}"
