"""Pressing a page's buttons with no browser."""

import json
import re
from html import unescape
from html.parser import HTMLParser


class _Buttons(HTMLParser):
    def __init__(self):
        super().__init__()
        self.buttons, self.open = [], None

    def handle_starttag(self, tag, attributes):
        if tag == "button":
            self.open = dict(attributes) | {"text": ""}
            self.buttons.append(self.open)

    def handle_endtag(self, tag):
        if tag == "button":
            self.open["text"], self.open = " ".join(self.open["text"].split()), None

    def handle_data(self, text):
        if self.open:
            self.open["text"] += f" {text}"


def buttons(page):
    """A dict for each button on the page: its attributes, and its label as `text`."""
    parser = _Buttons()
    parser.feed(page.text)
    return parser.buttons


def tap(browser, page, text, **fields):
    """Presses the one button whose label starts with `text`, sending `fields` with it."""
    (button,) = (button for button in buttons(page) if button["text"].startswith(text))
    values = fields | json.loads(button.get("hx-vals", "{}"))
    if "hx-get" in button:
        return browser.get(button["hx-get"], values)
    return browser.post(button["hx-post"], values)


def words_of(page):
    """The text of a page's main part, with single spaces."""
    main = page.text.partition("<main")[2].partition(">")[2].partition("</main>")[0]
    main = re.sub(r"<script.*?</script>", "", main, flags=re.DOTALL)
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", main)).split())
