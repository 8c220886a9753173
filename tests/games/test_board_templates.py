from django.utils.safestring import mark_safe

from games.board_templates import draw

MARKUP = '<b onclick="x">'


def test_text_stays_text_even_after_equal_markup_was_drawn():
    assert MARKUP in draw("games/refusal.jinja", {"refusal": mark_safe(MARKUP)})
    drawn = draw("games/refusal.jinja", {"refusal": MARKUP, "refusal_kind": MARKUP})
    assert drawn.count("&lt;b onclick=&#34;x&#34;&gt;") == 2
    assert MARKUP not in drawn
