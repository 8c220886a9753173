from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

_one_line = RegexValidator(r"[\x00-\x1f]", _("Keep this to one line."), inverse_match=True)


class SiteDetails(models.Model):
    """What the owner says about the site. There is one row: read it through `accounts.site`."""

    name = models.CharField(_("name"), max_length=30, default="Cardsite", validators=[_one_line])
    contact = models.CharField(
        _("contact"),
        max_length=200,
        blank=True,
        validators=[_one_line],
        help_text=_("An email address, a web address or a few words. Everyone can read it."),
    )
    announcement = models.CharField(
        _("announcement"),
        max_length=300,
        blank=True,
        help_text=_("A banner on every page except a game’s board. Leave it empty for none."),
    )
    is_open = models.BooleanField(
        _("registration is open"),
        default=True,
        help_text=_("While it is closed guests can still play, and you can add players here."),
    )
    privacy = models.TextField(
        _("privacy page"),
        max_length=20_000,
        blank=True,
        help_text=_("Plain text. Leave it empty to show the standard account of what is kept."),
    )

    class Meta:
        verbose_name = _("site details")
        verbose_name_plural = _("site details")

    def __str__(self) -> str:
        return gettext("Site details")
