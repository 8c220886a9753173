"""Table talk: who may say what and when, who hears it, and reporting it."""

import unicodedata

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import friends, sanctions, throttle
from accounts.languages import site_language
from accounts.models import Report, User
from accounts.refusals import NotAllowed, Refused, Unreadable
from games import live, store
from games.allfours.models import ChatLine, Table
from games.allfours.play.referee import REFEREE
from games.allfours.table import presence
from games.allfours.talk import phrases
from games.allfours.talk.phrases import Voice, voice_at
from games.engine.allfours.seats import partner_of
from games.engine.fields import Json

MAX_LENGTH = 200
MOST_SHOWN = 50

_REPORTED_BEFORE, _REPORTED_AFTER = 15, 5
# Marks that reorder the text around them. Joiners stay: emoji and some scripts need them.
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def say(author: User, table: Table, text: str = "", phrase: str = "") -> None:
    """Say a phrase if one is named, and otherwise the text."""
    require_listener(author, table)
    if table.closed_at:
        raise Refused(_("This table has closed."))
    sanctions.require_voice(author)
    seat = table.place_of(author.pk)
    phase = REFEREE.load(table.game).play.phase if table.game else None
    voice = voice_at(table, phase, seat is not None)
    if voice is Voice.NONE:
        raise Refused(_("Spectators can write between hands."))
    if voice is Voice.NEUTRAL and phrase not in phrases.NEUTRAL:
        raise Refused(_("This game is ranked: during a hand, only the plain phrases."))
    line = ChatLine(table=table, author=author, phrase=phrase, text="" if phrase else _tidy(text))
    if phrase in phrases.SIGNS:
        line.only_for_id = _partner_for_signs(table, seat)
    throttle.spend("chat", author.pk)
    with store.writing():
        line.save()
    # The other team does not even learn that a sign was made.
    group = live.player_group(line.only_for_id) if line.only_for_id else table.group
    live.publish(group, {"type": "chat.changed"})


def require_listener(reader: User | None, table: Table) -> None:
    is_seated = reader is not None and table.place_of(reader.pk) is not None
    if table.game and not (table.spectators or is_seated):
        raise NotAllowed(_("This table does not allow spectators."))


def lines_for(reader: User | None, table: Table) -> list[ChatLine]:
    """The latest that this reader may see and has not muted, oldest first."""
    require_listener(reader, table)
    lines = _visible_to(reader, table)
    if reader:
        lines = lines.exclude(author__in=friends.unheard_by(reader))
    return list(lines.order_by("-pk")[:MOST_SHOWN])[::-1]


def find_line(reader: User, table: Table, number: int) -> ChatLine:
    require_listener(reader, table)
    line = _visible_to(reader, table).filter(pk=number).exclude(author=reader).first()
    if line is None:
        raise Unreadable(_("Nobody else said that at this table."))
    return line


def report(reporter: User, line: ChatLine) -> None:
    """Tell the moderators, and mute the author for the one who reports.

    Words that this player has reported since they were said are not reported again.
    """
    # Not the signs: they tell of hidden cards, and a moderator may be playing.
    spoken = _visible_to(None, line.table)
    before = list(spoken.filter(pk__lte=line.pk).order_by("-pk")[:_REPORTED_BEFORE])[::-1]
    around = [*before, *spoken.filter(pk__gt=line.pk).order_by("pk")[:_REPORTED_AFTER]]
    with site_language():
        context = [[one.said_at.isoformat(), one.author.username, words_of(one)] for one in around]
        said = _("(a sign)") if line.only_for_id else words_of(line)
    complaint = {"reporter": reporter, "accused": line.author, "said": said}
    with store.one_at_a_time(f"reports by {reporter.pk}"):
        if not Report.objects.filter(made_at__gte=line.said_at, **complaint).exists():
            throttle.spend("report", reporter.pk)
            Report.objects.create(context=context, **complaint)
        friends.mute(reporter, line.author)


def export_lines(user_id: int) -> Json:
    lines = ChatLine.objects.filter(author=user_id).order_by("pk")
    return {"chat": [{"said_at": line.said_at, "text": words_of(line)} for line in lines]}


def words_of(line: ChatLine) -> str:
    return str(phrases.ALL.get(line.phrase, line.text))


def _visible_to(reader: User | None, table: Table) -> QuerySet[ChatLine]:
    mine = Q(author=reader) | Q(only_for=reader) if reader else Q()
    return table.chat.filter(Q(only_for=None) | mine).select_related("author")


def _partner_for_signs(table: Table, seat: int | None) -> int:
    if not (table.signs and table.game) or seat is None:
        raise Refused(_("Signs are for partners, in a game whose host allows them."))
    partner = presence.people_at(table).get(partner_of(seat))
    if partner is None:
        raise Refused(_("Your partner is a bot, which does not read signs."))
    return partner


def _tidy(typed: str) -> str:
    spaced = " ".join(typed.split())
    text = "".join(
        letter
        for letter in spaced
        if unicodedata.category(letter) not in ("Cc", "Cs") and letter not in _REORDERING
    )
    if not text.strip():
        raise Unreadable(_("Type something to say."))
    if len(text) > MAX_LENGTH:
        why = ngettext(
            "A line can have at most %(most)s character.",
            "A line can have at most %(most)s characters.",
            MAX_LENGTH,
        )
        raise Unreadable(why % {"most": MAX_LENGTH})
    return text
