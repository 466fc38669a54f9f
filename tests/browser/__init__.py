LAPTOP, PHONE, TV = (1366, 768), (360, 740), (1920, 1080)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def shown(page, figure):
    return page.locator(f"main [data-show={figure}]").first


def toast(page):
    return page.locator(".toast")


def seconds_on(page, figure):
    minutes, seconds = shown(page, figure).inner_text().split(":")
    return int(minutes) * 60 + int(seconds)
