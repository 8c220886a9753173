"""Lists of clubs and of their people, as one viewer may see them."""

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery, TextField, Value
from django.db.models.functions import Replace
from django.db.models.lookups import Contains

from accounts.models.user import TATWEEL, search_key, unmarked
from games.clubs.membership.roles import BY_RANK
from games.clubs.models import Club, Joining, Member, Outsider
from games.typed_text import one_line

_MOST_TYPED = 100


def open_clubs() -> QuerySet[Club]:
    """Those that have not closed, by name, each with its `size`."""
    sizes = Member.objects.filter(club=OuterRef("pk")).values("club").annotate(size=Count("pk"))
    clubs = Club.objects.filter(closed_at=None).order_by("name_key", "pk")
    return clubs.annotate(size=Subquery(sizes.values("size")))


def clubs_of(user_id: int | None, viewer_id: int | None) -> QuerySet[Club]:
    """Who is in a club by invitation is known only to its members."""
    shared = Member.objects.filter(user=viewer_id).values("club")
    known = ~Q(joining=Joining.INVITATION) | Q(pk__in=shared)
    return open_clubs().filter(known, pk__in=Member.objects.filter(user=user_id).values("club"))


def waiting_on(user_id: int | None, kind: Outsider.Kind) -> QuerySet[Club]:
    """The clubs that have invited a player, or that they have asked to join."""
    rows = Outsider.objects.filter(user=user_id, kind=kind)
    return open_clubs().filter(pk__in=rows.values("club"))


def other_clubs(user_id: int | None, typed: str) -> QuerySet[Club]:
    joined = Member.objects.filter(user=user_id).values("club")
    return open_clubs().exclude(pk__in=joined).filter(matching("name_key", typed))


def members_of(club: Club, typed: str = "") -> QuerySet[Member]:
    name = unmarked(typed).strip().removeprefix("@")
    found = club.members.filter(matching("user__name_key", name))
    return found.select_related("user").order_by(BY_RANK, "user__name_key")


def outsiders_of(club: Club, kind: Outsider.Kind, typed: str = "") -> QuerySet[Outsider]:
    """Whoever has waited longest comes first."""
    found = club.outsiders.filter(matching("user__name_key", typed), kind=kind)
    return found.select_related("user").order_by("pk")


def matching(key_field: str, typed: str) -> Q:
    """Every word that was typed is somewhere in the name, whatever its case or vowel marks."""
    # Tidied as names are: a copied one brings direction marks, and a NUL upsets PostgreSQL.
    words = search_key(one_line(typed[:_MOST_TYPED])).split()
    # A username's key keeps its tatweel.
    key = Replace(key_field, Value(TATWEEL), output_field=TextField())
    return Q(*(Contains(key, word) for word in words))
