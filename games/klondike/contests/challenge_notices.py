"""Tells a challenge's players that someone has answered it: at once, and on the home page."""

from functools import partial

from django.utils.translation import gettext as _

from accounts import notices
from accounts.hooks import Notice
from accounts.languages import isolated
from accounts.models import Tie, User
from games import store
from games.endings import Ending, How
from games.klondike.contests import challenges
from games.klondike.models import Challenge, UnseenAnswer
from games.models import Result, Seat

MOST_TOLD = 10
"""The challenger and the first to answer. A deal that goes far must not slow its endings."""
MOST_SHOWN = 3


def hear_of(ending: Ending) -> None:
    if ending.how is not How.PLAYED:
        return
    challenge = Challenge.objects.filter(answers=ending.pk).order_by("pk").first()
    if challenge is None or not challenges.first_tries(challenge).filter(pk=ending.pk).exists():
        return
    result = Result.objects.select_related("user").get(game=ending.pk)
    # In order, since another answer may be ending now and locking the same rows.
    for user_id in sorted(_to_tell(challenge, result)):
        latest = {"game_id": ending.pk}
        UnseenAnswer.objects.update_or_create(user_id=user_id, challenge=challenge, defaults=latest)
        notices.send(user_id, partial(_notice, challenge, result))


def waiting_for(player: User) -> list[Notice]:
    unseen = UnseenAnswer.objects.filter(user=player, game__results__voided=False)
    newest = unseen.select_related("challenge").prefetch_related("game__results__user")
    return [
        _notice(each.challenge, each.game.results.all()[0])
        for each in newest.order_by("-game__ended_at")[:MOST_SHOWN]
    ]


def mark_seen(player: User, challenge: Challenge) -> None:
    unseen = UnseenAnswer.objects.filter(user=player, challenge=challenge)
    if unseen.exists():
        with store.writing():
            unseen.delete()


def hand_over(guest_id: int, account_id: int) -> None:
    known = UnseenAnswer.objects.filter(user=account_id).values("challenge")
    UnseenAnswer.objects.filter(user=guest_id).exclude(challenge__in=known).update(user=account_id)


def _to_tell(challenge: Challenge, result: Result) -> set[int]:
    """Not those who are still playing, nor anyone who has blocked or muted this player."""
    finished = challenge.answers.exclude(ended_at=None).order_by("pk").values_list("pk", flat=True)
    seats = Seat.objects.filter(game__in=[challenge.game_id, *finished[: MOST_TOLD - 1]])
    deaf = Tie.objects.filter(other=result.user_id, kind__in=[Tie.Kind.BLOCKED, Tie.Kind.MUTED])
    told = seats.exclude(user__in=deaf.values("user")).values_list("user", flat=True)
    return {user_id for user_id in told if user_id not in (None, result.user_id)}


def _notice(challenge: Challenge, result: Result) -> Notice:
    name = isolated(result.user.display_name if result.user else _("Someone"))
    text = _("%(name)s answered your challenge.") % {"name": name}
    return Notice(text=text, label=_("See the results"), url=challenge.get_absolute_url())
