"""What people type about a club."""

import re
import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.clubs.models import ANNOUNCEMENT_LENGTH, DESCRIPTION_LENGTH, NAME_LENGTH, Joining

# Control codes, and marks that reorder what follows. Joiners stay: some scripts need them.
_UNWANTED = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


class Words(forms.CharField):
    """Text without stray spaces or control codes. Only a text area keeps its line breaks."""

    def to_python(self, value: Any) -> str:
        typed = (super().to_python(value) or "").splitlines()
        lines = (" ".join(_UNWANTED.sub(" ", line).split()) for line in typed)
        text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines).strip())
        if not any(map(_is_visible, text)):
            return ""
        return text if isinstance(self.widget, forms.Textarea) else " ".join(text.split())


def _is_visible(letter: str) -> bool:
    name = unicodedata.name(letter, "")
    is_blank = "FILLER" in name or name.endswith("PATTERN BLANK")
    return unicodedata.category(letter)[0] in "LNPS" and not is_blank


class WordsForm(forms.Form):
    name = Words(
        label=_("Name"),
        max_length=NAME_LENGTH,
        error_messages={"required": _("Give the club a name.")},
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
    )
    description = Words(
        label=_("Description"),
        help_text=_("Optional. Who it is for, and when you play."),
        max_length=DESCRIPTION_LENGTH,
        required=False,
        widget=forms.Textarea({"dir": "auto", "rows": 3}),
    )


class ClubForm(WordsForm):
    joining = forms.ChoiceField(label=_("How people join"), choices=Joining, required=False)

    def clean_joining(self) -> str:
        return str(self.cleaned_data["joining"] or self.initial.get("joining", Joining.OPEN))


class EditForm(ClubForm):
    """It sends back what it first showed, so a stale page undoes nobody else's change."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = True

    def first_joining(self) -> str:
        """For the template, which draws that field itself."""
        return str(self.data.get(self["joining"].html_initial_name, self.initial["joining"]))

    def changes(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class AnnouncementForm(forms.Form):
    text = Words(
        label=_("New announcement"),
        max_length=ANNOUNCEMENT_LENGTH,
        error_messages={"required": _("Type something to announce.")},
        widget=forms.Textarea({"dir": "auto", "rows": 3}),
    )
