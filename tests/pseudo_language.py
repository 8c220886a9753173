"""A made-up language, generated from all the text that the source marks for translation.

Each message is put between ⟦ and ⟧ and in full-width letters, so a plain letter on a page was
never marked. It passes for a kind of Arabic: pages run right to left, and Django's and allauth's
own words come from their Arabic catalogues.

Django's test client gets it from the `pseudo` fixture, and the browser tests' `site` has it. Any
other server takes `Server(data, **pseudo_language.server_environment())`. A viewer chooses it like
any language: by `User.language`, the `django_language` cookie or `Accept-Language`.
"""

import atexit
import re
import shutil
import tempfile
import unicodedata
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from django.utils.translation import to_locale

from tests.catalogues.source import marked_text

CODE = "ar-xb"
LANGUAGES = [("en", "English"), (CODE, "Pseudo")]

_PLACEHOLDER_OR_MARKUP = re.compile(r"(%\(\w+\)[\d.]*[a-z]|%[sd%]|\{\w*\}|<[^>]*>|&#?\w+;)")
_WIDE = {code: code + 0xFEE0 for code in range(128) if chr(code).isalpha()}


def translated(text):
    parts = _PLACEHOLDER_OR_MARKUP.split(text)
    parts[::2] = [words.translate(_WIDE) for words in parts[::2]]
    return f"⟦{''.join(parts)}⟧"


def in_english(text):
    """Undoes `translated`."""
    return re.sub("[⟦⟧]", "", unicodedata.normalize("NFKC", text))


@cache
def folder():
    """Builds the catalogue, once for each process. For `LOCALE_PATHS`."""
    catalogue = Catalog(fuzzy=False)
    for _path, _line, message, context in marked_text():
        words = translated(message) if isinstance(message, str) else tuple(map(translated, message))
        catalogue.add(message, words, context=context)
    made = Path(tempfile.mkdtemp(prefix="cardsite-pseudo-"))
    atexit.register(shutil.rmtree, made, ignore_errors=True)
    path = made / to_locale(CODE) / "LC_MESSAGES" / "django.mo"
    path.parent.mkdir(parents=True)
    with path.open("wb") as file:
        write_mo(file, catalogue)
    return made


def server_environment():
    return {"DJANGO_SETTINGS_MODULE": "tests.pseudo_settings", "PSEUDO_LOCALE": str(folder())}
