"""What the rest of the site wants to hear about. `cardsite.wiring` fills these lists."""

from collections.abc import Callable

guest_joined: list[Callable[[int, int], None]] = []
"""Called with a guest's id and an account's, in the transaction that deletes the guest."""

access_changed: list[Callable[[int], None]] = []
"""Called with a user's id after a log-out, a new password or a deactivation."""
