"""The screens come from the app's own list of routes, so a new one is checked unasked."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import LAPTOP, PHONE, TV, faults_in_layout
from tests.languages import pseudo
from tests.support.api import RemoteApi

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


# Words with a plain vowel, which the made-up language has none of, and labels that are cut off.
PLAIN_OR_CLIPPED = """() => {
  const texts = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement, data } = walker.currentNode;
    const exempt = "script, template, code, kbd, pre, textarea, video, [lang]:not(html)";
    const names = "[name=time_zone], [name$=locale], [name=language], datalist, [href$='.csv']";
    if (parentElement.closest(names)) continue;
    if (!parentElement.closest(exempt)) texts.push(data);
  }
  for (const name of ["aria-label", "placeholder", "title", "alt"]) {
    for (const each of document.querySelectorAll(`[${name}]:not(textarea, video)`)) {
      texts.push(each.getAttribute(name));
    }
  }
  const plain = /(?<![\\p{L}\\d/_.@-])[A-Za-z][a-z]{2,}(?![\\p{L}\\d/_@-])/gu;
  const overflows = (each) => each.clientWidth > 1 && each.scrollWidth > each.clientWidth + 2;
  const labels = [...document.querySelectorAll(".button, .tabs > a, .tag, dt")];
  return {
    words: texts.join(" ").match(plain) ?? [],
    clipped: labels.filter(overflows).map((each) => each.textContent.trim()),
    wide: overflows(document.documentElement),
  };
}"""


def test_in_a_language_with_longer_words_every_screen_is_marked_and_fits(furnished, device):
    server, room = furnished
    page = device(server, PHONE, locale=pseudo.TAG, reduced_motion="reduce")
    api = RemoteApi(room["links"][0].rpartition("/")[2], server.http)
    for tournament in api.get("/tournaments")["items"]:
        api.post(f"/tournaments/{tournament['slug']}/settings", {"language": pseudo.TAG})
    for link in room["links"]:
        page.goto(link)
    plain, cramped = {}, {}
    for address in (each for each in room["screens"] if not any(part in each for part in PARTS)):
        width, height = TV if "/display" in address else PHONE
        page.set_viewport_size({"width": width, "height": height})
        open_sheet(page, room, address) if "/sheets/" in address else page.goto(address)
        if page.locator("html").get_attribute("lang") != pseudo.TAG:
            assert re.search(r"^/(help|rules|guide)|\.csv$", address), address
            continue
        found = page.evaluate(PLAIN_OR_CLIPPED)
        plain |= dict.fromkeys(set(found["words"]) - pseudo.NOT_MESSAGES, address)
        if found["clipped"] or found["wide"]:
            cramped[address] = found["clipped"][:3]
    assert not plain | cramped, json.dumps([plain, cramped], ensure_ascii=False)
