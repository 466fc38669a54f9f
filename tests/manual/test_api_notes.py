"""Each route's notes in the OpenAPI document, and the worked example in docs/api.md."""

import re
from collections import Counter
from io import BytesIO

import pytest

from manual import routes
from tests.access import who_may
from tests.support import ROOT

ROLES = ("director", "floor", "cashier", "dealer", "player")
WHO_MAY = who_may.table(who_may.API, "/tournaments/{slug}")


@pytest.fixture(scope="module")
def paragraphs():
    """Of each route's description, by method and path."""
    return {
        (route.method, route.path): [
            " ".join(paragraph.split())
            for paragraph in route.details.get("description", "").split("\n\n")
        ]
        for route in routes.all_routes().values()
    }


def test_every_route_has_a_description_of_its_own(paragraphs):
    openings = Counter(first for first, *_rest in paragraphs.values())
    lacking = [
        route
        for route, (first, *_rest) in paragraphs.items()
        if not first.endswith(".") or first.startswith("Who may") or openings[first] > 1
    ]
    assert lacking == []


def test_every_route_ends_by_saying_who_may_use_it(paragraphs):
    """The first sentence names the roles that the access tests let in. Exceptions follow it."""
    for route, (*_rest, last) in paragraphs.items():
        assert last.startswith("Who may: "), route
        said, who = last.partition(". ")[0], WHO_MAY[route]
        if who is who_may.AUDIENCE:
            assert "anyone" in said, route
            continue
        roles = {word for viewer in who for word in viewer.split()}.intersection(ROLES)
        assert {role for role in ROLES if role in said} == roles, route
        if "director" in who and "own director" not in who:
            assert "link for one tournament" in last, route
        else:
            assert "but not" not in said, route


def test_a_ruling_s_facts_are_described_by_their_labels():
    rows = routes.all_routes()["post_calc_rulings_undercall"].body
    assert "chips behind" in next(row.description for row in rows if row.path == "behind")


def test_the_worked_example_prints_what_the_page_says(api, monkeypatch, capsys):
    def urlopen(request):
        path = request.selector.removeprefix(routes.PREFIX)
        headers = dict(request.header_items())
        answer = api.holding(None).send(request.get_method(), path, request.data or b"", headers)
        assert answer.status_code in (200, 201), answer.text
        return BytesIO(answer.content)

    monkeypatch.setattr("urllib.request.urlopen", urlopen)
    monkeypatch.setenv("TOKEN", api.token)
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL))
    exec(blocks["python"], {})
    assert capsys.readouterr().out == blocks["text"]
