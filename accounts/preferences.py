"""The settings that are kept with a player."""

from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.faces import FACES, face_of
from accounts.models import User


def _switch(label: Any, initial: bool, help_text: Any = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, initial=initial, help_text=help_text, required=False)


def _choice(label: Any, **choices: Any) -> forms.ChoiceField:
    """The first choice is the default."""
    return forms.ChoiceField(
        label=label,
        choices=list(choices.items()),
        initial=next(iter(choices)),
        widget=forms.RadioSelect,
    )


def _look(label: Any, **choices: Any) -> forms.ChoiceField:
    """A form that leaves it out is still valid, and keeps the player's choice."""
    field = _choice(label, **choices)
    field.required = False
    return field


class PreferencesForm(forms.Form):
    text = _look(
        _("Text size"),
        normal=pgettext_lazy("text size", "Normal"),
        large=pgettext_lazy("text size", "Large"),
        largest=pgettext_lazy("text size", "Largest"),
    )
    index = _look(_("Card faces"), classic=_("Pictures"), large=_("Large print"))
    felt = _look(
        _("Table colour"),
        green=_("Green"),
        blue=_("Blue"),
        wine=pgettext_lazy("a colour", "Wine"),
        plum=pgettext_lazy("a colour", "Plum"),
        slate=pgettext_lazy("a colour", "Slate"),
    )
    back = _look(
        _("Card back"),
        carnival=_("Carnival"),
        waves=_("Waves"),
        steelpan=_("Steelpan"),
        hibiscus=_("Hibiscus"),
    )
    face = _look(_("Your face in All Fours"), **FACES)
    left_hand = _switch(_("Left-handed"), False, _("Mirror the Klondike board."))
    auto_play = _switch(
        _("Automatic play"),
        True,
        _("Move cards that you no longer need to the foundations, and finish a won game."),
    )
    calm = _switch(_("Calm mode"), False, _("No clock and no score."))
    sound = _switch(_("Sound"), True)
    tap = _choice(_("Tapping a card"), move=_("Moves it"), select=_("Selects it"))
    score = _choice(
        _("Klondike score"),
        standard=_("Standard"),
        vegas=_("Vegas"),
        none=pgettext_lazy("no score is shown", "None"),
    )
    deck = _choice(pgettext_lazy("of cards", "Deck"), two=_("Two colours"), four=_("Four colours"))
    theme = _choice(
        _("Theme"), device=_("As device"), light=pgettext_lazy("a theme", "Light"), dark=_("Dark")
    )

    def changes(self) -> dict[str, Any]:
        """What the player changed, since the rest of a page opened earlier may be out of date.

        A script names the setting in `only`. A plain form says what it showed, in `was_NAME`.
        """
        return {
            name: value
            for name, value in self.cleaned_data.items()
            if value != ""
            if self.data.get("only") == name
            or ("only" not in self.data and self.data.get(f"was_{name}") != str(value))
        }


DEFAULTS = {name: field.initial for name, field in PreferencesForm.base_fields.items()}
# Chosen where a game is dealt, and not on the settings page.
DEFAULTS["deals"] = "easy"
DEFAULTS["ranked"] = True
# It follows from who the player is, so a stranger has none yet.
DEFAULTS["face"] = ""


def preferences_of(player: User | None) -> dict[str, Any]:
    if player is None:
        return DEFAULTS.copy()
    return DEFAULTS | {**player.preferences, "face": face_of(player)}


def save_preferences(player: User, chosen: dict[str, Any]) -> None:
    with transaction.atomic():
        # Another tab may have saved a setting since this request read its player.
        stored = User.objects.select_for_update().filter(pk=player.pk).first() or player
        player.preferences = stored.preferences | chosen
        player.save(update_fields=["preferences"])
