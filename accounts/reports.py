"""The moderators' queue of reports."""

from typing import Any, Protocol, cast

from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from accounts import throttle
from accounts.models import Report, User


class Reportable(Protocol):
    """A row of any model that has a page."""

    pk: Any

    def get_absolute_url(self) -> str: ...


@transaction.atomic
def file(
    reporter: User, thing: Reportable, text: str, author: User | None, reason: str = ""
) -> None:
    """Words that this player has reported, and that still wait, are not reported again."""
    # Their own row makes a second tap wait for the first.
    User.objects.select_for_update(no_key=True).filter(pk=reporter.pk).first()
    kind = ContentType.objects.get_for_model(cast(Model, thing))
    complaint = {
        "reporter": reporter,
        "about_type": kind,
        "about_id": thing.pk,
        "said": text.strip(),
    }
    if not Report.objects.filter(handled_at=None, **complaint).exists():
        throttle.spend("report", reporter.pk)
        Report.objects.create(accused=author, reason=reason, **complaint)


def seen_by(reader: User) -> QuerySet[Report]:
    """Only an owner reads reports about staff, or a moderator would learn who reported them."""
    if reader.is_superuser:
        return Report.objects.all()
    about_a_player = Q(accused__is_staff=False, accused__is_superuser=False)
    return Report.objects.filter(about_a_player | Q(accused=None))


def mark_handled(by: User, report: Report) -> None:
    waiting = Report.objects.filter(pk=report.pk, handled_at=None)
    waiting.update(handled_at=timezone.now(), handled_by=by)


def reopen(report: Report) -> None:
    Report.objects.filter(pk=report.pk).update(handled_at=None, handled_by=None)
