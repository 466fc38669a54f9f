"""Every form is double-clicked on a slow network, and is sent once.

The forms are found by reading the screens of the app's own routes, so a new one is covered
unasked. If no screen here shows it, the test says so: add a stage of a night that does.
"""

import re
from contextlib import contextmanager
from itertools import chain

from playwright.sync_api import expect

from tests.browser import LAPTOP
from tests.browser.taps import tap_slowly
from tests.support import ROOT
from tests.support.api import Night, RemoteApi, level
from tests.support.flights import Festival
from tests.support.tables import Dealer, Phone

# An outage takes a restart or a long silence, and a director has nobody to pass a call to.
NOT_STAGED = {"clock/put-back", "clock/keep", "tables/play-on", "calls/pass"}

BUTTONS = """button[hx-post]:not([id^=key-]), [data-answers], [data-call-floor],
    :is([hx-post], form[method=post]) button:not([type=button], [hidden])"""
# What a button does, with ids and slugs taken out, so that each kind is tried once.
KIND_OF = """(button, address) => {
  const sender = button.closest("[hx-post], form") ?? button;
  const { answers, callFloor } = button.dataset;
  const to = sender.getAttribute("hx-post") ?? answers ?? (callFloor && "seat/call")
    ?? sender.getAttribute("action") ?? address;
  const path = to.replace(/[?#].*/, "").replace(/^\\/t\\/[^/]+/, "").replace(/\\d+/g, "N");
  return sender.hasAttribute("hx-post") ? `${path} ${sender.tagName}` : `${path} ${button.name}`;
}"""
READ = f"""async (address) => {{
  const answer = await fetch(address);
  const page = new DOMParser().parseFromString(answer.ok ? await answer.text() : "", "text/html");
  const all = (selector) => [...page.querySelectorAll(selector)];
  return {{
    kinds: all(`{BUTTONS}`).map((button) => ({KIND_OF})(button, address)),
    sheets: all("[hx-get][hx-target='#sheet-body']").map((opener) => {{
      const values = new URLSearchParams(JSON.parse(opener.getAttribute("hx-vals") ?? "{{}}"));
      return `${{opener.getAttribute("hx-get")}}?${{values}}`;
    }}),
  }};
}}"""
# Gives the position of a visible button of this kind, and fills in what its form requires.
PREPARE = f"""([kind, address, within]) => {{
  for (const fold of document.querySelectorAll("details")) {{
    fold.open = !fold.matches(".menu") || kind.startsWith("/logout");
  }}
  for (const late of document.querySelectorAll(".at-zero")) late.style.display = "flex";
  document.getElementById("move")?.close(); // which would cover a player's page
  const buttons = [...document.querySelector(within).querySelectorAll(`{BUTTONS}`)];
  const button = buttons.find((each) =>
    ({KIND_OF})(each, address) === kind && each.checkVisibility() && !each.disabled);
  if (!button) return null;
  if (button.form) button.form.noValidate = true;
  for (const field of button.form?.querySelectorAll("[required]") ?? []) {{
    if (field.matches("[type=radio], [type=checkbox]")) field.checked = true;
    else if (field.type !== "file") field.value ||= "2";
  }}
  return buttons.indexOf(button);
}}"""


def stages(api):
    """The screens of nights at points that the card room's are not at."""

    def night(*players, **terms):
        return Night.create(api, *players, levels=[level(100, 3600), level(200, 3600)], **terms)

    def on(game, pages):
        return [f"/t/{game.slug}/{page}" for page in pages.split()]

    game = night(3, draw=False, max_reentries=1, max_rebuys=1, max_players=3)
    game.do("alternates", name="Wren Tarn")
    yield from on(game, "console desk seating players matches/desk?q=Yves+Quill")
    yield from on(night(dealt=True, buy_in_minor=0), "console")

    for on_tab in (False, True):
        game = night(head_count=True, max_rebuys=None, on_tab=on_tab)
        game.do("head-count/entries", count=3)
        yield from on(game, "console players/names cage")
    game = night(3, room_code=True, prices=[{"name": "Dealer chips", "sale": "extra"}])
    game.do("clock/start")
    for entry in game.entries[:2]:
        Phone(game, entry).post("report", what="out")
    yield from on(game, f"console sheets/player/{game.ids[2]}")
    game = night(2, room_code=True, dealt=True, public=False)
    Phone(game, game.entries[0]).claim()
    yield from on(game, f"share sheets/player/{game.ids[0]}")

    game = night(18)
    game.do("clock/start")
    out, penalised = game.at(1)[:3], game.at(2)[0]
    game.do("seating/fix", entry_id=penalised, seat=game.seats[penalised][1])
    game.do("penalties", entry_id=penalised, kind="hands", amount=2, reason="Slow play")
    seat = game.seats[out[0]][1]
    game.bust(*out)
    game.do("seating/block", table=1, seat=seat)
    ruling = game.do("rulings", table=1, decision="The hand is dead")["id"]
    yield from on(game, f"floor seating sheets/player/{out[0]} rule/other?overrules={ruling}")
    game.do("seating/claim", proposal_id=game.proposal["id"])
    game.do("countdowns", table=2)
    yield from on(game, "floor")

    game = night(18)
    for command in ("clock/start", "registration/close", "hand-for-hand/start"):
        game.do(command)
    for entry in game.at(1)[:2]:
        game.bust(entry)
    yield from on(game, "floor")

    game = night(4, bounty_minor=2500, bounty_kind="mystery", mystery_from=4)
    game.do("registration/close")
    yield from on(game, "bounties")
    game.bust(game.ids[0], eliminated_by=[game.ids[1]])
    yield from on(game, "bounties")

    game = night(2)
    game.do("registration/close")
    game.do("counts", counts=dict.fromkeys(game.ids, 10_000))
    yield from on(game, "deal payouts")
    deal = game.do("deals", method="even")["id"]
    yield from on(game, "deal")
    game.do("deals/consent", deal_id=deal, entry_ids=game.ids)
    yield from on(game, "deal")

    game = night(2, on_tab=True)
    game.do("cage/float", amount_minor=500)
    game.do("cage/count", counted_minor={"cash": 500})
    game.do("registration/close")
    loser = game.ids[0]
    game.bust(loser)
    yield from on(game, f"cage settle-up sheets/account/{loser}")

    game = night(2)
    Dealer(game).start(10_000, 10_000)
    yield from on(game, "tables/1/dealer")

    game = night(4, format="heads_up")
    game.do("clock/start")
    yield from on(game, "floor")
    for table in (1, 2):
        game.bust(game.at(table)[0])
    yield from on(game, "floor")
    game = night(4, seat_minor=20_000, target_chips=20_000, shot_clock="start")
    game.do("clock/start")
    yield from on(game, f"floor tables/1/dealer sheets/player/{game.ids[0]}")
    game = night(2, id_check_over_minor=100)
    game.do("registration/close")
    winner, loser = game.ids
    game.bust(loser)
    yield from on(game, f"sheets/account/{winner}")

    festival = Festival.create(night, 3, 0, flight={"last_level": 1})
    first = festival.flights[0]
    first.do("clock/start")
    yield from on(first, "console flights")
    first.do("day/stop", overrule=True, reason="Early")
    yield from on(first, "console bags")
    festival = Festival.create(night, 3)
    festival.flights[0].bag()
    yield from on(festival.day_two, "console")
    festival.day_two.do("day/open")
    festival.day_two.do("bags/check", entry_id=festival.day_two.ids[0], found=9000)
    yield from on(festival.day_two, "console")


def with_their_sheets(page, screens):
    """Each screen, and each kind of sheet that it opens, with the kinds of button on it."""
    sheets_seen = set()
    for screen in screens:
        addresses = [screen]
        for address in addresses:  # which grows
            found = page.evaluate(READ, address)
            yield address, found["kinds"]
            for sheet in found["sheets"]:
                if (pattern := re.sub(r"/\d+\?", "", sheet)) not in sheets_seen:
                    sheets_seen.add(pattern)
                    addresses.append(sheet)


def show(tab, kind, address):
    """The button, or None if it is hidden here."""
    is_a_part = "/sheets/" in address or "/matches/" in address
    tab.goto("/".join([*address.split("/")[:3], "log"]) if is_a_part else address)
    if is_a_part:
        tab.evaluate("address => htmx.ajax('GET', address, '#sheet-body')", address)
        expect(tab.locator("#sheet")).to_be_visible()
    within = "#sheet" if is_a_part else "body"
    position = tab.evaluate(PREPARE, [kind, address, within])
    return None if position is None else tab.locator(within).locator(BUTTONS).nth(position)


def answer(route):
    """A plain form may delete what the others need, so it stops here. A command goes on."""
    route.fulfill(status=204) if route.request.is_navigation_request() else route.continue_()


@contextmanager
def undone_after(api, address):
    """So that the next form is still there. What cannot be undone stays."""
    if not address.startswith("/t/"):
        yield
        return
    log = f"/tournaments/{address.split('/')[2]}/events"
    count = api.get(f"{log}?limit=0")["count"]
    yield
    for event in api.get(f"{log}?offset={count}")["items"][::-1]:
        api.send("POST", f"{log}/{event['id']}/undo")


def requests_from_a_double_click(context, api, kind, address):
    with context.new_page() as tab:
        tab.on("dialog", lambda question: question.accept())
        if button := show(tab, kind, address):
            with undone_after(api, address):
                return len(tap_slowly(tab, button, button, answer=answer))
    return None


def test_a_double_click_sends_every_form_once(furnished, device):
    server, room = furnished
    api = RemoteApi(room["links"][0].rpartition("/")[2], server.http)
    page = device(server, LAPTOP, reduced_motion="reduce")
    for link in room["links"]:
        page.goto(link)
    page.goto("/rules")

    sent = {}
    for address, kinds in with_their_sheets(page, chain(room["screens"], stages(api))):
        for kind in dict.fromkeys(kinds):
            if sent.get(kind) is None:
                sent[kind] = requests_from_a_double_click(page.context, api, kind, address)
    assert {kind: count for kind, count in sent.items() if count != 1} == {}

    templates = "".join(each.read_text() for each in (ROOT / "templates").rglob("*.html"))
    commands = set(re.findall(r'{% gives "([^"]+)"', templates))
    assert commands - {kind.split()[0].removeprefix("/do/") for kind in sent} <= NOT_STAGED
