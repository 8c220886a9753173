"""Deleting an account or a guest. Games played with other people stay, without the name.

One short transaction takes the user out of use and writes a `Deletion`. The rest is done in steps,
any of which may be repeated, so the server can finish whatever a crash has left.
"""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.db import IntegrityError
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import hooks, steps
from accounts.current_player import hold_guests
from accounts.languages import site_language
from accounts.models import Deletion, Tie, User
from accounts.models.user import BEING_DELETED
from accounts.refusals import NotAllowed

LEFT_ALONE_FOR = timedelta(minutes=15)
"""Whoever has taken a deletion up has this long, before the server supposes that they crashed."""


def delete_user(user: User) -> None:
    """Returns when every row has gone, which for a heavy player takes minutes."""
    if _take_out_of_use(user, LEFT_ALONE_FOR):
        _finish(user)


def delete_promptly(user: User) -> None:
    """For a request. A heavy player is gone from sight, and the server clears their rows."""
    if not any(is_heavy(user.pk) for is_heavy in hooks.is_heavy):
        delete_user(user)
    elif _take_out_of_use(user, timedelta()):
        for callback in hooks.leaving:
            callback(user.pk)


def due() -> QuerySet[Deletion]:
    return Deletion.objects.filter(due_at__lte=timezone.now())


def finish_those_due() -> None:
    """One that fails waits its turn again, so it holds up no other for long."""
    while deletion := due().select_related("user").order_by("due_at").first():
        # Of several processes, only one finds it still due.
        if due().filter(pk=deletion.pk).update(due_at=timezone.now() + LEFT_ALONE_FOR):
            _finish(deletion.user)


def _take_out_of_use(user: User, left_alone_for: timedelta) -> bool:
    """No log-in, name, address or friends. False if they have gone already."""
    if user.is_on_the_staff:
        raise NotAllowed(_("A staff account cannot be deleted. Have it taken off the staff first."))
    with steps.step():
        row = User.objects.filter(pk=user.pk)
        if not row.select_for_update(no_key=True).first():
            return False
        due_at = timezone.now() + left_alone_for
        Deletion.objects.update_or_create(user_id=user.pk, defaults={"due_at": due_at})
        with site_language():
            _log_about(user).update(object_repr=_("Someone"))
        # They hold old names, and the end of a suspension would let the user back in.
        user.sanctions.all().delete()
        EmailAddress.objects.filter(user=user).delete()
        Tie.objects.filter(Q(user=user) | Q(other=user)).delete()
        if user.is_guest:  # A guest has no name or standings to take away.
            row.update(is_active=False)
            user.recheck_access()
        else:
            user.username, user.email = f"{BEING_DELETED}{user.pk}", ""
            user.is_active = user.is_listed = False
            user.set_unusable_password()
            user.save(update_fields=["username", "email", "is_active", "is_listed", "password"])
    return True


def _finish(user: User) -> None:
    user_id = user.pk
    try:
        _delete(user)
    except IntegrityError:
        # On PostgreSQL a request that was under way can seat them meanwhile. Locking their row
        # to prevent that could deadlock with a game that is ending.
        user.pk = user_id
        _delete(user)


def _delete(user: User) -> None:
    for callback in (*hooks.leaving, *hooks.erasing):
        callback(user.pk)
    with steps.step():
        hold_guests([user.pk])
        # What they wrote for a club or an event outlives them, so its report must too.
        user.reports.filter(handled_at=None).exclude(about_id=None).update(accused=None)
        _keep_log_by(user)
        user.delete()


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
