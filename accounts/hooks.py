"""What the rest of the site wants to hear about. `cardsite.wiring` fills these lists."""

from collections.abc import Callable
from typing import Any, NotRequired, TypedDict


class Notice(TypedDict):
    """A line for whichever page a player has open, with a link to follow."""

    text: str
    label: str
    url: str
    translations: NotRequired[dict[str, "Notice"]]
    """The same in each of the site's other languages. `accounts.notices` fills it in."""


guest_joined: list[Callable[[int, int], None]] = []
"""Called with a guest's id and an account's, in the transaction that deletes the guest."""

access_changed: list[Callable[[int], None]] = []
"""Called with a user's id after a log-out, a new password or a deactivation."""

listing_changed: list[Callable[[int], None]] = []
"""Called with a user's id, in the transaction that saves `username`, `is_active` or `is_listed`."""

renamed: list[Callable[[int], None]] = []
"""Called with a user's id once a moderator's change of their name is committed."""

leaving: list[Callable[[int], None]] = []
"""Called with a user's id after a ban or a suspension, and before they are deleted.

After a crash all are called again.
"""

erasing: list[Callable[[int], None]] = []
"""Called with a user's id after `leaving`, to delete what was theirs alone, in `accounts.steps`.

After a crash all are called again, so each must leave what it needs to find the rest.
"""

is_heavy: list[Callable[[int], bool]] = []
"""Called with a user's id. True if they have more to erase than a request should wait for."""

exporting: list[Callable[[int], dict[str, Any]]] = []
"""Called with a user's id, for more sections of the data that they download."""

notified: list[Callable[[int, Notice], None]] = []
"""Called with a user's id and something that they should see at once."""

reserved_names: list[str] = []
"""The names that bots play under."""
