from accounts.models.deletion import Deletion
from accounts.models.moderation import Report, Sanction
from accounts.models.site import SiteDetails
from accounts.models.tie import Tie
from accounts.models.user import MAX_NAME_LENGTH, User, name_key

__all__ = [
    "MAX_NAME_LENGTH",
    "Deletion",
    "Report",
    "Sanction",
    "SiteDetails",
    "Tie",
    "User",
    "name_key",
]
