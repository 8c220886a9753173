"""Compiles a function at its first call. That takes several seconds, so it is kept on disk."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec, TypeVar

from numba import njit

P = ParamSpec("P")
T = TypeVar("T")

_HERE = Path(__file__).parent
_SOURCES = [_HERE.parent / "bits.py", *sorted(_HERE.glob("*.py"))]
_DIGEST = hashlib.blake2b(b"".join(map(Path.read_bytes, _SOURCES)), digest_size=6).hexdigest()


def compiled(function: Callable[P, T]) -> Callable[P, T]:
    """For a function that compiled code calls."""
    return njit(error_model="numpy")(function)


def kept(function: Callable[P, T]) -> Callable[P, T]:
    """For a function that plain code calls.

    Numba notices a change to its own file, but not to those of the functions that it calls. It
    names what it keeps after the function, so the name is made to change with any of them.
    """
    function.__qualname__ += f"_{_DIGEST}"
    return njit(cache=True)(function)
