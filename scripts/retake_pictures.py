"""Retakes every picture in docs/images, from a demo server that it starts and stops."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from urllib.parse import urljoin

from PIL import Image
from playwright.sync_api import Browser, Page, ViewportSize

from benchmarks import chromium

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
TV = ViewportSize(width=1600, height=900)
LAPTOP = ViewportSize(width=1280, height=800)
TALL_LAPTOP = ViewportSize(width=1280, height=1400)
TABLET = ViewportSize(width=1024, height=740)
PHONE = ViewportSize(width=360, height=740)
GAP, BACKDROP = 24, "#2c3532"  # around screens that share a picture
PRINTED_LINK = re.compile(r"  (\S.*?) +(http://\S+)")
LAST_LINK = "Play"
STACKS = (22_900, 61_500, 34_500, 18_200, 49_200, 29_100, 40_800, 12_600, 27_300)
STRUCTURE_SHEET = """Level,Blinds,Minutes,Dealer
1,100/200,20,Sam
2,200/400,20,Sam
Break,,10,
3,300/600,15,Jo
Total,,65,"""
SCROLL_TO_THE_FOOT = "it => scrollBy(0, it.getBoundingClientRect().bottom + 20 - innerHeight)"


@contextmanager
def demo() -> Iterator[dict[str, str]]:
    """The links that the demo prints, by label, while it runs."""
    serve = ["serve", "--demo", "--host", "127.0.0.1", "--port", "0"]
    command = [sys.executable, "-m", "shuffleup", *serve]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            links = {}
            for line in server.stdout or ():
                if link := PRINTED_LINK.match(line):
                    links[link[1]] = link[2]
                if LAST_LINK in links:
                    break
            else:
                sys.exit("The demo stopped before it printed its links.")
            yield links
        finally:
            server.terminate()


@contextmanager
def device(browser: Browser, size: ViewportSize, address: str) -> Iterator[Page]:
    """A page with cookies of its own, since a device has one role at a time."""
    with browser.new_context(
        viewport=size, color_scheme="dark", reduced_motion="reduce", locale="en-US"
    ) as context:
        page = context.new_page()
        page.goto(address)
        yield page


def go(page: Page, address: str) -> None:
    response = page.goto(urljoin(page.url, address))
    if not (response and response.ok):
        sys.exit(f"{page.url} did not open.")


def press(page: Page, label: str) -> None:
    page.get_by_role("button", name=label).first.click()


def shot(page: Page, selector: str = "") -> Image.Image:
    """The screen, or one element of it, once its scripts have drawn it."""
    page.evaluate("document.fonts.ready")
    page.wait_for_timeout(700)
    taken = page.locator(selector).screenshot() if selector else page.screenshot()
    return Image.open(BytesIO(taken)).convert("RGB")


def side_by_side(*screens: Image.Image) -> Image.Image:
    width = sum(screen.width + GAP for screen in screens) + GAP
    picture = Image.new("RGB", (width, max(s.height for s in screens) + 2 * GAP), BACKDROP)
    left = GAP
    for screen in screens:
        picture.paste(screen, (left, GAP))
        left += screen.width + GAP
    return picture


def save(name: str, picture: Image.Image) -> None:
    path = IMAGES / f"{name}.png"
    palette = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
    palette.save(path, optimize=True)
    sys.stdout.write(f"{path.relative_to(ROOT)}  {path.stat().st_size // 1000} KB\n")


def take_the_display(browser: Browser, links: dict[str, str]) -> None:
    with device(browser, TV, links["Display"]) as tv:
        tv.keyboard.press("Enter")  # which takes "Tap for sound" away
        save("display", shot(tv))


def take_the_console(browser: Browser, links: dict[str, str]) -> None:
    """Then do what was waiting there, since it heads every staff page and holds up a dealer."""
    with device(browser, LAPTOP, links["Console"]) as laptop:
        save("console", shot(laptop))
        for label in ("I’m on it", "Resolved", "Random"):
            with laptop.expect_response(lambda response: response.request.method == "POST"):
                press(laptop, label)
            laptop.wait_for_timeout(700)  # a button ignores taps just after it has moved


def take_the_staff_pages(browser: Browser, links: dict[str, str]) -> None:
    with device(browser, LAPTOP, links["Console"]) as laptop:
        for name in ("settings", "structure", "seating", "payouts"):
            go(laptop, name)
            save(name, shot(laptop))
        go(laptop, "desk")
        laptop.keyboard.type("Amara", delay=80)  # any faster is taken for a card reader
        save("registration", shot(laptop))
        go(laptop, "/new")
        save("new-tournament", shot(laptop))
        laptop.goto(links["Home game"])
        save("home-game", shot(laptop))


def take_the_layout_editor(browser: Browser, links: dict[str, str]) -> None:
    with device(browser, TALL_LAPTOP, links["Console"]) as laptop:
        go(laptop, "share")
        laptop.locator("#layout").get_by_text("Full", exact=True).click()
        laptop.frame_locator("#layout-preview").locator("body[data-layout=full]").wait_for()
        save("layout", shot(laptop, "section:has(> #layout)"))


def take_the_import(browser: Browser, links: dict[str, str]) -> None:
    with device(browser, LAPTOP, links["Console"]) as laptop:
        go(laptop, "structure/import")
        laptop.get_by_label("Paste it here").fill(STRUCTURE_SHEET)
        laptop.locator("#grid table").wait_for()
        laptop.get_by_label("Paste it here").evaluate("box => { box.scrollTop = 0; box.blur(); }")
        save("import", shot(laptop, "form[data-import]"))


def take_the_phones(browser: Browser, links: dict[str, str]) -> None:
    with device(browser, PHONE, links["Console"]) as phone:
        go(phone, "floor")
        phone.get_by_role("button", name="Make the move").evaluate(SCROLL_TO_THE_FOOT)
        floor = shot(phone)
    with device(browser, PHONE, links["Player"]) as phone:
        player = shot(phone)
    with device(browser, PHONE, urljoin(links["Display"], ".")) as phone:
        phone.emulate_media(color_scheme="light")
        save("phones", side_by_side(floor, player, shot(phone)))


def take_the_tables(browser: Browser, links: dict[str, str]) -> None:
    with device(browser, TABLET, links["Dealer"]) as tablet:
        press(tablet, "Score every hand")
        tablet.locator("#sheet [name=button]").first.check()
        for count, stack in zip(tablet.locator("#sheet .count").all(), STACKS, strict=False):
            count.fill(str(stack))
        press(tablet, "Start scoring")
        press(tablet, "Deal hand 1")
        tablet.get_by_role("button", name="Fold").wait_for()
        dealer = shot(tablet)
    with device(browser, PHONE, links["Play"]) as phone:
        press(phone, "Take my seat")
        phone.get_by_text("Your turn").first.wait_for(timeout=120_000)  # after the bots' hand
        save("tables", side_by_side(dealer, shot(phone)))


def main() -> None:
    with demo() as links, chromium.launched() as browser:
        take_the_display(browser, links)
        take_the_phones(browser, links)
        take_the_layout_editor(browser, links)
        take_the_console(browser, links)
        take_the_staff_pages(browser, links)
        take_the_import(browser, links)
        take_the_tables(browser, links)


if __name__ == "__main__":
    main()
