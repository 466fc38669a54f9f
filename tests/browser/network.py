"""Comes between a page and its server, to delay, lose or replace an answer."""

from tests.support import eventually

PROBE = "/healthz?intercepted"
IS_ANSWERED_HERE = "address => fetch(address).then(({ status }) => status === 204, () => false)"


def intercept(page, url, handler, times=None):
    """Use this, not `page.route`, which returns a moment before an open page obeys it."""
    page.route(url, handler, times=times)
    if page.url != "about:blank":
        page.route(lambda asked: asked.endswith(PROBE), lambda route: route.fulfill(status=204))
        eventually(lambda: page.evaluate(IS_ANSWERED_HERE, PROBE))


class HeldRequest:
    """Keeps the next request for `url` from the server until `release`."""

    def __init__(self, page, url):
        self.page, self.routes = page, []
        intercept(page, url, lambda route: self.routes.append(route), times=1)

    def wait(self):
        # Playwright calls a handler only while it is itself being called.
        eventually(lambda: self.page.wait_for_timeout(1) or self.routes)

    def release(self):
        self.wait()
        self.routes[0].continue_()
