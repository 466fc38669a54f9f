import re
from html import unescape

import pytest
from django.test import Client


@pytest.fixture
def night(unchecked_night):
    return unchecked_night


class Television:
    """A browser that has opened /tv. Each look at it is one of its page's fetches."""

    def __init__(self):
        self.browser = Client()
        self.browser.get("/tv")

    @property
    def page(self):
        return self.browser.get("/tv", headers={"X-Refresh": "true"}).content.decode()

    @property
    def code(self):
        found = re.search(r'id="code"><span>(\w+)</span> <span>(\w+)', self.page)
        return found and found[1] + found[2]

    @property
    def path(self):
        return unescape(re.search(r'data-path="(.*?)"', self.page)[1])

    def paired(self, api, game=None, **orders):
        body = {"code": self.code, "tournament": game.slug if game else ""} | orders
        self.id = api.post("/tvs", body, 201)["id"]
        self.route = f"/tvs/{self.id}"
        return self


@pytest.fixture
def tv(db):
    return Television()
