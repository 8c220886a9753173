"""Times that `cardsite/times.js` rewrites in the reader's own zone."""

from datetime import UTC, datetime

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

register = template.Library()


@register.filter
def local_time(at: datetime, style: str = "appointment") -> SafeString:
    """`style` is "appointment" (the day, the time and the zone), "day" or "time"."""
    at = at.astimezone(UTC)
    parts = {"day": f"{date_format(at, 'D')} {date_format(at)}", "time": date_format(at, "H:i")}
    unscripted = {
        "appointment": _("%(day)s, %(time)s UTC"),
        "day": "%(day)s",
        "time": _("%(time)s UTC"),
    }
    text = unscripted[style] % parts
    return format_html('<time datetime="{}" data-local="{}">{}</time>', at.isoformat(), style, text)
