"""What a moderator can do to a player, and undoing it.

The `Sanction` rows are the record. What a move must check is kept on the user's own row.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts import hooks, names, notices, steps
from accounts.languages import isolated
from accounts.models import Sanction, User, name_key
from accounts.models.user import NAME_TAKEN
from accounts.refusals import NotAllowed, Refused, Unreadable

Kind = Sanction.Kind

BARS = (Kind.BAN, Kind.SUSPEND)


def impose(
    by: User, player: User, kind: Kind, reason: str, length: timedelta | None = None
) -> Sanction:
    """Mute, suspend, ban or unlist. With no `length` it lasts until it is undone."""
    with _acting(by, player, reason) as user:
        if user.sanctions.in_force().filter(kind=kind).exists():
            raise Refused(_("That is already in force for this player. To change it, undo it."))
        until = timezone.now() + length if length else None
        sanction = user.sanctions.create(
            kind=kind, reason=reason, by=by, until=until, is_leaving=kind in BARS
        )
        _settle(user, kind)
        if sanction.is_leaving:
            transaction.on_commit(partial(_see_out, sanction))
        _tell(user, sanction)
    return sanction


def rename(by: User, player: User, typed: str, reason: str) -> Sanction:
    with _acting(by, player, reason) as user:
        try:
            name = names.checked(typed, user)
        except ValidationError as error:
            raise Unreadable(" ".join(error.messages)) from error
        if name == user.username:
            raise Refused(_("That is this player’s name already."))
        old = {"old_name": user.username, "old_name_key": name_key(user.username)}
        sanction = user.sanctions.create(
            kind=Kind.RENAME, reason=reason, by=by, new_name=name, **old
        )
        _give_name(user, name)
        _tell(user, sanction)
    return sanction


def undo(by: User, sanction: Sanction, reason: str) -> None:
    with _acting(by, sanction.user, reason) as user:
        standing = user.sanctions.in_force().filter(kind=sanction.kind)
        if sanction.kind == Kind.RENAME and standing.filter(pk__gt=sanction.pk).exists():
            raise Refused(_("This player has been renamed since. Undo that first."))
        ended = {"ended_at": timezone.now(), "undone_by": by, "undone_because": reason}
        if not standing.filter(pk=sanction.pk).update(**ended):
            raise Refused(_("That has already ended."))
        if sanction.kind == Kind.RENAME:
            _give_name(user, sanction.old_name)
        _settle(user, sanction.kind)
        _tell(user, sanction, is_undone=True)


def end_expired() -> None:
    for sanction in Sanction.objects.filter(ended_at=None, until__lte=timezone.now()):
        with steps.step():
            user = _locked(sanction.user_id)
            unended = Sanction.objects.filter(pk=sanction.pk, ended_at=None)
            if user and unended.update(ended_at=sanction.until):
                _settle(user, sanction.kind)


def finish_barring() -> None:
    """Take up any ban or suspension whose `hooks.leaving` a crash cut short."""
    for bar in Sanction.objects.filter(kind__in=BARS, is_leaving=True):
        _see_out(bar)


def require_voice(user: User) -> None:
    if mute := user.sanctions.in_force().filter(kind=Kind.MUTE).first():
        raise NotAllowed(explain(mute))


def explain(sanction: Sanction) -> str:
    """For the player. It does not name the moderator."""
    told: dict[str, str] = {
        Kind.MUTE: _("A moderator has muted you."),
        Kind.SUSPEND: _("This account is suspended."),
        Kind.BAN: _("This account is banned."),
        Kind.RENAME: _("A moderator has changed your name to %(name)s.")
        % {"name": isolated(sanction.new_name)},
        Kind.UNLIST: _("A moderator has taken you off the leaderboard."),
    }
    sentences = [told[sanction.kind]]
    if sanction.until:
        time = f"{date_format(sanction.until)} {sanction.until:%H:%M}"
        sentences.append(_("That ends on %(time)s UTC.") % {"time": time})
    return " ".join([*sentences, _("Reason: %(reason)s") % {"reason": isolated(sanction.reason)}])


@contextmanager
def _acting(by: User, player: User, reason: str) -> Iterator[User]:
    """Hold the player against other moderators, and give their row as it is now."""
    if not reason.strip():
        raise Unreadable(_("Give a reason."))
    with transaction.atomic():
        user = _locked(player.pk)
        if user is None or user.is_being_deleted:
            raise Refused(_("That account has been deleted."))
        if not by.has_power_over(user):
            raise NotAllowed(_("Only an owner can act on staff, and nobody on themselves."))
        yield user


def _locked(user_id: int) -> User | None:
    # `no_key` lets rows that refer to the user, such as results, be written meanwhile.
    return User.objects.select_for_update(no_key=True).filter(pk=user_id).first()


def _settle(user: User, kind: str) -> None:
    """Make the user's row say what the sanctions of this kind now do."""
    in_force = user.sanctions.in_force()
    if kind == Kind.UNLIST:
        user.is_listed = not in_force.filter(kind=kind).exists()
        user.save(update_fields=["is_listed"])
    elif kind in BARS:
        user.is_active = not in_force.filter(kind__in=BARS).exists()
        user.save(update_fields=["is_active"])


def _see_out(bar: Sanction) -> None:
    """Outside the bar's transaction, since each callback takes locks of its own."""
    if User.objects.filter(pk=bar.user_id, is_active=False).exists():
        for callback in hooks.leaving:
            callback(bar.user_id)
    Sanction.objects.filter(pk=bar.pk).update(is_leaving=False)


def _give_name(user: User, name: str) -> None:
    user.username = name
    try:
        user.save(update_fields=["username"])
    except IntegrityError as error:
        raise Refused(str(NAME_TAKEN)) from error
    for callback in hooks.renamed:
        transaction.on_commit(partial(callback, user.pk))


def _tell(user: User, sanction: Sanction, is_undone: bool = False) -> None:
    def write() -> hooks.Notice:
        text = explain(sanction)
        if is_undone:
            text = _("A moderator has undone this: %(what)s") % {"what": text}
        url = reverse("settings") + "#account"
        return hooks.Notice(text=text, label=_("Your account"), url=url)

    if user.is_active:
        notices.send(user.pk, write)
