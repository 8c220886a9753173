"""Importing this sets Django up on a new SQLite file, with a clock that only the script moves."""

import os
from datetime import UTC, datetime, timedelta

import django
from django.test.utils import setup_test_environment
from django.utils import timezone

PASSWORD = "hang the jack"


class Time:
    now = datetime(2026, 3, 11, 12, tzinfo=UTC)


class _Datetime(datetime):
    @classmethod
    def now(cls, tz=None):
        Time.now += timedelta(microseconds=1)
        return Time.now


# Models hold `timezone.now` itself as a default, so it is what that calls that must change.
timezone.datetime = _Datetime

os.environ.update(
    DJANGO_SETTINGS_MODULE="tests.settings",
    DATABASE_URL="",
    REDIS_URL="",
    CARDSITE_SECRET_KEY="signs the stored sessions, and nothing real",
    CARDSITE_RATE_LIMITS="off",
    CARDSITE_PACE="1",
)
django.setup()
setup_test_environment()
