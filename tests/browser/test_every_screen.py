"""The screens come from the app's own list of routes, so a new one is checked unasked."""

import pytest
from playwright.sync_api import expect

from tests.browser import LAPTOP, PHONE, TV, faults_in_layout

pytestmark = pytest.mark.xdist_group(__name__)

PARTS = ("/matches", "/advice", "/state", "/progress")  # of other screens


def open_sheet(page, room, address):
    page.goto(f"/t/{room['slug']}/log")
    page.evaluate("address => htmx.ajax('GET', address, '#sheet-body')", address)
    expect(page.locator("#sheet")).to_be_visible()


@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "dark"), (LAPTOP, "light")])
def test_every_screen_and_sheet_fits_its_width_and_passes_axe(furnished, device, size, scheme):
    server, room = furnished
    page = device(server, size, color_scheme=scheme, reduced_motion="reduce")
    faults = []
    for address in ("/", "/login", "/tv", "/nowhere", f"/t/{room['slug']}/who"):  # as a stranger
        page.goto(address)
        faults += faults_in_layout(page)
    for link in room["links"]:
        page.goto(link)
    screens = [each for each in room["screens"] if not any(part in each for part in PARTS)]
    assert len(screens) > 140
    for address in screens:
        width, height = TV if "/display" in address else size
        page.set_viewport_size({"width": width, "height": height})
        if "/sheets/" in address:
            open_sheet(page, room, address)
        else:
            page.goto(address)
        faults += [(address, *fault[1:]) for fault in faults_in_layout(page)]
    assert faults == []
