"""What all of an event's readers see alike is worked out once for each revision and language.

Each process keeps its own. Unpickling a large draw from the site's cache cost as much as the
rest of its page.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, wraps
from threading import RLock
from time import monotonic
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.utils.translation import get_language

from games.events.models import Event

P = ParamSpec("P")
T = TypeVar("T")

MOST_KEPT = 500
KEPT_SECONDS = 600
"""A new name raises the revision after its own commit. If that is lost, it shows in this time."""

# A change brings every watcher at once. One of them draws, and the rest wait for that drawing.
_turns = [RLock() for _ in range(16)]


@dataclass
class _Drawing:
    revision: int = -1
    until: float = 0
    value: Any = None


@lru_cache(MOST_KEPT)
def _drawing(*key: object) -> _Drawing:
    """The revision is not in the key, so that each drawing takes the place of the last."""
    return _Drawing()


def per_revision(work: Callable[Concatenate[Event, P], T]) -> Callable[Concatenate[Event, P], T]:
    """`work` may depend only on the event, the language and a few small positional arguments.

    Its answer is shared between requests, so nobody may change it.
    """

    @wraps(work)
    def remembered(event: Event, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with _turns[event.pk % len(_turns)]:
            kept = _drawing(work, event.public_id, get_language(), *args)
            # A request that read its event a moment ago is given the newer drawing.
            if kept.revision < event.revision or kept.until < monotonic():
                kept.value = work(event, *args, **kwargs)
                kept.revision, kept.until = event.revision, monotonic() + KEPT_SECONDS
            answer: T = kept.value
        return answer

    return remembered
