"""Turns results into tallies, and tallies into the rows that are stored."""

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter

from accounts.models import User
from games.leaderboard.catalogue.boards import TALLIES, Board, Entry, entries_for
from games.leaderboard.catalogue.facts import Fact
from games.leaderboard.catalogue.periods import today
from games.leaderboard.catalogue.tallies import Tally
from games.leaderboard.models import Standing

_line = attrgetter("board", "user_id", "partner_id")
_contents = attrgetter("figures", "key", "listed", "expires")


def add_up(facts: Iterable[Fact], tallies: dict[Entry, Tally]) -> None:
    day = today()
    for fact in facts:
        for entry in entries_for(fact, day):
            if entry not in tallies:
                tallies[entry] = TALLIES[entry.board.measure]()
            tallies[entry].add(fact)


def tally_up(facts: Iterable[Fact], tallies: dict[Entry, Tally]) -> dict[Entry, Tally]:
    """Add these results to those already in `tallies`, and give those that are worth a row."""
    add_up(facts, tallies)
    return {entry: tally for entry, tally in tallies.items() if tally.result}


def entry_of(row: Standing) -> Entry:
    return Entry(Board.named(row.board), row.user_id, row.partner_id)


def tally_of(row: Standing) -> Tally:
    return TALLIES[Board.named(row.board).measure](**row.figures)


def differences(
    old: Sequence[Standing], tallies: Mapping[Entry, Tally]
) -> tuple[list[Standing], list[Standing]]:
    """The rows to delete and to add, to put these tallies in the place of the old rows.

    Those are only compared, so an earlier release may have stored them in any shape.
    """
    people = {entry: {entry.user_id, entry.partner_id or entry.user_id} for entry in tallies}
    users = User.objects.filter(pk__in=set().union(*people.values()))
    rows = users.values_list("pk", "is_listed", "is_active")
    is_shown = {pk: is_listed and is_active for pk, is_listed, is_active in rows}
    outdated = {_line(row): row for row in old}
    new = []
    for entry, tally in tallies.items():
        if not people[entry] <= is_shown.keys():  # Deleted since their results were read.
            continue
        listed = entry.board.is_ranked and all(is_shown[pk] for pk in people[entry])
        row = _row(entry, tally, listed)
        if _line(row) in outdated and _contents(outdated[_line(row)]) == _contents(row):
            del outdated[_line(row)]
        else:
            new.append(row)
    return list(outdated.values()), new


def _row(entry: Entry, tally: Tally, listed: bool) -> Standing:
    return Standing(
        board=entry.board.name,
        user_id=entry.user_id,
        partner_id=entry.partner_id,
        figures=vars(tally),
        key=tally.key,
        listed=listed,
        expires=entry.board.expires,
    )
