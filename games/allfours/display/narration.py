"""The rules and the events of a game as sentences, from one seat's side."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, Union
from unicodedata import bidirectional

from django.utils.translation import (
    get_language_bidi,
    gettext_lazy,
    gettext_noop,
    ngettext,
    pgettext,
    pgettext_lazy,
)
from django.utils.translation import gettext as _

from accounts.languages import isolated
from games.allfours.models import Chair, MatchSeat
from games.board_templates import board_filter
from games.engine.allfours.moves import Call
from games.engine.allfours.rules import Rules
from games.engine.allfours.seats import team_of
from games.engine.allfours.sight import Sight
from games.engine.allfours.state import Phase
from games.engine.allfours.story import Event, Happening
from games.engine.cards import Card, Suit
from games.models import Seat
from games.templatetags.cards import card_name, suit_name

if TYPE_CHECKING:
    from django.utils.functional import _StrPromise

Words = Union[str, "_StrPromise"]
"""Text that may not have been translated yet."""

PRESET_NAMES = {
    "classic": pgettext_lazy("All Fours rules", "Classic"),
    "club": pgettext_lazy("All Fours rules", "Tournament rules"),
}
_HOUSE_RULES = gettext_lazy("House rules")
NAMES_FOR_TWO = {
    "classic": gettext_lazy("Classic for two"),
    "club": gettext_lazy("Tournament rules for two"),
    "": gettext_lazy("House rules for two"),
}

# Birds of Trinidad and Tobago, one for each seat.
BOT_NAMES = ("Toucan", "Ibis", "Cocrico", "Kiskadee")
SHOWN_BOT_NAMES = (
    pgettext_lazy("a bot, named after a bird", "Toucan"),
    pgettext_lazy("a bot, named after a bird", "Ibis"),
    pgettext_lazy("a bot, named after a bird", "Cocrico"),
    pgettext_lazy("a bot, named after a bird", "Kiskadee"),
)

CALLS = {
    Call.STAND: pgettext_lazy("a call in All Fours", "Stand"),
    Call.BEG: pgettext_lazy("a call in All Fours", "Beg"),
    Call.GIVE: pgettext_lazy("a call in All Fours", "Give one"),
    Call.RUN: pgettext_lazy("a call in All Fours", "Run the pack"),
}
SAYINGS = {
    Happening.STAND: gettext_lazy("I stand"),
    Happening.BEG: gettext_lazy("I beg"),
    Happening.GIVE: gettext_lazy("Take one"),
    Happening.RUN: gettext_lazy("Running the pack"),
}
POINT_NAMES = {
    Happening.HIGH: pgettext_lazy("a point in All Fours", "High"),
    Happening.LOW: pgettext_lazy("a point in All Fours", "Low"),
    Happening.JACK: pgettext_lazy("a point in All Fours", "Jack"),
    Happening.HANG_JACK: pgettext_lazy("a point in All Fours", "Hang Jack"),
    Happening.GAME: pgettext_lazy("a point in All Fours", "Game"),
}
# Here, since `makemessages` finds no context in a Jinja template.
_LABELS = {
    "you": pgettext_lazy("on the reader’s seat", "You"),
    "away": pgettext_lazy("a player whose page is closed", "away"),
    "dealer": pgettext_lazy("on a seat", "Dealer"),
    "kick": pgettext_lazy("the card turned up for trumps", "Kick"),
    "trick": pgettext_lazy("one card from each player", "Trick"),
    "led": pgettext_lazy("a card in a trick", "Led"),
    "best": pgettext_lazy("a card in a trick", "Best"),
    "won": pgettext_lazy("a card in a trick", "Won"),
    "games": pgettext_lazy("won so far in a match", "Games"),
    "your hand": pgettext_lazy("cards", "Your hand"),
    "hidden hand": pgettext_lazy("cards", "Hidden hand"),
}

# Each told of the reader, and of someone else.
_DEEDS = {
    Happening.DEAL: (gettext_noop("You dealt."), gettext_noop("%(name)s dealt.")),
    Happening.KICK: (
        gettext_noop("You kicked the %(card)s."),
        gettext_noop("%(name)s kicked the %(card)s."),
    ),
    Happening.STAND: (gettext_noop("You stood."), gettext_noop("%(name)s stood.")),
    Happening.BEG: (gettext_noop("You begged."), gettext_noop("%(name)s begged.")),
    Happening.GIVE: (gettext_noop("You gave one."), gettext_noop("%(name)s gave one.")),
    Happening.RUN: (gettext_noop("You ran the pack."), gettext_noop("%(name)s ran the pack.")),
    Happening.REDEAL: (
        gettext_noop("The pack ran out: you deal again."),
        gettext_noop("The pack ran out: %(name)s deals again."),
    ),
    Happening.PLAY: (
        gettext_noop("You played the %(card)s."),
        gettext_noop("%(name)s played the %(card)s."),
    ),
    Happening.LIFT: (gettext_noop("You won the trick."), gettext_noop("%(name)s won the trick.")),
}


def name_of(rules: Rules) -> str:
    return str(lazy_name_of(rules))


def lazy_name_of(rules: Rules) -> object:
    """Translated only if it is shown, which on most boards it is not."""
    names = PRESET_NAMES if rules.has_partners else NAMES_FOR_TWO
    return names.get(rules.preset, _HOUSE_RULES)


@board_filter
def cards_held(cards: int) -> str:
    return ngettext("%(cards)s card", "%(cards)s cards", cards) % {"cards": cards}


@board_filter
def label(key: str) -> str:
    return str(_LABELS[key])


def list_of_names(names: Iterable[Words]) -> str:
    shown = [isolated(name) for name in names]
    if len(shown) < 2:
        return "".join(shown)
    first = pgettext("between the names in a list", ", ").join(shown[:-1])
    names_joined = _("%(one)s and %(other)s") % {"one": first, "other": shown[-1]}
    # If the list is isolated in its turn, its first name must not choose its direction.
    if get_language_bidi():
        return f"\N{RIGHT-TO-LEFT MARK}{names_joined}"
    has_right_to_left = any(bidirectional(letter) in ("R", "AL") for letter in first)
    return f"\N{LEFT-TO-RIGHT MARK}{names_joined}" if has_right_to_left else names_joined


def name_at(sitter: Seat | Chair | MatchSeat) -> str:
    return str(lazy_name_at(sitter))


def lazy_name_at(sitter: Seat | Chair | MatchSeat) -> Words:
    if sitter.bot:
        return SHOWN_BOT_NAMES[sitter.number]
    if (user := sitter.user) is None or user.is_being_deleted:
        return gettext_lazy("Someone")
    return gettext_lazy("Guest") if user.is_guest else user.username


def describe_rules(rules: Rules) -> list[str]:
    if rules.has_partners:
        race = _("The first team to %(target)s wins.")
        tie = _("A tied Game goes to the team that did not deal.")
        last_cards = _("If the pack runs out, the last card is kicked.")
        undertrumping = [_("You may undertrump.") if rules.undertrump else _("No undertrumping.")]
    else:
        race = _("The first player to %(target)s wins.")
        tie = _("A tied Game goes to the player who did not deal.")
        last_cards = _("If the pack runs out, its last four cards are kicked, one at a time.")
        undertrumping = []
    return [
        race % {"target": rules.target},
        _("A kicked ace scores 1, a two 2 and a jack 3.")
        if rules.kick == "tobago"
        else _("A kicked ace scores 1, a six 2 and a jack 3."),
        _("Game is worth %(points)s.") % {"points": rules.game_points},
        _("A tied Game goes to nobody.") if rules.game_tie == "nobody" else tie,
        *undertrumping,
        _("The dealer may always give one.")
        if rules.gift == "always"
        else _("No giving one without a trump, or to hand over the game."),
        _("If the pack runs out, it is dealt again.")
        if rules.last_card == "redeal"
        else last_cards,
        *(
            [_("Who trumps while holding the suit led must next lead that suit or a trump.")]
            if rules.trump_and_follow
            else []
        ),
    ]


@cache
def _we_and_dem(language: str) -> tuple[str, str]:
    return pgettext("the reader’s team", "We"), pgettext("the other team", "Dem")


@cache
def _deed(what: Happening, is_mine: bool, card: Card | None, language: str) -> str:
    """With `%(name)s` still to be filled in."""
    mine, theirs = _DEEDS[what]
    details = {"name": "%(name)s", "card": card_name(card) if card else ""}
    return _(mine if is_mine else theirs) % details


@cache
def _whose_turn(phase: Phase, is_mine: bool, is_lead: bool, suit: Suit, language: str) -> str:
    """With `%(name)s` still to be filled in."""
    if phase is Phase.BEG:
        line = _("Stand on %(suit)s, or beg?") if is_mine else _("%(name)s may stand or beg.")
    elif phase is Phase.ANSWER:
        line = (
            _("You are begged. Give one to keep %(suit)s, or run?")
            if is_mine
            else _("%(name)s may give one or run the pack.")
        )
    elif is_lead:
        line = _("Your lead.") if is_mine else _("%(name)s to lead.")
    else:
        line = _("Your turn.") if is_mine else _("%(name)s to play.")
    return line % {"name": "%(name)s", "suit": suit_name(suit)}


class Narrator(NamedTuple):
    names: tuple[str, ...]
    """Each ready to stand in a sentence: see `accounts.languages.isolated`."""
    seat: int | None
    """The reader's, or None for an onlooker."""
    language: str

    @property
    def is_for_two(self) -> bool:
        return len(self.names) == 2

    def team(self, team: int) -> str:
        if self.is_for_two:
            return str(_LABELS["you"]) if team == self.seat else self.names[team]
        if self.seat is None:
            one, *others = (name for seat, name in enumerate(self.names) if team_of(seat) == team)
            return _("%(one)s and %(other)s") % {"one": one, "other": others[0]} if others else one
        return _we_and_dem(self.language)[team != team_of(self.seat)]

    def tell(self, event: Event) -> str:
        if event.what is Happening.WIN:
            return self._win(event.team or 0)
        if event.what in POINT_NAMES:
            point = {"point": POINT_NAMES[event.what], "evidence": self.evidence(event)}
            told = _("%(point)s: %(evidence)s.") % point
        else:
            deed = _deed(event.what, event.seat == self.seat, event.card, self.language)
            told = deed.replace("%(name)s", self.names[event.seat or 0])
        if not event.points:
            return told
        # Translators: a whole sentence, and then who scored by it, as in "We +2".
        return _("%(sentence)s %(score)s.") % {"sentence": told, "score": self.chalk(event)}

    def evidence(self, point: Event) -> str:
        """What won a point of the count."""
        if point.card:
            return card_name(point.card)
        more, fewer = sorted(point.card_points, reverse=True)
        sentence = _("tied at %(more)s") if more == fewer else _("%(more)s to %(fewer)s")
        return sentence % {"more": more, "fewer": fewer}

    def chalk(self, event: Event) -> str:
        if event.team is None:
            return pgettext("who scored a point", "Nobody")
        return _("%(team)s +%(points)s") % {"team": self.team(event.team), "points": event.points}

    def prompt(self, sight: Sight) -> str:
        """The one line that says what the table is waiting for."""
        if sight.turn is None:
            if sight.phase is Phase.COUNT or sight.story[-1].what in POINT_NAMES:
                return _("Counting the hand.")
            if sight.phase is Phase.RUN:
                return _("The same suit again: the pack runs on.")
            return self.tell(sight.story[-1])
        is_mine, is_lead = sight.turn == self.seat, not (sight.trick and sight.trick.cards)
        line = _whose_turn(sight.phase, is_mine, is_lead, sight.kicks[-1].suit, self.language)
        return line.replace("%(name)s", self.names[sight.turn])

    def match_won(self, team: int) -> str:
        if self.is_for_two and team == self.seat:
            return _("You won the match!")
        if self.is_for_two or self.seat is None:
            return _("%(team)s won the match.") % {"team": self.team(team)}
        return _("We won the match!") if team == team_of(self.seat) else _("Dem won the match.")

    def _win(self, team: int) -> str:
        if self.is_for_two and team == self.seat:
            return _("Bullseye! You won.")
        if self.is_for_two or self.seat is None:
            return _("%(team)s won the game.") % {"team": self.team(team)}
        return _("Bullseye! We won.") if team == team_of(self.seat) else _("Dem won the game.")
