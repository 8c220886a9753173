"""Seats are numbered 0 to 3 in order of play, which is anticlockwise."""

SEATS = (0, 1, 2, 3)


def right_of(seat: int, places: int = 1) -> int:
    """The next seat to be dealt to, or to play."""
    return (seat + places) % 4


def partner_of(seat: int) -> int:
    return right_of(seat, 2)


def team_of(seat: int) -> int:
    return seat % 2


def opponents_of(seat: int) -> int:
    """The other team."""
    return 1 - team_of(seat)
