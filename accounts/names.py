"""Which names a player may take."""

import re

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import hooks, site
from accounts.lookalikes import outline, word_outlines
from accounts.models import Sanction, User
from accounts.models.user import TATWEEL, unmarked

# Refused as a word anywhere in a name.
_WORDS = ("bot", "robot", "guest", "sample", "staff", "mod", "owner", "official", "system")
# Refused at either end even with no break, since no ordinary name begins or ends so.
_TITLES = ("admin", "administrator", "moderator", "sampleplayer", "guestplayer", "sitestaff")
# What the pages call a deleted player and the reader.
_STAND_INS = ("Someone", "You")

# The same three lists in Cyrillic and Arabic. Their outlines could be innocent in Latin letters.
_OTHER_WORDS = ("бот", "робот", "بوت", "روبوت", "أدمن", "ادمن", "مشرف", "المشرف", "مدير", "المدير")
_OTHER_TITLES = ("админ", "администратор", "модератор")
_OTHER_STAND_INS = ("конок", "бирөө", "сиз", "ضيف", "زائر", "أنت", "انت")


def checked(typed: str, owner: User | None = None) -> str:
    """The name as it will be stored, or a `ValidationError`. `owner` is who is being renamed."""
    name = User.normalize_username(unmarked(typed).replace(TATWEEL, ""))
    _require_well_formed(name)
    User.objects.require_free(name, owner)
    if TATWEEL in typed:  # If an older name has it, a log-in as typed would reach that account.
        User.objects.require_free(unmarked(typed), owner)
    if _passes_for_another(name, owner):
        raise ValidationError(
            _("That name could be mistaken for a bot, a guest or the site’s staff. Choose another.")
        )
    return name


def holder_of(name: str) -> User | None:
    """Who has this name, or had it before a rename."""
    return User.objects.holder_of(name)


def begins_a_name(start: str) -> Q:
    """A condition on users: their name begins so, or did before a rename."""
    renames = Sanction.objects.filter(User.objects.name_begins(start, "old_name_key"))
    # A list, since a subquery beside an OR keeps PostgreSQL from its indexes.
    renamed = list(renames.filter(ended_at=None).values_list("user", flat=True))
    return User.objects.name_begins(start) | Q(pk__in=renamed)


def _require_well_formed(name: str) -> None:
    try:
        User._meta.get_field("username").clean(name, None)
    except ValidationError as refusal:
        if all(error.code != "invalid" for error in refusal.error_list):
            raise
        # Django's own words never mention the space, which is what people type.
        if " " in name:
            raise ValidationError(_("A name cannot have spaces. Use _ instead.")) from refusal
        raise ValidationError(_("A name can have only letters, numbers and _ - . + @")) from refusal


def _passes_for_another(name: str, owner: User | None) -> bool:
    whole = outline(name)
    unnumbered = outline(re.sub(r"[\d_.+-]+$", "", name))
    characters = {
        outline(each) for each in (*hooks.reserved_names, *_STAND_INS, site.current().name)
    }
    words, titles = set(map(outline, _WORDS)), tuple(map(outline, _TITLES))
    if not name.isascii():
        characters |= _in_any_case(_OTHER_STAND_INS)
        words |= _in_any_case(_OTHER_WORDS)
        titles += tuple(_in_any_case(_OTHER_TITLES))
    joined = {first + word for first in characters | words for word in words}
    staff = User.objects.filter(is_staff=True).exclude(pk=owner.pk if owner else 0)
    return (
        not characters.isdisjoint({whole, unnumbered})
        or whole in map(outline, staff.values_list("username", flat=True))
        or any(
            part in words or part in joined or part.startswith(titles) or part.endswith(titles)
            for part in word_outlines(name)
        )
    )


def _in_any_case(words: tuple[str, ...]) -> set[str]:
    """A Cyrillic capital may look like one Latin letter, and its small letter like another."""
    return {outline(case(word)) for word in words for case in (str.lower, str.title, str.upper)}
