"""The serving of old names, on a small package with a table of its own."""

import pickle
import subprocess
import sys
import warnings
from importlib import import_module
from unittest import mock

import pytest

from cardsite.moved import OldNames

FILES = {
    "__init__.py": "",
    "rooms/__init__.py": "",
    "rooms/seating.py": "SEATS = 4\nclass Chair: pass\ndef count(): return SEATS\ndef sit(): ...",
    "rooms/pages.py": "def index(): ...\nforms = 'not the module'",
    "rooms/tools/__init__.py": "",
    "rooms/tools/saw.py": "TEETH = 9",
    "views/__init__.py": "OWN = 1",
    "views/forms.py": "FIELDS = 2",
    "live.py": "OWN = 1",
    "adapters.py": "def sit(): return 'adapted'",
    "tools/__pycache__/left.pyc": "",
}
TABLE = {
    "shop:SEATS": "shop.rooms.seating:SEATS",
    "shop.tables": "shop.rooms.seating",
    "shop.tables:take_seat": "shop.rooms.seating:sit",
    "shop.tables:sit": "shop.adapters:sit",
    "shop.views": "shop.rooms.pages",
    "shop.live:PLACES": "shop.rooms.seating:SEATS",
    "shop.split:home": "shop.rooms.pages:index",
    "shop.tools": "shop.rooms.tools",
    "shop.gone.chairs": "shop.rooms.seating",
}


@pytest.fixture(autouse=True)
def _shop(tmp_path, monkeypatch):
    for name, text in FILES.items():
        path = tmp_path / "shop" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path])
    import_module("shop")
    OldNames(TABLE).install()
    yield
    for name in [name for name in sys.modules if name.partition(".")[0] == "shop"]:
        del sys.modules[name]


def found_by(code):
    names = {}
    exec(compile(code, "script.py", "exec"), names)
    return names["it"]


@pytest.mark.parametrize(
    ("code", "module", "name"),
    [
        ("import shop.tables; it = shop.tables.Chair", "rooms.seating", "Chair"),
        ("from shop import tables; it = tables.Chair", "rooms.seating", "Chair"),
        ("from shop.tables import Chair as it", "rooms.seating", "Chair"),
        ("from shop.tables import *; it = Chair", "rooms.seating", "Chair"),
        ("from shop.tables import take_seat as it", "rooms.seating", "sit"),
        ("from shop.tables import sit as it", "adapters", "sit"),
        ("from shop.views import index as it", "rooms.pages", "index"),
        ("from shop.live import PLACES as it", "rooms.seating", "SEATS"),
        ("from shop.split import home as it", "rooms.pages", "index"),
        ("from shop.tools.saw import TEETH as it", "rooms.tools.saw", "TEETH"),
        ("from shop.tools import saw; it = saw.TEETH", "rooms.tools.saw", "TEETH"),
        ("from shop.gone.chairs import Chair as it", "rooms.seating", "Chair"),
        ("from shop import SEATS as it", "rooms.seating", "SEATS"),
    ],
)
def test_an_old_name_gives_the_new_thing_and_warns_its_user(code, module, name):
    with pytest.warns(DeprecationWarning, match="is an old name. Use shop") as caught:
        assert found_by(code) is getattr(import_module(f"shop.{module}"), name)
    assert "script.py" in {warning.filename for warning in caught}


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("from shop.live import OWN as it", 1),
        ("from shop.views import OWN as it", 1),
        ("from shop.views import forms; it = forms.FIELDS", 2),
        ("from shop.rooms.seating import SEATS as it", 4),
    ],
)
def test_the_names_of_today_do_not_warn(code, value):
    with warnings.catch_warnings(action="error"):
        assert found_by(code) == value


@pytest.mark.filterwarnings("ignore:.* is an old name")
@pytest.mark.parametrize("module", ["shop", "shop.tables", "shop.views", "shop.live", "shop.tools"])
def test_a_name_that_never_was_is_still_an_error(module):
    with pytest.raises(ImportError, match="cannot import name 'nothing'"):
        found_by(f"from {module} import nothing")


@pytest.mark.filterwarnings("ignore:.* is an old name")
@pytest.mark.parametrize("old", ["shop.tables.SEATS", "shop.live.PLACES", "shop.SEATS"])
def test_patching_an_old_name_reaches_the_code_and_is_undone(old):
    seating = import_module("shop.rooms.seating")
    with mock.patch(old, 2):
        assert seating.count() == 2
    assert seating.count() == 4


def test_an_old_pickle_loads():
    with pytest.warns(DeprecationWarning, match="shop.tables"):
        chair = pickle.loads(b"cshop.tables\nChair\n)\x81.")
    assert type(chair) is import_module("shop.rooms.seating").Chair


def test_an_old_name_fails_any_other_test():
    with pytest.raises(DeprecationWarning, match=r"shop\.tables is an old name"):
        import_module("shop.tables")


@pytest.mark.parametrize("module", ["games.engine.cards", "games.ai", "accounts", "cardsite"])
def test_any_import_serves_the_old_names_without_loading_django(module):
    code = f"import sys, {module}; print(type(sys.meta_path[0]).__name__, 'django' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "OldNames False\n"
