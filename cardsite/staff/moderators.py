"""The Moderators group, which every site has from its first migration."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

NAME = "Moderators"

# Not `change_user`: whoever can reset a password can log in and see that player's hand.
POWERS = {
    "accounts": [
        "view_user",
        "view_report",
        "change_report",
        "view_sanction",
        "add_sanction",
        "change_sanction",
    ],
    "games": ["view_game", "view_result", "void_result"],
    "allfours": ["view_table", "change_table"],
    "clubs": ["view_club", "change_club", "view_announcement", "change_announcement"],
    "events": ["view_event", "change_event"],
}


def create_group(using: str, **signal: Any) -> None:
    """An owner's changes to a group that exists are left alone. It gains only new apps' powers."""
    try:
        signal.get("apps", apps).get_model("auth", "Group")
    except LookupError:  # Only some other app has been migrated.
        return
    group, is_new = Group.objects.using(using).get_or_create(name=NAME)
    for label, codenames in POWERS.items():
        ours = Permission.objects.using(using).filter(content_type__app_label=label)
        if not is_new and ours.exists():
            continue
        # Django would get to the later apps' permissions only after this call.
        create_permissions(apps.get_app_config(label), verbosity=0, using=using)
        group.permissions.add(*ours.filter(codename__in=codenames))
