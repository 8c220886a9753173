"""The moderators' queue of reports."""

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Report, User


def seen_by(reader: User) -> QuerySet[Report]:
    """Only an owner reads reports about staff, or a moderator would learn who reported them."""
    if reader.is_superuser:
        return Report.objects.all()
    return Report.objects.filter(accused__is_staff=False, accused__is_superuser=False)


def mark_handled(by: User, report: Report) -> None:
    waiting = Report.objects.filter(pk=report.pk, handled_at=None)
    waiting.update(handled_at=timezone.now(), handled_by=by)


def reopen(report: Report) -> None:
    Report.objects.filter(pk=report.pk).update(handled_at=None, handled_by=None)
