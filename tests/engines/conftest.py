"""Firefox and WebKit through Selenium, since Playwright drives only its own builds of them."""

import os
import shutil

import pytest
from selenium import webdriver

from tests.browser.conftest import site  # noqa: F401
from tests.engines.windows import Window

# Selenium must not fetch browsers or drivers by itself.
os.environ["SE_OFFLINE"] = "true"


def program(variable, *names):
    for name in [os.environ[variable]] if os.environ.get(variable) else names:
        if path := shutil.which(name):
            return path
    pytest.fail(f"{names[0]} was not found. Install it, or set {variable} to its path.")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("FIREFOX", "firefox-esr", "firefox")
    options.add_argument("--headless")
    return webdriver.Firefox(
        options, webdriver.FirefoxService(program("GECKODRIVER", "geckodriver"))
    )


def webkit():
    service = webdriver.WebKitGTKService(program("WEBKITDRIVER", "WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(scope="session", params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        driver.set_window_size(1000, 800)
        yield driver


@pytest.fixture
def window(site, driver):  # noqa: F811
    """A window in which a new player has logged in."""
    return Window(driver, site)
