"""Seats are numbered from 0 in order of play, which is anticlockwise."""

SEATS = (0, 1, 2, 3)
"""At a table for four. `Rules.seats` has those of any table."""


def right_of(seat: int, places: int = 1, players: int = 4) -> int:
    """The next seat to be dealt to, or to play."""
    return (seat + places) % players


def partner_of(seat: int) -> int:
    """At a table for four. With two players, each is a team."""
    return right_of(seat, 2)


def team_of(seat: int) -> int:
    return seat % 2


def opponents_of(seat: int) -> int:
    """The other team."""
    return 1 - team_of(seat)
