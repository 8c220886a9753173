from typing import Any

from django.contrib.staticfiles.management.commands import runserver

from cardsite.server import assets


class Command(runserver.Command):
    help = "Django's development server. It serves pages only; `serve` runs the whole site."

    def get_handler(self, *args: Any, **options: Any) -> Any:
        assets.collect_if_changed()
        self.stderr.write(
            "This server has no sockets, clocks or bots, so All Fours cannot be played on it. "
            "The `serve` command runs the whole site."
        )
        return super().get_handler(*args, **options)
