from datetime import UTC, datetime, timedelta

import pytest
from django.utils import translation
from django.utils.formats import date_format
from django.utils.timesince import timeuntil


@pytest.mark.parametrize("language", ["ar", "ky"])
@pytest.mark.parametrize("style", ["DATE_FORMAT", "DATETIME_FORMAT", "SHORT_DATETIME_FORMAT"])
def test_the_day_comes_before_the_month(language, style):
    with translation.override(language):
        assert date_format(datetime(2027, 1, 25, 14, 3, tzinfo=UTC), style).startswith("25")


@pytest.mark.parametrize(
    ("hours", "words"), [(2, "ساعتين"), (48, "يومين"), (72, "3 أيام"), (336, "أسبوعين")]
)
def test_a_length_of_time_in_arabic_has_no_number_before_a_dual(hours, words):
    now = datetime(2027, 1, 25, tzinfo=UTC)
    with translation.override("ar"):
        assert timeuntil(now + timedelta(hours=hours), now).split() == words.split()
