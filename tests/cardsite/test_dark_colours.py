"""The dark colours are written twice, since our oldest browsers have no `light-dark()`."""

import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders


@pytest.mark.parametrize("name", ["cardsite/site.css", "admin/cardsite.css"])
def test_a_chosen_dark_theme_is_the_same_as_the_devices(name):
    css = Path(finders.find(name)).read_text()
    chosen, preferred = re.findall(r"color-scheme: dark;([^}]+)", css)
    assert chosen.split() == preferred.split()
