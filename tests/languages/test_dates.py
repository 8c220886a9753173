from datetime import UTC, datetime

import pytest
from django.utils import translation
from django.utils.formats import date_format


@pytest.mark.parametrize("language", ["ar", "ky"])
@pytest.mark.parametrize("style", ["DATE_FORMAT", "DATETIME_FORMAT", "SHORT_DATETIME_FORMAT"])
def test_the_day_comes_before_the_month(language, style):
    with translation.override(language):
        assert date_format(datetime(2027, 1, 25, 14, 3, tzinfo=UTC), style).startswith("25")
