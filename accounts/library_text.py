"""Text of Django's that our pages show, but that its Arabic or Kyrgyz lacks or gets wrong.

Marking it here brings it into our catalogues, which are read first. allauth's lack nothing.
"""

from django.utils.translation import gettext_lazy, ngettext_lazy

FORMS = (
    gettext_lazy("Password"),
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
)

# Django's Arabic puts a 2 before the dual, which already means two.
LENGTHS_OF_TIME = (
    ngettext_lazy("%(num)d minute", "%(num)d minutes", "num"),
    ngettext_lazy("%(num)d hour", "%(num)d hours", "num"),
    ngettext_lazy("%(num)d day", "%(num)d days", "num"),
    ngettext_lazy("%(num)d week", "%(num)d weeks", "num"),
    ngettext_lazy("%(num)d month", "%(num)d months", "num"),
    ngettext_lazy("%(num)d year", "%(num)d years", "num"),
)

ADMIN_SITE = (
    gettext_lazy("After you’ve created a user, you’ll be able to edit more user options."),
    gettext_lazy("Breadcrumbs"),
    gettext_lazy("Error:"),
    gettext_lazy("Select all objects on this page for an action"),
    gettext_lazy("Select this object for an action - {}"),
    gettext_lazy("Skip to main content"),
    gettext_lazy("Toggle theme (current theme: auto)"),
    gettext_lazy("Toggle theme (current theme: dark)"),
    gettext_lazy("Toggle theme (current theme: light)"),
)
