from axe_playwright_python.base import AXE_SCRIPT

LAPTOP, PHONE, TABLET, TV = (1366, 768), (360, 740), (1024, 768), (1920, 1080)

# Filtered in the page, since axe's whole report is slow to hand over.
SERIOUS_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => [id, nodes[0].html])"""


def press(page, name):
    click(page, "button", name)


def go(page, name):
    if page.locator("#more-tabs:not([open])").get_by_text(name, exact=True).count():
        page.locator("#more-tabs summary").click()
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
    page.evaluate(AXE_SCRIPT)
    serious = [(page.url, rule, html) for rule, html in page.evaluate(SERIOUS_VIOLATIONS)]
    return [(page.url, "too wide")] * wide + serious
