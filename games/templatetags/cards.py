"""Draws cards from the sprite, and icons from theirs."""

from datetime import timedelta
from functools import cache
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext

from games import board_templates
from games.board_templates import board_filter
from games.engine.cards import Card, Cards, Suit, parse_card

register = template.Library()

# These lead to the user's row, and from there to their games.
_OF_THE_REQUEST = {"request", "user", "player", "perms", "messages", "friend_requests", "block"}


@register.simple_tag(takes_context=True)
def draw(context: template.Context, name: str, **more: Any) -> SafeString:
    """Like `include`, for a board or a part of one."""
    page: Any = context.flatten()
    known = {key: value for key, value in page.items() if key not in _OF_THE_REQUEST}
    if "csrf_token" in known:
        known["csrf_token"] = str(known["csrf_token"])
    return board_templates.draw(name, known | more)


@register.filter
@board_filter
def face(card: Card | str) -> SafeString:
    """The picture of a card, with no name of its own."""
    return _drawing("deck", str(card), "face")


@register.filter
@board_filter
def card_name(card: Card) -> str:
    return _name(card, get_language())


@register.filter
@board_filter
def suit_name(suit: Suit) -> str:
    return suit.describe(gettext)


@register.filter
@board_filter
def suit_sign(suit: Suit | str) -> SafeString:
    return _drawing("deck", f"suit-{suit}", f"suit suit-{suit}")


@register.filter
@board_filter
def card_buttons(cards: Cards, hinted: str = "") -> SafeString:
    """Face-up cards that can be picked up. An include for each would cost ten times this."""
    language = get_language()
    return mark_safe("".join([_button(card, language, str(card) == hinted) for card in cards]))


@register.filter
@board_filter
def backs(count: int) -> SafeString:
    """Face-down cards, which are all alike: none has an id to follow it by."""
    return mark_safe(_back() * count)


@register.simple_tag
def illustration(codes: str) -> SafeString:
    """Cards that are a picture on a page and no part of a game: `"AS 7H back"`."""
    pictures = (
        format_html("<span>{}</span>", face(code))
        if code == "back"
        else format_html(
            '<span role="img" aria-label="{}">{}</span>', card_name(parse_card(code)), face(code)
        )
        for code in codes.split()
    )
    return mark_safe("".join(pictures))


@register.simple_tag
@board_filter
def icon(name: str) -> SafeString:
    return _drawing("icons", name, "icon")


@register.simple_tag
def portrait(name: str) -> SafeString:
    """A player's face, or a bot's."""
    return _drawing("faces", name, "portrait")


@register.filter
@board_filter
def stopwatch(time: timedelta) -> str:
    minutes, seconds = divmod(int(time.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@cache
def _drawing(sprite: str, symbol: str, classes: str) -> SafeString:
    return format_html(
        '<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>',
        classes,
        static(f"art/{sprite}.svg"),
        symbol,
    )


@cache
def _name(card: Card, language: str) -> str:
    return card.describe(gettext)


@cache
def _button(card: Card, language: str, is_hinted: bool = False) -> SafeString:
    return format_html(
        '<button type="button" id="card-{0}" class="{3}" data-card="{0}" tabindex="-1"'
        ' aria-label="{1}">{2}</button>',
        card,
        _name(card, language),
        face(card),
        "card hinted" if is_hinted else "card",
    )


@cache
def _back() -> SafeString:
    return format_html('<span class="card down">{}</span>', face("back"))
