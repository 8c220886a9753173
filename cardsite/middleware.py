from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.refusals import Refused
from cardsite.views import error_page

View = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (settings.DEBUG and response.status_code >= 400):  # Debug pages style inline.
            response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def body_size_limit(get_response: View) -> View:
    """Refuse a large body unread. Django's own limit lets files of any size through."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if length.isdecimal() and int(length) > most:
            why = _("That is too much to send: the limit is %(size)s KB.") % {"size": most // 1024}
            return error_page(request, why, 413)
        return get_response(request)

    return middleware


class RefusalMiddleware(MiddlewareMixin):
    """Shows a `Refused` that no view caught as a page with its reason."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return error_page(request, str(error), error.status) if isinstance(error, Refused) else None
