"""Whatever a release made public still works. Each `.txt` file here lists one release."""

from functools import reduce
from importlib import import_module
from inspect import Parameter, signature
from pathlib import Path

import pytest

from cardsite.moved import MOVED
from tests.promises import interface

pytestmark = pytest.mark.filterwarnings("ignore:.* is an old name")

LINES = [
    line for path in Path(__file__).parent.glob("*.txt") for line in path.read_text().splitlines()
]


def promised(kind):
    lines = {line for line in LINES if line.startswith(f"{kind} ")}
    assert lines
    return lines


def find(path):
    module, _, name = path.partition(":")
    return reduce(getattr, name.split(".") if name else (), import_module(module))


def signature_of(parameters):
    return signature(eval(f"lambda {parameters}: None"))


def takes_every_call(old, new):
    olds, news = list(old.parameters.values()), list(new.parameters.values())
    rest = {Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD}
    if not rest & {p.kind for p in olds} <= {p.kind for p in news}:
        return False
    for was, now in zip(olds, news, strict=False):
        if was.kind is Parameter.POSITIONAL_OR_KEYWORD is now.kind and was.name != now.name:
            return False
    every = [p for p in olds if p.kind not in rest]
    try:
        for given in (every, [p for p in every if p.default is p.empty]):
            for last_by_place in (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD):
                by_name = {p.name: p for p in given if p.kind > last_by_place}
                new.bind(*(p for p in given if p.name not in by_name), **by_name)
    except TypeError:
        return False
    return True


def test_every_name_imports_from_its_old_path_and_takes_its_old_arguments():
    broken = []
    for line in sorted(promised("name")):
        path, is_called, parameters = line.removeprefix("name ").partition("(")
        try:
            thing = find(path)
        except (ImportError, AttributeError) as error:
            broken.append(f"{path}: {error}")
            continue
        if is_called and not takes_every_call(signature_of(parameters[:-1]), signature(thing)):
            broken.append(f"{path}({parameters} is now {signature(thing)}")
    assert not broken, "\n".join(broken)


@pytest.mark.parametrize(
    ("kind", "today"),
    [("route", interface.routes), ("command", interface.commands), ("setting", interface.settings)],
)
def test_every_route_command_and_setting_is_still_there(kind, today):
    assert promised(kind) - set(today()) == set()


def test_every_moved_name_leads_straight_to_its_new_home():
    assert not MOVED.keys() & set(MOVED.values())
    for old, new in MOVED.items():
        home = find(new)
        # Otherwise something of today's has taken the old name, and hides it.
        assert ":" not in old or find(old) is home, old


@pytest.mark.parametrize(
    ("old", "new", "is_kept"),
    [
        ("a, b=...", "a, b=1, c=2, *, d=3", True),
        ("a, *, b", "a, b=1", True),
        ("a, /", "renamed", True),
        ("a, b", "*args, **kwargs", True),
        ("a, b", "b, a", False),
        ("a", "renamed", False),
        ("a", "a, b", False),
        ("a, b=...", "a", False),
        ("a, b=...", "a, b", False),
        ("a, b=...", "a, c=1, b=2", False),
        ("a, b", "a, *, b", False),
        ("a", "a, /", False),
        ("a, *more", "a", False),
        ("a, **more", "a", False),
    ],
)
def test_a_signature_may_only_gain_optional_arguments(old, new, is_kept):
    assert takes_every_call(signature_of(old), signature_of(new)) is is_kept
