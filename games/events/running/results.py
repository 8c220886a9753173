"""Between a `Tie`'s columns and the engine's `Result`, which knows entries by their numbers."""

from django.db.models import QuerySet
from django.utils import timezone

from games.engine.competitions.fixtures import FixtureRules
from games.engine.competitions.results import How, Result, Sides, bullseyes_to_win, unplayed
from games.events.models import Event, Tie


def with_sides(ties: QuerySet[Tie]) -> QuerySet[Tie]:
    return ties.select_related("home", "away")


def sides_of(tie: Tie) -> Sides:
    return tie.home.number if tie.home else None, tie.away.number if tie.away else None


def result_of(tie: Tie) -> Result | None:
    """None until it is decided. Read many ties `with_sides`."""
    if not tie.how:
        return None
    sides = sides_of(tie)
    winner = sides[tie.winner_id == tie.away_id] if tie.winner_id else None
    bullseyes = tie.home_bullseyes, tie.away_bullseyes
    return Result(sides, bullseyes, hang_jacks_in(tie), winner, How(tie.how))


def results_in(ties: QuerySet[Tie]) -> list[Result]:
    """Of those that are decided, at a fraction of the cost of reading them as rows."""
    rows = ties.exclude(how="").values_list(
        *("home__number", "away__number", "home_bullseyes", "away_bullseyes"),
        *("home_hang_jacks", "away_hang_jacks", "winner__number", "how"),
    )
    return [Result(row[0:2], row[2:4], row[4:6], row[6], How(row[7])) for row in rows]


def unplayed_result(tie: Tie) -> Result | None:
    """None if it is to be played. Ask only once both its sides are known, or are not coming."""
    withdrawn = {side.number for side in (tie.home, tie.away) if side and side.withdrawn_at}
    return unplayed(sides_of(tie), withdrawn, needed_to_win(tie.event))


def hang_jacks_in(tie: Tie) -> tuple[int, int]:
    return tie.home_hang_jacks, tie.away_hang_jacks


def fill_in(tie: Tie, result: Result) -> None:
    """It is left to be saved."""
    if result.sides != sides_of(tie):
        raise ValueError("That result is between other entries.")
    tie.home_bullseyes, tie.away_bullseyes = result.bullseyes
    tie.home_hang_jacks, tie.away_hang_jacks = result.hang_jacks
    has_won = (side for side in (tie.home, tie.away) if side and side.number == result.winner)
    tie.winner, tie.how = next(has_won, None), result.how
    tie.decided_at = tie.decided_at or timezone.now()


def fixture_rules(event: Event) -> FixtureRules | None:
    """None where an entry sits at one table."""
    if not event.is_for_teams:
        return None
    if event.team_target:
        return FixtureRules(event.team_tables, target=event.team_target)
    return FixtureRules(event.team_tables, event.team_games or event.table_choices["best_of"])


def needed_to_win(event: Event) -> int:
    """The fewest bullseyes that win one of its ties."""
    rules = fixture_rules(event)
    return rules.bullseyes_to_win if rules else bullseyes_to_win(event.table_choices["best_of"])
