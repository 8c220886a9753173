"""Lists the public interface of the code in the current folder, one promise to a line.

To pin a release, from its root: python -m tests.promises.interface > tests/promises/RELEASE.txt
"""

import ast
import contextlib
import enum
import inspect
import io
import logging
import os
import re
import runpy
import typing
from importlib import import_module
from pathlib import Path
from unittest import mock

import django
import environ
from channels.routing import URLRouter
from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import URLResolver, get_resolver

PACKAGES = ("cardsite", "accounts", "games")
TRAINING = "games.ai.allfours.training"


def names():
    for path in sorted(path for package in PACKAGES for path in Path(package).rglob("*.py")):
        if "migrations" in path.parts or "retired" in path.parts:
            continue
        module = import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
        yield f"name {module.__name__}"
        defined = dict(_defined_in(ast.parse(path.read_text())))
        for name, node in (dict.fromkeys(vars(module).get("__all__", ())) | defined).items():
            thing = getattr(module, name)
            if isinstance(thing, logging.Logger | typing.TypeVar):
                continue
            yield f"name {module.__name__}:{name}{_parameters(thing, node)}"
            for member, inner in _defined_in(node) if isinstance(node, ast.ClassDef) else ():
                if member != "Meta" and hasattr(thing, member):
                    parameters = _parameters(getattr(thing, member), inner)
                    yield f"name {module.__name__}:{name}.{member}{parameters}"


def routes():
    yield from _routes_in(get_resolver().url_patterns, "", "")
    for router in vars(import_module("cardsite.asgi")).values():
        if isinstance(router, URLRouter):
            yield from (f"route socket /{route.pattern}" for route in router.routes)


def commands():
    common = _arguments(BaseCommand().create_parser("cardsite", "any").format_help())
    for name, app in sorted(get_commands().items()):
        if app.partition(".")[0] in PACKAGES:
            yield f"command {name}"
            told = load_command_class(app, name).create_parser("cardsite", name).format_help()
            yield from (f"command {name} {each}" for each in sorted(_arguments(told) - common))
    with (
        mock.patch("sys.argv", [TRAINING, "--help"]),
        contextlib.redirect_stdout(io.StringIO()) as out,
        contextlib.suppress(SystemExit),
    ):
        import_module(f"{TRAINING}.__main__").main()
    yield from (f"command {TRAINING} {each}" for each in sorted(_arguments(out.getvalue())))


def settings():
    """The variables that the settings really read, with mail on so that they read them all."""
    read = environ.Env.get_value
    with (
        mock.patch.dict(os.environ, EMAIL_URL="consolemail://"),
        mock.patch.object(environ.Env, "get_value", autospec=True, side_effect=read) as spy,
    ):
        runpy.run_path(import_module("cardsite.settings").__file__)
    return sorted({f"setting {call.args[1]}" for call in spy.call_args_list})


def _defined_in(parent):
    for node in parent.body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            found = [node.name]
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            parts = [part for target in targets for part in getattr(target, "elts", [target])]
            found = [part.id for part in parts if isinstance(part, ast.Name)]
        else:
            continue
        yield from ((name, node) for name in found if not name.startswith("_"))


def _parameters(thing, node):
    """As in a `def`, with `...` for each default. A library's constructor is not ours to pin."""
    if isinstance(node, ast.ClassDef):
        ours = [base for base in thing.__mro__ if base.__module__.partition(".")[0] in PACKAGES]
        has_constructor = any({"__init__", "__new__"} & vars(base).keys() for base in ours)
        if issubclass(thing, enum.Enum) or not has_constructor:
            return ""
    elif not (isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and callable(thing)):
        return ""
    bare = [
        inspect.Parameter(p.name, p.kind, default=p.empty if p.default is p.empty else ...)
        for p in inspect.signature(thing).parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=...")


def _routes_in(patterns, prefix, namespace):
    for each in patterns:
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from _routes_in(each.url_patterns, f"{prefix}{each.pattern}", inner)
        elif each.name != "app_list":  # Its pattern grows with every app.
            yield f"route {namespace + each.name if each.name else '-'} /{prefix}{each.pattern}"


def _arguments(help_text):
    """The flags and positional arguments, which argparse indents by two spaces."""
    entries = re.findall(r"^  (\S.*?)(?:  |$)", help_text, re.MULTILINE)
    return {spelling.split()[0] for entry in entries for spelling in entry.split(", ")}


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    print(*names(), *routes(), *commands(), *settings(), sep="\n")
