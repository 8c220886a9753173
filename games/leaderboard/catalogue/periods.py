"""The spans of time that a board can cover. Days turn at 00:00 UTC, and weeks on Monday."""

from datetime import date, timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Period(models.TextChoices):
    WEEK = "week", _("Week")
    MONTH = "month", _("Month")
    ALL = "all", _("All time")

    def expiry(self, day: date) -> date | None:
        """The first day after the period that `day` is in."""
        if self is Period.WEEK:
            return day + timedelta(days=7 - day.weekday())
        if self is Period.MONTH:
            return (day.replace(day=1) + timedelta(days=31)).replace(day=1)
        return None


def today() -> date:
    return timezone.now().date()
