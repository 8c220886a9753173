"""Short cuts for the tests of both games, and for the benchmarks."""

from django.conf import settings
from django.test import Client

from accounts.models import User

PATIENCE = 30_000
"""Milliseconds to wait for a page. Several browsers on a busy machine can fall far behind."""


def log_in(page, username):
    """Log a page's browser in, as a new account if need be, without hashing a password."""
    user = User.objects.filter(username=username).first() or User.objects.create_user(username)
    client = Client()
    client.force_login(user)
    name = settings.SESSION_COOKIE_NAME
    cookie = {"name": name, "value": client.cookies[name].value, "domain": "127.0.0.1", "path": "/"}
    page.context.add_cookies([cookie])
    return user


def add_latency(page, milliseconds):
    """Make each of a page's requests take this much longer."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", {"latency": milliseconds, **unlimited})


def intercept(page, url, handler, times=None):
    """`page.route` for a page that is already open.

    Chromium agrees to intercept a moment before it starts to, and on a busy machine
    a request can leave in between. So this returns only once a trial one was caught.
    """
    trial = "/healthz?intercepted"
    page.route(f"**{trial}", lambda route: route.fulfill(status=202))
    page.route(url, handler, times=times)
    for _ in range(100):
        if page.evaluate("(url) => fetch(url).then(({ status }) => status)", trial) == 202:
            return
    raise AssertionError("The browser intercepts nothing")


def wait_for(page, selector, timeout=PATIENCE):
    """Wait on this page for an element. Playwright's own wait looks only twice a second."""
    script = """([selector, timeout]) => new Promise((resolve, reject) => {
      const end = performance.now() + timeout;
      (function look() {
        if (document.querySelector(selector)) resolve();
        else if (performance.now() > end) reject(new Error(`Never came: ${selector}`));
        else setTimeout(look, 10);
      })();
    })"""
    page.evaluate(script, [selector, timeout])
