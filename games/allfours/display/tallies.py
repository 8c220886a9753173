"""What a board keeps count of: the score in chalks, the tricks in piles, and what is trumps."""

from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from games.allfours.display.fragments import Teams
from games.board_templates import board_filter, draw
from games.engine.cards import Suit

# Four strokes that lean as a hand would draw them, and a fifth across: each an offset and a path.
_GATE = ((3, "2l1 12"), (8, "2v12"), (13, "1l-1 13"), (17, "2l1 12"), (1, "12l20-8"))
_GATE_WIDTH = 27
_MOST_LITTLE_BACKS = 6


@board_filter
def slate(teams: Teams, ours: int, target: int) -> str:
    """The chalks that are still to be won are there too, faintly."""
    strokes = [_stroke(number) for number in range(target)]
    rows = [
        (team, name, score, "".join(strokes[:score]), "".join(strokes[score:]))
        for team, (name, score) in zip((ours, 1 - ours), teams, strict=True)
    ]
    return draw("allfours/display/slate.jinja", {"rows": rows})


@board_filter
def trump_sign(trumps: Suit | None, target: int) -> str:
    return draw("allfours/display/trumps.jinja", {"trumps": trumps, "target": target})


@board_filter
def trick_piles(lifts: tuple[int, int], names: tuple[str, ...], ours: int) -> str:
    """`lifts` is by team, and `names` has the viewer's first."""
    piles = [
        (team, name, lifts[team], _tricks(lifts[team]))
        for team, name in zip((ours, 1 - ours), names, strict=True)
    ]
    return draw("allfours/display/piles.jinja", {"piles": piles})


@board_filter
def little_backs(count: int) -> SafeString:
    """The style sheet draws these. A real back is fifteen times the markup."""
    return SafeString("<i></i>" * min(count, _MOST_LITTLE_BACKS))


def _stroke(number: int) -> str:
    gate, place = divmod(number, len(_GATE))
    offset, path = _GATE[place]
    return f"M{gate * _GATE_WIDTH + offset} {path}"


def _tricks(count: int) -> str:
    return ngettext("%(tricks)s trick", "%(tricks)s tricks", count) % {"tricks": count}
