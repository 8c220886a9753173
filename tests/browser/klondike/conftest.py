import pytest

from tests.browser.klondike.boards import PHONE


@pytest.fixture
def page(visit):
    """A desktop with a mouse. Cards do not fly there, which saves waiting for them."""
    return visit(reduced_motion="reduce")


@pytest.fixture
def phone(visit):
    return visit(**PHONE)
