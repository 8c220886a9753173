"""A form that is sent twice in the admin site, as by a double tap, is acted on once."""

from collections.abc import Callable

from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

View = Callable[[HttpRequest], HttpResponse]

_REMEMBERED_SECONDS = 60


def twice_is_once(get_response: View) -> View:
    """Middleware. A repeat goes where the first sending led, or meanwhile to the index."""

    def middleware(request: HttpRequest) -> HttpResponse:
        index = reverse("admin:index")
        is_admin_form = request.method == "POST" and request.path.startswith(index)
        if not (is_admin_form and request.user.is_staff):
            return get_response(request)
        # The CSRF token differs each time a form is drawn, so a form opened anew is no repeat.
        sent = f"{request.user.pk} {request.get_full_path()} {request.POST.urlencode()}"
        key = f"admin-form:{salted_hmac(__name__, sent).hexdigest()}"
        if not cache.add(key, index, _REMEMBERED_SECONDS):
            messages.info(request, _("That form was sent twice. Only the first counts."))
            return redirect(cache.get(key, index))
        response = get_response(request)
        if response.has_header("Location"):
            cache.set(key, response["Location"], _REMEMBERED_SECONDS)
        else:  # A refusal, a question, a download or a reset link: each can be had again.
            cache.delete(key)
        return response

    return middleware
