"""Finds what a page in the pseudo-language shows in English, and names that are not isolated."""

import re

from bs4 import BeautifulSoup, NavigableString

# People are named in Greek, so that their names are neither English nor the pseudo-language.
NAME = re.compile("Ω[α-ω]+")  # noqa: RUF001
SPOKEN = ("alt", "aria-description", "aria-label", "aria-valuetext", "placeholder", "title")

_NEVER_TRANSLATED = "code, kbd, textarea, [translate=no]"
# In the admin site: values that are shown as they are stored, and Django's own icons.
_STORED = "td.field-deed, td.field-preset, td.field-rules, #id_groups, img[src^='/static/admin/']"
_STORED += ", .field-options .readonly, .field-preset .readonly, #change-history tbody"
# The name of the site, addresses, and the start of a deal's fingerprint.
_NOT_WORDS = re.compile("|".join(["Cardsite", r"\S*(://|@)\S*", r"\b[0-9a-f]{6}\b"]))
_ISOLATED = re.compile("\u2068[^\u2069]*\u2069")
# Arabic has one, and neither a script nor a drawing can read it.
_DECIMAL_COMMA = re.compile(r'([\w-]+)="([^"⟦]*\d,\d[^"]*)"')


def faults_in(html, ids=()):
    for text, is_in_bdi in _texts(html):
        for each in ids:
            text = text.replace(each, "")
        if re.search("[A-Za-z]{2}", _NOT_WORDS.sub("", text)):
            yield f"unmarked: {text}"
        if not is_in_bdi and NAME.search(_ISOLATED.sub("", text)):
            yield f"not isolated: {text}"
    for name, value in _DECIMAL_COMMA.findall(html):
        if name not in (*SPOKEN, "points"):
            yield f"a decimal comma: {name}={value}"


def _texts(html):
    """All that is shown or spoken, and the words that scripts are given."""
    page = BeautifulSoup(html, "html.parser")
    for exempt in page.select(_NEVER_TRANSLATED):
        exempt.clear()
    for stored in page.select(_STORED):
        stored.extract()
    for text in page.find_all(string=True):
        if type(text) is NavigableString:
            yield " ".join(text.split()), bool(text.find_parent("bdi"))
    for tag in page.find_all():
        for name, value in tag.attrs.items():
            if name in SPOKEN or _holds_words(tag, name, value):
                yield value, False


def _holds_words(tag, name, value):
    if name == "content":
        return tag.get("property") in ("og:title", "og:description")
    if name == "value":
        return tag.name == "input" and tag.get("type") == "submit"
    return name.startswith("data-") and bool(re.match("[A-Z][a-z]+[ .]|⟦", value))
