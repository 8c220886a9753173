"""Which of a table's people have it open now."""

from accounts import presence
from games.allfours.models import Table

PATIENCE = 60
"""Seconds that the others wait for someone who is away, before the table goes on without them."""


def arrive(table_id: str, user_id: int | None) -> None:
    if user_id:
        presence.mark(user_id, table_id)


def depart(table_id: str, user_id: int | None) -> None:
    if user_id:
        presence.unmark(user_id, table_id)


def people_at(table: Table) -> dict[int, int]:
    """The user in each seat that has one."""
    return {sitter.number: sitter.user_id for sitter in table.sitters() if sitter.user_id}


def away_among(table_id: str, people: dict[int, int]) -> list[int]:
    here = presence.among(people.values(), table_id)
    return [seat for seat, user_id in people.items() if user_id not in here]


def away_from(table: Table) -> list[int]:
    return away_among(table.public_id, people_at(table))


def gone_from(table: Table) -> list[int]:
    """Those who are away, and are not just reloading or closing one of two tabs."""
    people = people_at(table)
    here = presence.among(people.values(), table.public_id, or_just_left=True)
    return [seat for seat, user_id in people.items() if user_id not in here]


def is_given_up_on(table: Table, user_id: int) -> bool:
    """Ask only for someone who is waiting: asking starts the count."""
    return presence.seconds_missed(user_id, table.public_id) >= PATIENCE
