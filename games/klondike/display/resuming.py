"""The games that a player can resume, as the lists of them show each."""

from collections.abc import Iterable

from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.klondike.sight import sight_of
from games.klondike.display import words
from games.klondike.play import ranking
from games.klondike.play.referee import REFEREE
from games.models import Category, Game, Kind
from games.unfinished import Unfinished


def summaries(games: Iterable[Game]) -> list[Unfinished]:
    return [_summary(game) for game in games]


def _summary(game: Game) -> Unfinished:
    sight = sight_of(REFEREE.load(game))
    progress = ngettext(
        "%(home)s of 52 cards, %(moves)s move", "%(home)s of 52 cards, %(moves)s moves", sight.moves
    ) % {"home": sight.cards_home, "moves": sight.moves}
    tops = [str(column.up[-1]) for column in sight.columns if column.up]
    is_a_race = game.category == Category.RACE
    return Unfinished(
        url=game.get_absolute_url(),
        dismiss_url="" if is_a_race else reverse("klondike:dismiss", args=[game.public_id]),
        kind=Kind.KLONDIKE,
        rules=words.name_of(sight.rules),
        facts=[*_occasion(game), progress if sight.moves else _("No moves yet")],
        played_at=game.moved_at,
        cards=" ".join(["back", "back", *tops][-2:]),
        warning=_deadline(game),
    )


def _occasion(game: Game) -> list[str]:
    if ranking.answers_a_challenge(game):
        return [_("Challenge")]
    return [words.deal_of(game)] if game.day or game.category == Category.RACE else []


def _deadline(game: Game) -> str:
    if game.due_at is None:
        return ""
    wait = {"wait": timeuntil(game.due_at, timezone.now(), depth=1)}
    if game.category in (Category.DAILY, Category.RACE):
        return _("%(wait)s left to finish it") % wait
    return _("Ranked: lost if left for %(wait)s") % wait
