"""Where the site's own files and its data live."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parents[1]
_IS_INSTALLED = (_PACKAGE / "templates").is_dir()

ASSETS = _PACKAGE if _IS_INSTALLED else _PACKAGE.parent
"""Holds `templates/` and `static/`, which a wheel carries inside the package."""


def data_folder(chosen: str) -> Path:
    """Make the data folder if need be. It holds every hidden card, so it is private."""
    default = user_data_path("cardsite", appauthor=False) if _IS_INSTALLED else ASSETS / ".data"
    folder = Path(chosen).expanduser().resolve() if chosen else default
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot make the data folder {folder}: {error.strerror}. Set CARDSITE_DATA to another."
        ) from error
    return folder


def place_compiled_code(folder: Path) -> None:
    """Numba keeps it beside its source, as Python does, or else here. Workers inherit this."""
    if "NUMBA_CACHE_DIR" not in os.environ:
        os.environ["NUMBA_CACHE_DIR"] = str(folder / "compiled")
        os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = "InTreeCacheLocator,UserProvidedCacheLocator"


def secret_key(folder: Path) -> str:
    """Read the site's secret key, generating it the first time."""
    path = folder / "secret_key"
    if not path.exists():
        # Of two first starts one writes the key, and renaming shows it to the other only whole.
        with _writing_in(folder), FileLock(folder / "setting-up.lock"):
            if not path.exists():
                _write_whole(path, secrets.token_urlsafe(50))
    try:
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot read {path}: {error.strerror}.") from error


def static_root(folder: Path) -> Path:
    with _writing_in(folder):
        (folder / "static").mkdir(exist_ok=True)
    return folder / "static"


@contextmanager
def _writing_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write in the data folder {folder}: {error.strerror or error}. "
            "Put that right, or set CARDSITE_DATA to another."
        ) from error


def _write_whole(path: Path, text: str) -> None:
    draft = path.with_suffix(".draft")
    with open(draft, "w", opener=partial(os.open, mode=0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
