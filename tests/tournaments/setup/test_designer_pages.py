import re
from datetime import timedelta

import pytest
from django.utils.http import urlencode

from tests.support.api import level
from tests.tournaments.web.test_forms import as_shown
from tournaments.models import SavedStructure
from tournaments.rules.structure import as_json

WISH = {
    "players": "18",
    "starting_chips": "5k",
    "hours": "3,5",
    "chip": ["5", "100", "25", "500", "1,000", ""],
    "count": ["300", "200", "200", "100", "100", ""],
}
RACED_TOO_SOON = [level(200, colour_up=[25]), level(300)]


def asking(address, **changes):
    return f"{address}?{urlencode(WISH | changes, doseq=True)}"


def text(response):
    return response.content.decode()


def test_the_designer_opens_with_a_design_for_the_tournament_s_terms(night, director):
    terms = {"max_reentries": 1, "add_on_chips": 4000, "denominations": [50, 250, 1000]}
    game = night(12, draw=False, starts_at="2026-07-01T17:30Z", time_zone="Europe/Berlin", **terms)
    page = director.get(f"/t/{game.slug}/structure/design")
    requested = page.context["form"].body
    assert (requested.players, requested.starting_chips, requested.denominations) == (
        12,
        10_000,
        [50, 250, 1000],
    )
    assert (requested.reentries, requested.rebuys, requested.add_ons, requested.add_on) == (
        3,
        0,
        8,
        4000,
    )
    assert re.search(r">\s*19:30\s*<", text(page))


def test_one_tap_uses_a_design_with_its_chips(night, director):
    game = night()
    address = asking(f"/t/{game.slug}/structure/design", reentries="2")
    page = director.get(address)
    assert "The case holds enough" in text(page)
    assert "counts on re-entries" in text(page)
    for _double_tap in range(2):
        assert director.post(address, {"idempotency_key": "tap"})["Location"].endswith("/structure")
    assert game.get("structure")["levels"] == as_json(page.context["design"].levels)
    terms = game.get("settings")
    assert (terms["starting_chips"], terms["denominations"]) == (5000, [5, 25, 100, 500, 1000])
    assert len(game.logged("structure_changed")) == 1
    assert director.get("/designer").context["form"].body.counts[500] == 100


def test_a_design_cannot_change_a_stack_that_has_been_sold(night, director):
    game = night(2)
    before = game.get("structure")
    page = director.post(asking(f"/t/{game.slug}/structure/design"))
    assert page.status_code == 409
    assert "already been sold stacks of 10,000" in text(page)
    assert game.get("structure") == before


def test_a_design_is_saved_for_reuse_before_any_tournament_exists(director):
    for _double_tap in range(2):
        saved = director.post(asking("/designer"), {"name": "<Friday>", "idempotency_key": "tap"})
    page = director.get(saved["Location"])
    assert SavedStructure.objects.get().structure == as_json(page.context["design"].levels)
    again = director.post(asking("/designer"), {"name": "<Friday>"})
    assert again.status_code == 409
    assert 'value="&lt;Friday&gt;"' in text(again)


def test_a_new_tournament_is_made_from_a_design(director, api):
    requested = {"add_ons": "9", "add_on_chips": "2000", "reentries": "3"}
    levels = director.get(asking("/designer", **requested)).context["design"].levels
    director.post(asking("/new", **requested), as_shown(director, asking("/new", **requested)))
    assert api.get("/tournaments/home-game")["levels"] == as_json(levels)
    terms = api.get("/tournaments/home-game/settings")
    assert (terms["starting_chips"], terms["add_on_chips"]) == (5000, 2000)
    assert (terms["max_reentries"], terms["max_rebuys"]) == (None, 0)


def test_only_a_director_designs(browser_of, client):
    assert client.get("/designer")["Location"].startswith("/login")
    assert browser_of("floor").post(asking("/designer"), {"name": "Mine"}).status_code == 403
    assert not SavedStructure.objects.exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"players": "lots"}, "Type a whole number"),
        ({"players": "1"}, "Give at least 2."),
        ({"players": "\0"}, "Null characters"),
        ({"hours": "9999999999"}, "Type hours like"),
        ({"chip": ["<b>red"], "count": []}, "“&lt;b&gt;red” is not a number"),
        ({"chip": ["0"], "count": []}, "The chips in the case"),
        ({"chip": [], "count": []}, "Give the value of each chip"),
        ({"level_minutes": "60"}, "minutes or shorter"),
    ],
)
def test_a_bad_request_is_explained_and_the_typing_is_kept(director, change, message):
    page = text(director.get(asking("/designer", **change)))
    assert message in page
    assert 'value="5k"' in page


def test_the_structure_page_says_when_a_field_of_any_size_should_finish(night, director):
    game = night(2, levels=[level(100 * 2**n, 1800) for n in range(9)])
    address = f"/t/{game.slug}/structure"
    assert "1 h 55 min" in text(director.get(address))
    assert "2 h 55 min" in text(director.get(address, {"entries": 8}))
    assert "The levels run out" in text(director.get(address, {"entries": 9999999999999}))


def test_the_console_shows_the_expected_finish_in_the_event_s_time(night, director, time):
    game = night(8, time_zone="Europe/Berlin", levels=[level(100 * 2**n, 1800) for n in range(9)])
    game.do("clock/start")
    time.shift(timedelta(minutes=10))
    assert "<dd>23:55</dd>" in text(director.get(f"/t/{game.slug}/console"))


def test_pages_warn_by_the_event_s_own_chips(night, director):
    game = night(denominations=[25, 50, 100], levels=RACED_TOO_SOON)
    pages = f"/t/{game.slug}"
    sheet = {"text": "100/200\nbreak - color up 25s\n150/300", "minutes": "20", "break": "10"}

    def warned():
        shown = (
            director.get(f"{pages}/structure"),
            director.post(f"{pages}/structure/import", sheet),
        )
        return [text(page).count("still needs the 25 chips") for page in shown]

    assert warned() == [0, 0]
    typed = as_shown(director, f"{pages}/settings") | {"denominations": "25 100"}
    assert "still needs the 25" in text(director.post(f"{pages}/settings", typed, follow=True))
    assert warned() == [1, 1]


def test_a_new_tournament_is_warned_of_blinds_that_its_chips_cannot_pay(director):
    typed = as_shown(director, "/new") | {"denominations": "1000 5000"}
    page = text(director.post("/new", typed, follow=True))
    assert "Level 1 (25 / 50) cannot be paid" in page
    assert "The Structure page lists" in page
