"""Reads, updates and compiles a language's catalogue."""

from io import BytesIO

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation import to_locale

from tests.catalogues.source import ROOT, marked_text

_HEADER = """\
# Cardsite's text. These are model translations, not checked by a native speaker.
# To correct one, change its msgstr, run `make messages` and commit this file with django.mo.
# docs/languages.md says more, and docs/glossary.md lists the card players' words."""


def languages():
    return [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def po_path(language):
    return ROOT / "cardsite" / "locale" / to_locale(language) / "LC_MESSAGES" / "django.po"


def read(language):
    with po_path(language).open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(catalogue):
    write_mo(file := BytesIO(), catalogue)
    return file.getvalue()


def wanted():
    """The source's messages, untranslated, each with the files that use it."""
    template = Catalog()
    for path, _line, message, context in marked_text():
        template.add(message, locations=[(path.as_posix(), None)], context=context)
    return template


def update(language):
    """Adds the source's new messages, drops those that it has lost, and compiles the rest."""
    path = po_path(language)
    catalogue = read(language) if path.exists() else _empty(language)
    catalogue.update(wanted(), no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_po(file := BytesIO(), catalogue, width=None, ignore_obsolete=True, include_lineno=False)
    path.write_bytes(file.getvalue())
    path.with_suffix(".mo").write_bytes(compiled(read(language)))


def _empty(language):
    return Catalog(
        to_locale(language),
        header_comment=_HEADER,
        project="Cardsite",
        last_translator="A language model",
        language_team="None",
        fuzzy=False,
    )
