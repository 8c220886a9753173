"""What a ban, a deletion or an export of an account means for its clubs."""

from typing import Any

from django.db.models import F

from accounts.models import Deletion, Sanction, User
from games.clubs.membership import roles
from games.clubs.models import Announcement, Club, Member, Outsider


def drop_if_banned(user_id: int) -> None:
    """A suspension ends by itself, so it costs nobody their club. A deletion counts as a ban."""
    bans = Sanction.objects.in_force().filter(user=user_id, kind=Sanction.Kind.BAN)
    if bans.exists() or Deletion.objects.filter(user=user_id).exists():
        _drop_everywhere(user_id)


def drop_deleted(instance: User, **signal: Any) -> None:
    if not instance.is_guest:
        _drop_everywhere(instance.pk)


def export_clubs(user_id: int) -> dict[str, Any]:
    def rows(model: Any, *fields: str, **whose: int) -> list[dict[str, Any]]:
        found = model.objects.filter(**whose).order_by("pk")
        return list(found.values(*fields, name=F("club__name"), club_code=F("club__public_id")))

    return {
        "clubs": {
            "memberships": rows(Member, "role", "joined_at", user=user_id),
            "requests_invitations_and_bars": rows(Outsider, "kind", "since", user=user_id),
            "announcements": rows(Announcement, "text", "posted_at", author=user_id),
            "described": list(
                Club.objects.filter(written_by=user_id).order_by("pk").values("name", "description")
            ),
        }
    }


def _drop_everywhere(user_id: int) -> None:
    # In one order, since a deletion holds each club's lock until it ends.
    for club in Club.objects.filter(members__user=user_id).order_by("pk"):
        roles.drop(user_id, club)
    Outsider.objects.filter(user=user_id).exclude(kind=Outsider.Kind.BARRED).delete()
