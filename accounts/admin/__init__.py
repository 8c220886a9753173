"""The admin site's pages about people, and the parts that all of its pages are made of."""

from allauth.account.models import EmailAddress
from django.contrib import admin

from accounts.admin import log, reports, sanctions, site_details, users

__all__ = ["log", "reports", "sanctions", "site_details", "users"]

admin.site.unregister(EmailAddress)
