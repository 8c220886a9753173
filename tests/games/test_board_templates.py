import re

import pytest
from django.conf import settings
from django.template import engines
from django.utils import translation
from django.utils.safestring import mark_safe

from games.board_templates import draw
from games.engine.cards import parse_card
from tests.pseudo_language import translated

MARKUP = '<b onclick="x">'
TEMPLATES = sorted(settings.TEMPLATES[0]["DIRS"][0].rglob("*.jinja"))


def test_text_stays_text_even_after_equal_markup_was_drawn():
    assert MARKUP in draw("games/refusal.jinja", {"refusal": mark_safe(MARKUP)})
    drawn = draw("games/refusal.jinja", {"refusal": MARKUP, "refusal_kind": MARKUP})
    assert drawn.count("&lt;b onclick=&#34;x&#34;&gt;") == 2
    assert MARKUP not in drawn


def test_what_was_remembered_in_one_language_is_not_given_in_another(pseudo):
    kicks = {"kicks": ((parse_card("6D"), 2),)}
    english = draw("allfours/display/kicks.jinja", kicks)
    with translation.override(pseudo):
        other = draw("allfours/display/kicks.jinja", kicks)
    for words in ("Kicked cards", "Kick", "six of diamonds"):
        assert words in english
        assert translated(words) in other
    assert draw("allfours/display/kicks.jinja", kicks) == english


@pytest.mark.parametrize("path", TEMPLATES, ids=lambda path: path.name)
def test_makemessages_finds_all_that_jinja_translates(path):
    """It reads them as Django templates, and sees only a `_("…")` that opens a `{{ }}`."""
    source = path.read_text()
    marked = [text for _line, _call, text in engines["jinja2"].env.extract_translations(source)]
    found = re.findall(r"""_\((["'])(.*?)\1\)""", translation.templatize(source))
    assert marked == [text for _quote, text in found]
