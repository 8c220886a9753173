"""The one table of old and new names, and what serves the old ones with a warning.

`games` and `accounts` import this first, so it uses nothing but the standard library.
"""

import sys
import warnings
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from types import ModuleType
from typing import Any

MOVED: dict[str, str] = {
    "accounts.prepared": "accounts.prepared_queries",
    "accounts.sessions": "accounts.current_player",
    "cardsite.assets": "cardsite.server.assets",
    "cardsite.bridge": "cardsite.server.bridge",
    "cardsite.copies": "cardsite.ops.copies",
    "cardsite.dashboard": "cardsite.staff.dashboard",
    "cardsite.folders": "cardsite.config.folders",
    "cardsite.garbage": "cardsite.retired.garbage",
    "cardsite.layer": "cardsite.backends.layer",
    "cardsite.limits": "cardsite.config.limits",
    "cardsite.locks": "cardsite.backends.locks",
    "cardsite.middleware": "cardsite.server.middleware",
    "cardsite.moderators": "cardsite.staff.moderators",
    "cardsite.network": "cardsite.config.network",
    "cardsite.origins": "cardsite.config.origins",
    "cardsite.samples": "cardsite.ops.samples",
    "cardsite.services": "cardsite.config.services",
    "cardsite.shared_cache": "cardsite.backends.shared_cache",
    "cardsite.shared_layer": "cardsite.backends.shared_layer",
    "cardsite.socket_protocol": "cardsite.retired.socket_protocol",
    "games.allfours.actions": "games.allfours.play.actions",
    "games.allfours.at_hand": "cardsite.retired.at_hand",
    "games.allfours.attendance": "games.allfours.play.timeouts",
    "games.allfours.board": "games.allfours.display.board",
    "games.allfours.changes": "games.allfours.table.locking",
    "games.allfours.chat": "games.allfours.talk.chat",
    "games.allfours.choices": "games.allfours.table.options",
    "games.allfours.choices:LEVEL_QUESTIONS": "cardsite.retired.choices:LEVEL_QUESTIONS",
    "games.allfours.choices:Question": "cardsite.retired.choices:Question",
    "games.allfours.choices:RULE_QUESTIONS": "cardsite.retired.choices:RULE_QUESTIONS",
    "games.allfours.choices:TABLE_QUESTIONS": "cardsite.retired.choices:TABLE_QUESTIONS",
    "games.allfours.choices:form_for": "cardsite.retired.choices:form_for",
    "games.allfours.closing": "games.allfours.table.closing",
    "games.allfours.coach_words": "games.allfours.display.coach_words",
    "games.allfours.coaching": "games.allfours.coach.coaching",
    "games.allfours.company_views": "games.allfours.web.talk_views",
    "games.allfours.consumers": "games.allfours.web.consumers",
    "games.allfours.departures": "games.allfours.table.account_events",
    "games.allfours.invitations": "games.allfours.table.invitations",
    "games.allfours.lesson": "games.allfours.play.guided_hand",
    "games.allfours.lobby": "games.allfours.table.lobby",
    "games.allfours.lobby_views": "games.allfours.web.lobby_views",
    "games.allfours.matches": "games.allfours.table.matches",
    "games.allfours.pacing": "games.allfours.play.pacing",
    "games.allfours.matches:SAME": "games.allfours.table.rematches:SAME",
    "games.allfours.matches:SWAP": "games.allfours.table.rematches:SWAP",
    "games.allfours.matches:ask_for_rematch": "games.allfours.table.rematches:ask_for_rematch",
    "games.allfours.matches:go_on_without_the_absent": (
        "games.allfours.table.rematches:go_on_without_the_absent"
    ),
    "games.allfours.phrases": "games.allfours.talk.phrases",
    "games.allfours.pieces": "games.allfours.display.fragments",
    "games.allfours.pieces:card_at": "cardsite.retired.board_blanks:card_at",
    "games.allfours.pieces:score_bar": "cardsite.retired.board_blanks:score_bar",
    "games.allfours.pieces:seat_at": "cardsite.retired.board_blanks:seat_at",
    "games.allfours.pieces:told_to": "cardsite.retired.board_blanks:told_to",
    "games.allfours.referee": "games.allfours.play.referee",
    "games.allfours.replay": "games.allfours.coach.replay",
    "games.allfours.replay_views": "games.allfours.web.replay_views",
    "games.allfours.scene": "games.allfours.display.shared_view",
    "games.allfours.scene:Scene": "games.allfours.display.shared_view:shared_view_of",
    "games.allfours.scene:about": "games.allfours.display.table_facts:about",
    "games.allfours.scoresheet": "games.allfours.table.scoresheet",
    "games.allfours.scoresheet:Match": "games.allfours.table.scoresheet:Scoresheet",
    "games.allfours.sitting": "games.allfours.play.state",
    "games.allfours.tables": "games.allfours.table.seating",
    "games.allfours.templatetags.allfours:allfours_invitations": (
        "cardsite.retired.invitation_rows:allfours_invitations"
    ),
    "games.allfours.templatetags.allfours:MOST_TO_RESUME": (
        "cardsite.retired.resume_tags:MOST_TO_RESUME"
    ),
    "games.allfours.templatetags.allfours:open_allfours_tables": (
        "cardsite.retired.resume_tags:open_allfours_tables"
    ),
    "games.allfours.turns": "games.allfours.play.auto_moves",
    "games.allfours.turns:give_fresh_clocks": "games.allfours.table.deadlines:give_fresh_clocks",
    "games.allfours.turns:take_due_turn": "games.allfours.table.deadlines:take_due_turn",
    "games.allfours.urls": "games.allfours.web.urls",
    "games.allfours.views": "games.allfours.web.views",
    "games.allfours.views:options": "games.allfours.web.views:edit_options",
    "games.allfours.visitors": "games.allfours.table.presence",
    "games.allfours.visits": "games.allfours.web.buttons",
    "games.allfours.visits:board_for": "games.allfours.display.board:board_for",
    "games.allfours.waiting": "games.allfours.display.waiting_room",
    "games.allfours.words": "games.allfours.display.narration",
    "games.allfours.words:describe_table": "games.allfours.display.table_facts:describe_table",
    "games.allfours.words:LEVEL_NAMES": "games.allfours.table.options:LEVEL_NAMES",
    "games.clerk": "games.group_commit",
    "games.clerk:Clerk": "games.group_commit:GroupCommitter",
    "games.clerk:MOST_IN_A_ROUND": "games.group_commit:MOST_IN_A_GROUP",
    "games.clerk:do_round": "games.group_commit:commit_together",
    "games.drawing": "games.board_templates",
    "games.drawing:BLANKS": "cardsite.retired.board_blanks:BLANKS",
    "games.klondike.actions": "games.klondike.play.moving",
    "games.klondike.actions:DOUBLE_CLICK": "games.klondike.play.dealing:DOUBLE_CLICK",
    "games.klondike.actions:deal": "games.klondike.play.dealing:deal",
    "games.klondike.actions:deal_another": "games.klondike.play.dealing:deal_another",
    "games.klondike.actions:deal_new": "games.klondike.play.dealing:deal_new",
    "games.klondike.actions:deal_record": "games.klondike.play.dealing:deal_record",
    "games.klondike.actions:dealing_to": "games.klondike.play.dealing:dealing_to",
    "games.klondike.actions:open_games": "games.klondike.play.dealing:open_games",
    "games.klondike.actions:restart": "games.klondike.play.dealing:restart",
    "games.klondike.advice": "games.klondike.help.advice",
    "games.klondike.advice_views": "games.klondike.web.advice_views",
    "games.klondike.board": "games.klondike.display.board",
    "games.klondike.challenge_views": "games.klondike.web.challenge_views",
    "games.klondike.challenges": "games.klondike.contests.challenges",
    "games.klondike.daily": "games.klondike.contests.daily",
    "games.klondike.daily:month_of": "games.klondike.contests.daily_calendar:month_of",
    "games.klondike.daily_views": "games.klondike.web.daily_views",
    "games.klondike.erasing": "games.klondike.play.erasing",
    "games.klondike.import_views": "games.klondike.web.import_views",
    "games.klondike.imports": "games.klondike.deals.imports",
    "games.klondike.oracle": "games.klondike.solving.solver_cache",
    "games.klondike.pool": "games.klondike.deals.pool",
    "games.klondike.ranking": "games.klondike.play.ranking",
    "games.klondike.referee": "games.klondike.play.referee",
    "games.klondike.review": "games.klondike.help.review",
    "games.klondike.review_views": "games.klondike.web.review_views",
    "games.klondike.turning_point": "games.klondike.solving.turning_point",
    "games.klondike.templatetags.klondike:MOST_TO_RESUME": (
        "cardsite.retired.resume_tags:MOST_TO_RESUME"
    ),
    "games.klondike.templatetags.klondike:open_klondike_games": (
        "cardsite.retired.resume_tags:open_klondike_games"
    ),
    "games.klondike.urls": "games.klondike.web.urls",
    "games.klondike.views": "games.klondike.web.views",
    "games.klondike.words": "games.klondike.display.words",
    "games.leaderboard.bands": "games.leaderboard.counting.bands",
    "games.leaderboard.boards": "games.leaderboard.catalogue.boards",
    "games.leaderboard.boards:DAILY_PRESETS": "games.models:DAILY_PRESETS",
    "games.leaderboard.career": "games.leaderboard.catalogue.career",
    "games.leaderboard.columns": "games.leaderboard.catalogue.columns",
    "games.leaderboard.facts": "games.leaderboard.catalogue.facts",
    "games.leaderboard.front": "games.leaderboard.pages.front",
    "games.leaderboard.graph": "games.leaderboard.profile.graph",
    "games.leaderboard.guests": "games.leaderboard.pages.guests",
    "games.leaderboard.history": "games.leaderboard.profile.history",
    "games.leaderboard.lines": "games.leaderboard.pages.lines",
    "games.leaderboard.listing": "games.leaderboard.pages.listing",
    "games.leaderboard.menus": "games.leaderboard.pages.menus",
    "games.leaderboard.periods": "games.leaderboard.catalogue.periods",
    "games.leaderboard.places": "games.leaderboard.counting.places",
    "games.leaderboard.profile_views": "games.leaderboard.profile.profile_views",
    "games.leaderboard.profiles": "games.leaderboard.profile.profiles",
    "games.leaderboard.ratings": "games.leaderboard.rating.ratings",
    "games.leaderboard.selection": "games.leaderboard.pages.selection",
    "games.leaderboard.skill": "games.leaderboard.rating.skill",
    "games.leaderboard.standings": "games.leaderboard.counting.standings",
    "games.leaderboard.tallies": "games.leaderboard.catalogue.tallies",
    "games.leaderboard.views": "games.leaderboard.pages.views",
    "games.leaderboard.voiding": "games.store",
    "games.leaderboard.words": "games.leaderboard.catalogue.words",
    "games.personal": "games.player_data",
    "games.store:game_ended": "cardsite.retired.store:game_ended",
    "games.sockets:in_a_round": "games.sockets:in_group_commit",
    "games.sweeping": "games.cleanup",
}
"""Each released path, and where it is today.

"old.module": "new.module"              all its names, and a package's modules too
"old.module:name": "new.module:other"   one name; this comes before its module's line
"old.module:name": "cardsite.retired.module:name"   an adapter for what has no successor
"""


class OldNames(MetaPathFinder):
    """Finds the modules that a table names, whether or not a file still has that path."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self._table = table
        self._modules = {old.partition(":")[0] for old in table}

    def install(self) -> None:
        sys.meta_path.insert(0, self)
        for name in self._modules & sys.modules.keys():
            _OldModule.adopt(sys.modules[name], self)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        holds_old_modules = any(old.startswith(f"{name}.") for old in self._modules)
        new = self.new_module(name)
        if not (new or holds_old_modules or name in self._modules):
            return None
        live = PathFinder.find_spec(name, path)
        # A folder with nothing left in it but bytecode has no origin.
        if live and live.origin:
            if name in self._modules:
                live.loader = _LiveLoader(name, live.origin, self)
            return live
        successor = find_spec(new) if new else None
        if new and not successor:
            return None
        is_package = holds_old_modules or bool(successor and successor.submodule_search_locations)
        return ModuleSpec(name, _GoneLoader(self), is_package=is_package)

    def new_module(self, old: str) -> str | None:
        if old in self._table:
            return self._table[old]
        package, _, last = old.rpartition(".")
        new_package = package and self.new_module(package)
        if not new_package:
            return None
        # A module that has become a package has modules of its own, which never moved.
        found = find_spec(new_package)
        return f"{new_package}.{last}" if found and found.submodule_search_locations else None

    def new_home(self, module: str, name: str) -> tuple[str, str] | None:
        if new := self._table.get(f"{module}:{name}"):
            new_module, _, new_name = new.partition(":")
            return new_module, new_name
        whole = self.new_module(module)
        return (whole, name) if whole else None

    def names_of(self, module: str) -> set[str]:
        whole = self.new_module(module)
        singles = {old.partition(":")[2] for old in self._table if old.startswith(f"{module}:")}
        return singles.union(dir(import_module(whole)) if whole else ())


class _OldModule(ModuleType):
    """Passes on writes as well as reads, so that patching an old name changes the code in use."""

    __old_names__: OldNames

    @classmethod
    def adopt(cls, module: ModuleType, old_names: OldNames) -> None:
        vars(module)["__old_names__"] = old_names
        module.__class__ = cls

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [each for each in dir(self) if not each.startswith("_")]
        home = self.__home(name)
        if home is None or not hasattr(*home):
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        _warn(f"{self.__name__}.{name}", f"{home[0].__name__}.{home[1]}")
        return getattr(*home)

    def __setattr__(self, name: str, value: object) -> None:
        if home := self.__home(name):
            _warn(f"{self.__name__}.{name}", f"{home[0].__name__}.{home[1]}")
            setattr(*home, value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        if home := self.__home(name):
            delattr(*home)
        else:
            super().__delattr__(name)

    def __dir__(self) -> list[str]:
        return sorted({*vars(self), *self.__old_names__.names_of(self.__name__)})

    def __home(self, name: str) -> tuple[ModuleType, str] | None:
        """None for what is the module's own, which includes a package's modules."""
        if name.startswith("__") or name in vars(self):
            return None
        home = self.__old_names__.new_home(self.__name__, name)
        if home is None or ("__path__" in vars(self) and find_spec(f"{self.__name__}.{name}")):
            return None
        return import_module(home[0]), home[1]


class _LiveLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, old_names: OldNames) -> None:
        super().__init__(name, path)
        self._old_names = old_names

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _OldModule.adopt(module, self._old_names)


class _GoneLoader(Loader):
    def __init__(self, old_names: OldNames) -> None:
        self._old_names = old_names

    def exec_module(self, module: ModuleType) -> None:
        if new := self._old_names.new_module(module.__name__):
            _warn(module.__name__, new)
            import_module(new)
        _OldModule.adopt(module, self._old_names)


def _warn(old: str, new: str) -> None:
    is_retired = new.startswith("cardsite.retired.")
    advice = "It is retired, and kept only for old code." if is_retired else f"Use {new}."
    warnings.warn(f"{old} is an old name. {advice}", DeprecationWarning, stacklevel=3)


OldNames(MOVED).install()
