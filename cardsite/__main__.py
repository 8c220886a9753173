"""The `cardsite` command, which is also `manage.py`."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

# These only read records, so they run without settings, a data folder or a database.
STANDALONE_COMMANDS = ("advise", "replay", "solve")


def main() -> None:
    if len(sys.argv) > 1 and sys.argv[1] in STANDALONE_COMMANDS:
        load_command_class("games", sys.argv[1]).run_from_argv(sys.argv)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
    try:
        # Django would hide a bad setting behind "unknown command".
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line()


if __name__ == "__main__":
    main()
