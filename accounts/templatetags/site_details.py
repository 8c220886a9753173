from django import template

from accounts import site

register = template.Library()


@register.simple_tag
def site_details() -> site.Details:
    """A tag and not a context processor, since error pages are rendered without a request."""
    return site.current()
