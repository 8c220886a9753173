"""A fixture: two teams at several tables at once, with their bullseyes added up.

Tables count from 0, where the first pairs sit. A table at which a pair fails to appear stops for
good, and the games that it finished stand.

- With a set number of games, the pair that came is given the table's remaining games.
- In a race it is given nothing. If every table stops short of the target, the team that was
  present at more of them wins, as if it had reached the target. Failing that, the score decides.
- A team that appears at no table loses as a pair would: by the fewest bullseyes that win, to none.

A level fixture is a draw. In a knockout it goes to hang jacks, and then to one game between the
first pairs. If only one of them is there, it wins; if neither is, the next pairs play instead.
A level fixture that both teams have left is lost by both.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from games.engine.competitions.results import How, Result, Sides

# For each table that has stopped, whether each side was present.
Walkovers = Mapping[int, tuple[bool, bool]]


@dataclass(frozen=True)
class FixtureRules:
    """Either `games_each` games at every table, or a race to `target` bullseyes."""

    tables: int
    games_each: int | None = None
    target: int | None = None

    def __post_init__(self) -> None:
        if (self.games_each is None) == (self.target is None):
            raise ValueError("A fixture has either a set number of games or a target.")
        if self.tables < 1 or (self.games_each or self.target or 0) < 1:
            raise ValueError("A fixture needs at least one table and one game.")

    @property
    def bullseyes_to_win(self) -> int:
        """The fewest that are sure to win, which is what a walkover of the whole is worth."""
        return self.target or self.tables * (self.games_each or 0) // 2 + 1


@dataclass(frozen=True)
class Game:
    """A finished game. `winner` is a side."""

    table: int
    winner: int
    hang_jacks: tuple[int, int] = (0, 0)


@dataclass(frozen=True)
class Score:
    """`to_deal` is the tables that should have a game going. Any other's game is to be stopped."""

    bullseyes: tuple[int, int] = (0, 0)
    hang_jacks: tuple[int, int] = (0, 0)
    to_deal: tuple[int, ...] = ()
    needs_decider: bool = False
    winner: int | None = None
    how: How = How.PLAYED

    @property
    def is_over(self) -> bool:
        return not self.to_deal

    def result(self, sides: Sides) -> Result:
        if not self.is_over:
            raise ValueError("The fixture is not over.")
        winner = None if self.winner is None else sides[self.winner]
        return Result(sides, self.bullseyes, self.hang_jacks, winner, self.how)


def score(
    rules: FixtureRules,
    games: Iterable[Game],
    walkovers: Walkovers | None = None,
    *,
    knockout: bool = False,
) -> Score:
    """Where a fixture stands, given its finished games in the order in which they ended.

    >>> race = FixtureRules(tables=2, target=2)
    >>> score(race, [Game(table=0, winner=1)]).to_deal
    (0, 1)
    >>> over = score(race, [Game(0, winner=1), Game(1, winner=1), Game(0, winner=0)])
    >>> over.bullseyes, over.winner, over.is_over
    ((0, 2), 1, True)
    """
    games, walkovers = list(games), walkovers or {}
    for table in [*walkovers, *(game.table for game in games)]:
        if table not in range(rules.tables):
            raise ValueError(f"The fixture has no table {table}.")
    if any(all(present) for present in walkovers.values()):
        raise ValueError("Both sides are present, so there is no walkover.")

    extra: list[Game] = []
    if rules.games_each:
        now, extra = _set_games(rules.tables, rules.games_each, games, walkovers)
    else:
        now = _race(rules.tables, rules.bullseyes_to_win, games, walkovers)
    if not now.is_over:
        return now

    present = _tables_present(walkovers)
    if not games and present.count(0) == 1:
        return _walked_over(Score(), 1 - present.index(0), rules.bullseyes_to_win)
    if now.winner is not None:
        return now
    if len(walkovers) == rules.tables and not any(present):
        return replace(now, how=How.WALKOVER)
    return _break_tie(now, rules.tables, extra, walkovers) if knockout else now


def _set_games(
    tables: int, games_each: int, games: Sequence[Game], walkovers: Walkovers
) -> tuple[Score, list[Game]]:
    """The score, and the games beyond the set number, of which one may be a decider."""
    now, extra = Score(), []
    left = [games_each] * tables
    for game in games:
        if left[game.table]:
            left[game.table] -= 1
            now = _with_game(now, game)
        else:
            extra.append(game)
    for table, (first, second) in walkovers.items():
        given = (left[table] * first, left[table] * second)
        now = replace(now, bullseyes=_add(now.bullseyes, given))
        left[table] = 0
    if any(left):
        return replace(now, to_deal=tuple(table for table in range(tables) if left[table])), extra
    return replace(now, winner=_leader(now.bullseyes)), extra


def _race(tables: int, target: int, games: Sequence[Game], walkovers: Walkovers) -> Score:
    now = Score()
    for game in games:
        now = _with_game(now, game)
        if target in now.bullseyes:
            return replace(now, winner=game.winner)
    if going := tuple(table for table in range(tables) if table not in walkovers):
        return replace(now, to_deal=going)
    if (stayed := _leader(_tables_present(walkovers))) is not None:
        return _walked_over(now, stayed, target)
    return replace(now, winner=_leader(now.bullseyes))


def _break_tie(level: Score, tables: int, extra: Sequence[Game], walkovers: Walkovers) -> Score:
    if (leader := _leader(level.hang_jacks)) is not None:
        return replace(level, winner=leader)
    table = min(table for table in range(tables) if walkovers.get(table) != (False, False))
    for game in extra:
        if game.table == table:
            return replace(_with_game(level, game), winner=game.winner)
    if table in walkovers:
        came = walkovers[table].index(True)
        return replace(_with_game(level, Game(table, came)), winner=came)
    return replace(level, to_deal=(table,), needs_decider=True)


def _with_game(now: Score, game: Game) -> Score:
    bullseyes = _add(now.bullseyes, (0, 1) if game.winner else (1, 0))
    return replace(now, bullseyes=bullseyes, hang_jacks=_add(now.hang_jacks, game.hang_jacks))


def _walked_over(now: Score, winner: int, to_win: int) -> Score:
    bullseyes = (now.bullseyes[0], to_win) if winner else (to_win, now.bullseyes[1])
    return replace(now, bullseyes=bullseyes, winner=winner, how=How.WALKOVER)


def _tables_present(walkovers: Walkovers) -> tuple[int, int]:
    stopped = walkovers.values()
    return sum(first for first, _ in stopped), sum(second for _, second in stopped)


def _add(these: tuple[int, int], those: tuple[int, int]) -> tuple[int, int]:
    return these[0] + those[0], these[1] + those[1]


def _leader(counts: tuple[int, int]) -> int | None:
    return None if counts[0] == counts[1] else counts.index(max(counts))
