"""The real server's settings, with the language of `pseudo_language.py`."""

from cardsite.settings import *  # noqa: F403
from cardsite.settings import LANGUAGES, LOCALE_PATHS, env
from tests.pseudo_language import CODE

LOCALE_PATHS = [env.str("PSEUDO_LOCALE"), *LOCALE_PATHS]
LANGUAGES = [*LANGUAGES, (CODE, "Pseudo")]
