"""The manual at /help: its links, its search, the way from each screen, and the API reference."""

import re
from html import unescape

import pytest

from manual import pages, routes
from tests.access import routes as our_routes

pytestmark = pytest.mark.django_db


def test_every_link_and_picture_in_the_manual_leads_somewhere(client):
    anchors = {f"{part.page.address}#{part.anchor}" for part in pages.all_sections()}
    known = anchors | {page.address for page in pages.all_pages().values()}
    sources = {page.address: page.html for page in pages.all_pages().values()}
    sources |= {route.id: route.notes for route in routes.all_routes().values()}
    broken = []
    for source, html in sources.items():
        for link in map(unescape, re.findall(r'(?:href|src)="([/#][^"]*)"', html)):
            if link.endswith(".png"):
                works = client.get(link).get("Content-Type") == "image/png"
            else:
                works = (source + link if link.startswith("#") else link) in known
            broken += [] if works else [(source, link)]
    assert broken == []


def test_the_contents_list_every_page():
    listed = set(re.findall(r'href="([^"#]+)', pages.all_pages()[pages.CONTENTS].html))
    assert {page.address for page in pages.all_pages().values()} - listed == {"/help"}


def test_a_search_for_rake_finds_the_fee(client):
    first = re.search(r'class="card result" href="([^"]+)"', client.get("/help?q=Rake").text)[1]
    assert "Fee (rake)" in client.get(first).text
    assert "does not have all of those words" in client.get("/help?q=rake+(zzzz").text


def test_a_screen_s_help_leads_to_its_own_section(night, director):
    page = director.get(f"/t/{night().slug}/settings")
    link = re.search(r'class="help" href="([^"]+)"', page.text)[1]
    assert director.get(link).url.startswith("/help/")
    assert "<!--" not in unescape(director.get(link, follow=True).text)
    assert director.get("/help?for=no-such-screen").status_code == 200


def test_sections_name_only_screens_that_exist_and_each_only_once():
    named = [screen for section in pages.all_sections() for screen in section.screens]
    assert len(named) == len(set(named))
    assert set(named) <= our_routes.names()


@pytest.mark.parametrize("path", ["/help/nothing", "/help/../README", "/help/images/nothing.png"])
def test_nothing_else_is_served(client, path):
    assert client.get(path).status_code == 404


def test_the_api_reference_lists_each_route_with_its_notes_and_fields(client):
    found = client.get("/help/routes?q=busts").text
    assert "/tournaments/{slug}/busts" in found
    assert 'href="/api/v1/openapi.json"' in found
    assert "/leagues" not in found.partition('id="routes"')[2]
    page = client.get("/help/routes/post_tournaments_slug_structure").text
    for words in ("Who may: director.", "levels[].seconds", "integer, 1 to"):
        assert words in page
    for route in routes.all_routes().values():
        assert route.answers, route.id
        assert all(row.kind for row in (*route.parameters, *route.body)), route.id


def test_a_search_needs_no_hyphen_and_a_long_name_is_no_picture(client, db):
    assert "<mark>re-entry</mark>" in client.get("/help?q=reentry").text.lower()
    assert client.get(f"/help/images/{'a' * 300}.png").status_code == 404
