from axe_playwright_python.sync_playwright import Axe

LAPTOP, PHONE, TABLET, TV = (1366, 768), (360, 740), (1024, 768), (1920, 1080)


def press(page, name):
    click(page, "button", name)


def go(page, name):
    click(page, "link", name)


def click(page, role, name):
    page.get_by_role(role, name=name, exact=True).click()
    page.wait_for_load_state("domcontentloaded")  # or the next step outruns a new page's scripts


def shown(page, figure):
    return page.locator(f"main [data-show={figure}]").first


def toast(page):
    return page.locator(".toast")


def seconds_on(page, figure):
    minutes, seconds = shown(page, figure).inner_text().split(":")
    return int(minutes) * 60 + int(seconds)


def faults_in_layout(page):
    """Sideways scrolling, and whatever axe counts as serious."""
    wide = page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
    serious = [
        (page.url, violation["id"], violation["nodes"][0]["html"])
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]
    return [(page.url, "too wide")] * wide + serious
