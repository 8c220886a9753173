"""Runs the benchmarks that are named, or all of them. Exits with 1 if a target is missed."""

import argparse
import importlib
import os
import pkgutil
import sys

import django

from tests import benchmarks


def main():
    modules = pkgutil.iter_modules(benchmarks.__path__)
    known = [each.name.replace("_", "-") for each in modules if not each.name.startswith("_")]
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    names = [name.replace("_", "-") for name in parser.parse_args().names] or known
    if unknown := sorted(set(names) - set(known)):
        parser.error(f"no benchmark is called {unknown[0]}; choose from {', '.join(known)}")

    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DATABASE_URL="", REDIS_URL="")
    django.setup()
    all_met = True
    for name in names:
        print(name)
        module = importlib.import_module(f"tests.benchmarks.{name.replace('-', '_')}")
        for figure in module.measure():
            print(f"  {figure}", flush=True)
            all_met &= figure.is_met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
