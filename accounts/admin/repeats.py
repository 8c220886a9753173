"""A form that is sent twice in the admin site, as by a double tap, is acted on once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic, sleep

from django.contrib import messages
from django.contrib.admin.models import LogEntry
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

View = Callable[[HttpRequest], HttpResponse]

_REMEMBERED_SECONDS = 60
_LONGEST_ACT_SECONDS = 30


def twice_is_once(get_response: View) -> View:
    """Middleware. The second sending gets the answer that the first one got."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_admin_form = request.method == "POST" and request.path.startswith(reverse("admin:index"))
        if not (is_admin_form and request.user.is_staff):
            return get_response(request)
        with _alone(f"admin-acting:{request.user.pk}"):
            return _answer(request, get_response)

    return middleware


def _answer(request: HttpRequest, get_response: View) -> HttpResponse:
    key = f"admin-last-act:{request.user.pk}"
    # The CSRF token differs each time a form is drawn, so a form opened anew is no repeat.
    sent = salted_hmac(__name__, f"{request.path}?{request.POST.urlencode()}").hexdigest()
    last: tuple[str, HttpResponse] | None = cache.get(key)
    if last and last[0] == sent:
        response = last[1]
        if response.has_header("Location"):  # The first answer's message may have been lost.
            messages.success(request, _("That is done."))
        return response
    log = LogEntry.objects.filter(user=request.user.pk)
    entries = log.count()
    response = get_response(request)
    if log.count() > entries:  # All that staff do is logged, and no refusal is.
        cache.set(key, (sent, response), _REMEMBERED_SECONDS)
    return response


@contextmanager
def _alone(key: str) -> Iterator[None]:
    """Through the cache, since the two sendings may reach different processes."""
    give_up_at = monotonic() + _LONGEST_ACT_SECONDS
    while not cache.add(key, True, _LONGEST_ACT_SECONDS) and monotonic() < give_up_at:
        sleep(0.05)
    try:
        yield
    finally:
        cache.delete(key)
