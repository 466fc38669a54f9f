"""Taps at exact intervals, on a slow network."""

import time

from playwright.sync_api import expect

from tests.browser.network import intercept

DELAY_MS, DOUBLE_CLICK_MS = 300, 150


class Taps:
    """Holds back what the page posts until every tap has been made and the delay has passed.

    Each tap carries its own time, so a busy machine cannot stretch the gap between two.
    """

    def __init__(self, page):
        self.page, self.mouse = page, page.context.new_cdp_session(page)

    def at(self, point, when):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": when}
            self.mouse.send("Input.dispatchMouseEvent", event | point)

    def middle_of(self, control):
        expect(control).to_be_enabled()
        control.evaluate("control => control.scrollIntoView({ block: 'center' })")
        box = control.bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def slowly(self, *controls, apart_ms=DOUBLE_CLICK_MS, answer=lambda route: route.continue_()):
        """Gives a list of the requests posted, which grows until `stop`."""
        posted, waiting = [], []

        def hold_back(route):
            if route.request.method != "POST":
                return route.continue_()
            posted.append(route.request)
            return answer(route) if waiting is None else waiting.append(route)

        intercept(self.page, "**/*", hold_back)
        points, began = [self.middle_of(each) for each in controls], time.time()
        for count, point in enumerate(points):
            self.at(point, began + count * apart_ms / 1000)
            self.page.wait_for_timeout(apart_ms)
        self.page.wait_for_timeout(max(0, DELAY_MS - 1000 * (time.time() - began)))
        held, waiting = waiting, None
        for route in held:
            answer(route)
        return posted

    def stop(self, posted):
        """Once the page has dealt with every answer, and sent whatever waited for one."""
        for request in posted:  # which may grow
            request.response()
            self.page.wait_for_timeout(50)
        expect(self.page.locator(".htmx-request, [aria-busy=true]")).to_have_count(0)
        self.page.unroute_all()


def tap_slowly(page, *controls, **options):
    taps = Taps(page)
    posted = taps.slowly(*controls, **options)
    taps.stop(posted)
    return posted


def double_click(page, name):
    button = page.get_by_role("button", name=name)
    return tap_slowly(page, button, button)
