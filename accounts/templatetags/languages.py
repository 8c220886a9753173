from django import template
from django.conf import settings
from django.http import HttpRequest

register = template.Library()


@register.simple_tag
def offered_languages() -> list[tuple[str, str]]:
    """Django's `get_available_languages` would translate the names."""
    return list(settings.LANGUAGES)


@register.filter
def way_back(request: HttpRequest | str) -> str:
    """Where a switch of language returns to. An error page has no request, and goes home."""
    if not isinstance(request, HttpRequest):
        return "/"
    # The answer to a form may have no address of its own, so return to the form.
    if request.method == "POST":
        return request.headers.get("Referer", "/")
    return request.GET.get("next", "/") if _is_the_switch(request) else request.get_full_path()


def _is_the_switch(request: HttpRequest) -> bool:
    return bool(request.resolver_match and request.resolver_match.view_name == "language")
