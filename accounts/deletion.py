"""Deleting an account or a guest. Games played with other people stay, without the name."""

from datetime import timedelta

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import hooks
from accounts.current_player import hold_guests
from accounts.languages import site_language
from accounts.models import User
from accounts.refusals import NotAllowed


def delete_user(user: User) -> None:
    """If this is cut short, the user is still there and it can be done again."""
    if user.is_on_the_staff:
        raise NotAllowed(_("A staff account cannot be deleted. Have it taken off the staff first."))
    user_id = user.pk
    try:
        _delete(user)
    except IntegrityError:
        # On PostgreSQL they can take a seat meanwhile. Locking their row to prevent that
        # could deadlock with a game that is ending.
        user.pk = user_id
        _delete(user)


def _delete(user: User) -> None:
    _erase_games(user)
    with transaction.atomic():
        if hold_guests([user.pk]):
            # Another tab may have dealt meanwhile. From here on, none can.
            _erase_games(user)
        # What they wrote for a club or an event outlives them, so its report must too.
        user.reports.filter(handled_at=None).exclude(about_id=None).update(accused=None)
        with site_language():
            _log_about(user).update(object_repr=_("Someone"))
        _keep_log_by(user)
        user.recheck_access()
        user.delete()


def _erase_games(user: User) -> None:
    for callback in (*hooks.leaving, *hooks.erasing):
        callback(user.pk)


def guests_are_kept_for() -> timedelta:
    """As long as the session, which is a guest's only key."""
    return timedelta(seconds=settings.SESSION_COOKIE_AGE)


def old_guests() -> QuerySet[User]:
    guests = User.objects.filter(is_guest=True).exclude(pk__in=User.objects.log_keepers())
    return guests.filter(last_login__lt=timezone.now() - guests_are_kept_for())


def _keep_log_by(user: User) -> None:
    """Django's log entries go with their author, so a row with no name takes them over."""
    entries = LogEntry.objects.filter(user=user)
    if entries.exists():
        entries.update(user=User.objects.create_log_keeper(user))


def _log_about(user: User) -> QuerySet[LogEntry]:
    about = Q(content_type__model="user", object_id=str(user.pk))
    for model, rows in (("sanction", user.sanctions), ("report", user.reports)):
        ids = [str(pk) for pk in rows.values_list("pk", flat=True)]
        about |= Q(content_type__model=model, object_id__in=ids)
    return LogEntry.objects.filter(about, content_type__app_label="accounts")
