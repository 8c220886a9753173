"""What would leave a reader with English, or with a broken sentence."""

import re
from collections import Counter
from gettext import c2py

from tests.catalogues import files

_PLACEHOLDER_OR_TAG = re.compile(r"%\(\w+\)[\d.]*[a-z]|%[\d.]*[a-z%]?|\{\w*\}|</?\w+[^>]*>")


def in_language(language):
    catalogue = files.read(language)
    yield from in_catalogue(catalogue, files.wanted())
    mo = files.po_path(language).with_suffix(".mo")
    if not mo.exists() or mo.read_bytes() != files.compiled(catalogue):
        yield "django.mo is stale: run `make messages`"


def in_catalogue(catalogue, wanted):
    have, want = (
        {(message.id, message.context): message for message in each if message.id}
        for each in (catalogue, wanted)
    )
    yield from (f"stale: {key[0]!r}" for key in [*have, *catalogue.obsolete] if key not in want)
    form_for = c2py(catalogue.plural_expr)
    uses = Counter(map(form_for, range(200)))
    for key in want:
        message = have.get(key)
        if message is None or not all(_forms(message.string)):
            yield f"missing: {key[0]!r}"
        elif message.fuzzy:
            yield f"fuzzy: {key[0]!r}"
        elif message.pluralizable and len(message.string) != catalogue.num_plurals:
            yield f"not {catalogue.num_plurals} plural forms: {key[0]!r}"
        elif not all(
            _fits(text, _forms(message.id)[-1], message.pluralizable and uses[form] == 1)
            for form, text in enumerate(_forms(message.string))
        ):
            yield f"placeholders or tags differ: {key[0]!r}"


def _forms(text):
    return [text] if isinstance(text, str) else text


def _fits(text, english, is_for_one_number):
    """A form for one number alone, such as Arabic's for two, may spell out its count."""
    ours, theirs = (Counter(_PLACEHOLDER_OR_TAG.findall(each)) for each in (text, english))
    lost = list(theirs - ours)
    may_lose = is_for_one_number and len(lost) == 1 and lost[0].startswith("%(")
    return not ours - theirs and (not lost or may_lose)
