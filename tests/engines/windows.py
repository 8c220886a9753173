"""One player's browser window. Its clicks, drags and keys are real input."""

from django.conf import settings
from django.test import Client
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from accounts.models import User
from games.ids import new_id
from tests.browser.helpers import PATIENCE

# The top corner of a card shows even when it is covered. Nothing is found while cards fly.
SPOT = """
const box = document.querySelector(arguments[0])?.getBoundingClientRect();
const isStill = document.getAnimations().every(({ playState }) => playState !== "running");
return isStill && box?.width && [Math.round(box.x + 10), Math.round(box.y + 10)];
"""
NOTE_ERRORS = """
window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
"""


class Window:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site
        self.player = User.objects.create_user(f"player-{new_id()}")
        self.player.preferences = {"auto_play": False}
        self.player.save()
        client = Client()
        client.force_login(self.player)
        name = settings.SESSION_COOKIE_NAME
        driver.get(site.url + "/healthz")
        driver.add_cookie({"name": name, "value": client.cookies[name].value})

    def open(self, thing):
        self.driver.get(self.site.url + thing.get_absolute_url())
        self.driver.execute_script(NOTE_ERRORS)

    def errors(self):
        return self.driver.execute_script("return errors")

    def until(self, script, *arguments):
        wait = WebDriverWait(self.driver, PATIENCE / 1000, poll_frequency=0.05)
        return wait.until(lambda driver: driver.execute_script(script, *arguments), str(arguments))

    def wait_for(self, selector):
        self.until("return Boolean(document.querySelector(arguments[0]))", selector)

    def read(self, selector, function="(each) => each.textContent"):
        script = f"return [...document.querySelectorAll(arguments[0])].map({function})"
        return self.driver.execute_script(script, selector)

    def click(self, selector):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*self.until(SPOT, selector)).click()
        actions.perform()

    def drag(self, selector, onto):
        (x, y), end = self.until(SPOT, selector), self.until(SPOT, onto)
        actions = ActionBuilder(self.driver, duration=50)
        actions.pointer_action.move_to_location(x, y).pointer_down()
        actions.pointer_action.move_to_location(x, y + 40).move_to_location(*end).pointer_up()
        actions.perform()

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()
