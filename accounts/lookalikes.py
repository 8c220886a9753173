"""What a name could be mistaken for."""

from functools import cache
from itertools import combinations

from anyascii import anyascii
from confusable_homoglyphs.confusables import confusables_data

_SAME_SHAPE = str.maketrans("l1|03457@", "iiioeasta")
# Small Cyrillic and Greek letters that Unicode's list of confusables pairs with no ASCII one.
_ALSO_CONFUSED = dict(zip("вкмнтьβκτ", "bkmhtbbkt", strict=True))


def outline(text: str) -> str:
    """The same for texts that look alike: `Admin`, `ADM1N`, `a.d.rn.i.n`, `ádmìn`."""
    plain = "".join(_latin_twin(letter) for letter in text).lower().translate(_SAME_SHAPE)
    letters = "".join(filter(str.isalnum, plain))
    return letters.replace("rn", "m").replace("vv", "w")


def word_outlines(name: str) -> set[str]:
    """The outline of each word in a name, and of each run of words.

    `CardBot7` has the word `Bot`, and `Talbot` does not.
    """
    breaks = [at for at in range(len(name) + 1) if _is_break(name, at)]
    return {outline(name[start:end]) for start, end in combinations(breaks, 2)}


def _is_break(name: str, at: int) -> bool:
    if at in (0, len(name)) or not name[at - 1 : at + 1].isalpha():
        return True
    return name[at].isupper() and (name[at - 1].islower() or name[at + 1 : at + 2].islower())


@cache
def _latin_twin(letter: str) -> str:
    """A letter's ASCII look-alike, or failing that its transliteration."""
    if letter.isascii():
        return letter
    twins: list[str] = [twin["c"] for twin in confusables_data.get(letter, ())]
    return next(filter(str.isascii, twins), "") or _ALSO_CONFUSED.get(letter) or anyascii(letter)
