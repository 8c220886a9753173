"""What people type about a club."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.clubs.models import ANNOUNCEMENT_LENGTH, DESCRIPTION_LENGTH, NAME_LENGTH, Joining
from games.typed_text import Words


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
