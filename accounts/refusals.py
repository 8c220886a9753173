"""The ways in which the site says no. Each carries a sentence for the player."""


class Refused(Exception):
    """Nothing was changed. `status` is the HTTP status that says the same."""

    status = 409


class Unreadable(Refused):
    status = 400


class NotAllowed(Refused):
    status = 403


class TooFast(Refused):
    status = 429
