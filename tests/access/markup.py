"""A page's elements, and the forms that it would send."""

import json
from html.parser import HTMLParser


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.forms, self._open, self._filling = [], [], None, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        said = dict(attrs)
        self.elements.append((tag, said))
        values = json.loads(said.get("hx-vals") or "{}")
        sent_to = said.get("hx-post") or said.get("hx-get")
        if tag == "form":
            assert self._open is None, "A browser merges a form into the one that it is inside"
            posts = "hx-post" in said or said.get("method") == "post"
            self._open = {k: v for k, v in values.items() if v is not None}
            self.forms.append(
                ("POST" if posts else "GET", sent_to or said.get("action"), self._open)
            )
        elif "hx-post" in said:
            self.forms.append(("POST", sent_to, {k: v for k, v in values.items() if v is not None}))
        if self._open is not None:
            self._fill(tag, said)

    def _fill(self, tag, said):
        name, kind = said.get("name"), said.get("type")
        if tag == "option" and self._filling:
            if "selected" in said or self._filling not in self._open:
                self._open[self._filling] = said.get("value") or ""
        elif tag in ("select", "textarea"):
            self._filling = name
        elif name and (tag == "button" or kind in ("checkbox", "radio")):
            if "checked" in said:
                self._open[name] = said.get("value") or "on"
            else:
                self._open.setdefault(name, None)  # a field, though it is not sent as it stands
        elif name and tag == "input" and kind != "file":
            self._open[name] = said.get("value") or ("1" if "required" in said else "")

    def handle_data(self, data):
        if self._filling and self.lasttag == "textarea":
            self._open[self._filling] = data

    def handle_endtag(self, tag):
        if tag == "textarea" and self._filling:
            self._open.setdefault(self._filling, "")
        if tag in ("select", "textarea"):
            self._filling = None
        elif tag == "form":
            self._open = None
