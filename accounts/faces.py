"""The faces that players choose from. Each is a symbol in `static/art/faces.svg`."""

from django.utils.translation import pgettext_lazy

from accounts.models import User

FACES = {
    "afro": pgettext_lazy("a face", "Afro and hoop earrings"),
    "hat": pgettext_lazy("a face", "Straw hat"),
    "hibiscus": pgettext_lazy("a face", "Long hair and a hibiscus"),
    "locs": pgettext_lazy("a face", "Locs"),
    "headtie": pgettext_lazy("a face", "Head tie"),
    "cap": pgettext_lazy("a face", "Cricket cap"),
    "bun": pgettext_lazy("a face", "Silver hair and glasses"),
    "quiff": pgettext_lazy("a face", "Black beard"),
    "hijab": pgettext_lazy("a face", "Hijab"),
    "shades": pgettext_lazy("a face", "Sunglasses"),
    "feathers": pgettext_lazy("a face", "Carnival feathers"),
    "fringe": pgettext_lazy("a face", "Bob and fringe"),
}
# Adding to these would change the face of everyone who has not chosen.
_DEFAULTS = tuple(FACES)[:12]


def face_of(player: User) -> str:
    chosen: str = player.preferences.get("face", "")
    return chosen if chosen in FACES else _DEFAULTS[player.pk % len(_DEFAULTS)]
