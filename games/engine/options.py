"""Reads a game's rules from a preset's name or an object of options."""

import dataclasses
import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from games.engine.malformed import Malformed, quote
from games.engine.words import gettext_noop

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

R = TypeVar("R", bound="DataclassInstance")
Choices = Mapping[str, tuple[Any, ...]]


def parse_options(value: object, presets: Mapping[str, R], choices: Choices) -> R:
    """An option that is left out is as in the first preset; unknown keys are ignored."""
    default = next(iter(presets.values()))
    if value is None:
        return default
    if isinstance(value, str) and value.strip().lower() in presets:
        return presets[value.strip().lower()]
    if not isinstance(value, dict):
        raise Malformed(
            gettext_noop("There are no rules called %(value)s. Choose from %(names)s."),
            value=quote(value),
            names=", ".join(presets),
        )
    chosen = {name: _choose(name, value[name], choices[name]) for name in choices if name in value}
    return dataclasses.replace(default, **chosen)


def preset_name(rules: R, presets: Mapping[str, R]) -> str:
    """The name of the preset with just these options, or "" for a mix of one's own."""
    return next((name for name, preset in presets.items() if preset == rules), "")


def _choose(name: str, value: object, allowed: tuple[Any, ...]) -> Any:
    for choice in allowed:
        if isinstance(value, str):
            # Forms and spreadsheets send 3 as "3" and true as "TRUE".
            if value.strip().lower() == json.dumps(choice).strip('"'):
                return choice
        elif value == choice and isinstance(value, bool) == isinstance(choice, bool):
            return choice
    raise Malformed(
        gettext_noop("The option %(name)s cannot be %(value)s. Choose from %(allowed)s."),
        name=name,
        value=quote(value),
        allowed=", ".join(map(quote, allowed)),
    )
