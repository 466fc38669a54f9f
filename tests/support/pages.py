"""Pressing a page's buttons with no browser."""

import json
from html.parser import HTMLParser


class _Buttons(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self.open = [], None

    def handle_starttag(self, tag, attributes):
        if tag == "button":
            self.open = dict(attributes) | {"text": ""}
            self.found.append(self.open)

    def handle_endtag(self, tag):
        if tag == "button":
            self.open["text"], self.open = " ".join(self.open["text"].split()), None

    def handle_data(self, text):
        if self.open:
            self.open["text"] += f" {text}"


def buttons(page):
    """Each one's attributes, and its `text`."""
    parser = _Buttons()
    parser.feed(page.text)
    return parser.found


def tap(browser, page, text, **fields):
    """The answer to the one button whose text begins so. `fields` are those that it includes."""
    (button,) = (each for each in buttons(page) if each["text"].startswith(text))
    values = fields | json.loads(button.get("hx-vals", "{}"))
    if "hx-get" in button:
        return browser.get(button["hx-get"], values)
    return browser.post(button["hx-post"], values)
