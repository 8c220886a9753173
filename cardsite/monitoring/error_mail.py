"""Mails the owner where an error happened, and none of the values that were there.

Django's own report has locals, the request and the exception's message. Any of those, or a log
line's arguments, can hold a hidden card or a session. So this one is made only of source code,
the names of things in it, and error codes.
"""

import errno
import logging
import socket
import threading
from collections.abc import Iterator
from time import monotonic
from traceback import FrameSummary, format_list, walk_tb
from typing import NamedTuple

from django.core.mail import mail_admins

from games import outages

MOST_IN_AN_HOUR = 10
_HOUR = 60 * 60
_MOST_CAUSES = 5
_MOST_FRAMES = 40

logger = logging.getLogger(__name__)

Place = tuple[str, int, str]
"""A file, a line and a function."""


class Cause(NamedTuple):
    name: str
    stack: tuple[Place, ...]


class Fault(NamedTuple):
    logged_by: str
    logged_at: Place
    causes: tuple[Cause, ...]


_CANNOT_SAVE = Fault("", ("", 0, ""), ())
"""A full or read-only disk causes errors all over the site, and is one fault."""


class ErrorMail(logging.Handler):
    """Tells of each fault once an hour. Whoever logs never waits for the mail server."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self._told_at: dict[Fault, float] = {}

    def emit(self, record: logging.LogRecord) -> None:
        # Any stranger can cause these, as by asking for the site under another name.
        if record.name.startswith("django.security."):
            return
        # Django's note of a 503 tells nothing: if a fault lies behind it, that is logged too.
        if getattr(record, "status_code", None) == 503 and not record.exc_info:
            return
        now = monotonic()
        self._told_at = {fault: at for fault, at in self._told_at.items() if now - at < _HOUR}
        causes = tuple(_causes(record.exc_info[1] if record.exc_info else None))
        fault = Fault(record.name, (record.pathname, record.lineno, record.funcName), causes)
        if outages.failed_write:
            fault = _CANNOT_SAVE
        if fault in self._told_at or len(self._told_at) >= MOST_IN_AN_HOUR:
            return
        self._told_at[fault] = now
        match = getattr(getattr(record, "request", None), "resolver_match", None)
        facts = [
            f"Time: {logging.Formatter().formatTime(record)}",
            f"Process: {record.process} on {socket.gethostname()}",
            *([f"Route: /{match.route}"] if match else []),
        ]
        try:
            threading.Thread(target=_send, args=(fault, facts), name="mail", daemon=True).start()
        except RuntimeError:
            self.handleError(record)


def _causes(error: BaseException | None) -> Iterator[Cause]:
    for _ in range(_MOST_CAUSES):
        if error is None:
            return
        stack = [
            (frame.f_code.co_filename, line, frame.f_code.co_name)
            for frame, line in walk_tb(error.__traceback__)
        ]
        yield Cause(f"{type(error).__name__} {_code(error)}".strip(), tuple(stack[-_MOST_FRAMES:]))
        error = error.__cause__ or error.__context__


def _code(error: BaseException) -> str:
    """Such as ENOSPC or SQLITE_FULL."""
    if isinstance(error, OSError):
        return errno.errorcode.get(error.errno, "") if isinstance(error.errno, int) else ""
    return getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""


def _describe(fault: Fault) -> tuple[str, list[str]]:
    """A subject, and paragraphs."""
    if fault == _CANNOT_SAVE:
        advice = "The disk is full, or it or the database is read-only. /healthz says which.\n"
        return "Nothing can be saved", [advice]
    parts = [f"Logged at:\n{_source(fault.logged_at)}"]
    parts += [f"{cause.name}, raised at:\n{_source(*cause.stack)}" for cause in fault.causes]
    what = fault.causes[0].name if fault.causes else "Error"
    return f"{what} in {fault.logged_by}", parts


def _send(fault: Fault, facts: list[str]) -> None:
    subject, parts = _describe(fault)
    ending = "The message is in the server's log, at that time. Repeats wait for an hour."
    try:
        mail_admins(subject, "\n".join(["\n".join(facts) + "\n", *parts, ending]))
    except Exception as error:
        # An error would be mailed in its turn.
        logger.warning("Could not mail an error to the owner: %r", error)


def _source(*places: Place) -> str:
    return "".join(format_list([FrameSummary(*place) for place in places]))
