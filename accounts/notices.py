"""Notices are written in every language, since each of a reader's browsers may have its own."""

from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.db import transaction
from django.utils import translation

from accounts import hooks
from accounts.hooks import Notice


def send(user_id: int, write: Callable[[], Notice]) -> None:
    """Tell a user, once the transaction commits."""
    notice = in_every_language(write)
    for callback in hooks.notified:
        transaction.on_commit(partial(callback, user_id, notice))


def in_every_language(write: Callable[[], Notice]) -> Notice:
    written = {code: translation.override(code)(write)() for code, _name in settings.LANGUAGES}
    notice = written.pop(settings.LANGUAGE_CODE)
    if written:
        notice["translations"] = written
    return notice


def as_read_in(language: str, notice: Notice) -> Notice:
    chosen = notice.get("translations", {}).get(language, notice)
    return Notice(text=chosen["text"], label=chosen["label"], url=chosen["url"])
