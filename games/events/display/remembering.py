"""What all of an event's readers see alike is worked out once for each revision and language."""

from collections.abc import Callable
from functools import wraps
from threading import RLock
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.core.cache import cache
from django.utils.translation import get_language

from games.events.models import Event

P = ParamSpec("P")
T = TypeVar("T")

KEPT_SECONDS = 600

# A change brings every watcher at once. One of them draws, and the rest wait for that drawing.
_turns = [RLock() for _ in range(16)]


def per_revision(work: Callable[Concatenate[Event, P], T]) -> Callable[Concatenate[Event, P], T]:
    """`work` may depend only on the event, the language and a few small positional arguments."""

    @wraps(work)
    def remembered(event: Event, /, *args: P.args, **kwargs: P.kwargs) -> T:
        # The revision is in the value, so that each drawing takes the place of the last.
        parts = ("event", event.public_id, get_language(), work.__module__, work.__name__, *args)
        key = ":".join(map(str, parts))
        with _turns[event.pk % len(_turns)]:
            kept: Any = cache.get(key)
            if kept is None or kept[0] != event.revision:
                kept = event.revision, work(event, *args, **kwargs)
                cache.set(key, kept, KEPT_SECONDS)
        answer: T = kept[1]
        return answer

    return remembered
