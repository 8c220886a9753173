"""The real server's settings, with the language of `pseudo_language.py`."""

from cardsite.settings import *  # noqa: F403
from cardsite.settings import LOCALE_PATHS, env
from tests.pseudo_language import LANGUAGES  # noqa: F401

LOCALE_PATHS = [env.str("PSEUDO_LOCALE"), *LOCALE_PATHS]
