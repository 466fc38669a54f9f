"""Who reads what in which language."""

import json
from datetime import date

import pytest
from django.utils import translation

from common import dates
from engine.translation import all_of, numbers_as_in, ordinal
from engine.translation import gettext as _
from tables.models import DelayedFrame
from tests.support.pages import words_of
from tests.support.tables import Dealer
from tournaments.models import Ruling


def language_of(page):
    assert f'<html lang="{page["Content-Language"]}"' in page.text
    return page["Content-Language"]


def asking(language):
    return {"Accept-Language": language}


@pytest.mark.parametrize(
    ("header", "language"),
    [("de-AT,en;q=0.5", "de"), ("pt", "pt-BR"), ("ja,sv;q=0.4", "sv"), ("ja", "en"), ("", "en")],
)
def test_a_phone_follows_its_own_language(night, client, header, language):
    page = client.get(f"/t/{night(2).slug}/", headers=asking(header))
    assert language_of(page) == language
    assert "Accept-Language" in page["Vary"]
    assert translation.get_language() == "en"


def test_the_switch_comes_before_the_phone_s_language(night, client):
    client.cookies["shuffleup_language"] = "it"
    assert language_of(client.get("/", headers=asking("de"))) == "it"


@pytest.mark.parametrize(("asked", "given"), [("de", "de"), ("es", "es"), ("sv", "en")])
def test_staff_get_english_where_their_catalogue_is_not_complete(night, director, asked, given):
    game = night(2)
    assert language_of(director.get(f"/t/{game.slug}/console", headers=asking(asked))) == given
    assert language_of(director.get(f"/t/{game.slug}/", headers=asking(asked))) == asked


def test_displays_and_slips_follow_the_event(night, director):
    game = night(2, language="sv-SE")
    assert game.get("settings")["language"] == "sv"
    for page in (f"/t/{game.slug}/display", f"/t/{game.slug}/display?plain", "/display"):
        assert language_of(director.get(page, headers=asking("de"))) == "sv"
    slips = words_of(director.get(f"/t/{game.slug}/print/slips", headers=asking("de")))
    assert all(word in slips for word in ("Bord 1", "Drucken"))
    assert "must be en, de" in game.refused("settings", 422, language="tlh")


def test_the_api_and_the_log_are_in_english_unless_asked(night):
    game = night(3)
    game.bust(game.ids[0])

    def last_event(**headers):
        return game.api.send("GET", f"{game.path}/events", headers=headers).json()["items"][-1]

    english, german = last_event(), last_event(**asking("de"))
    assert english["description"].endswith("is out.")
    assert "ausgeschieden" in german["description"]
    assert german | {"description": ""} == english | {"description": ""}


def test_a_table_s_state_is_the_same_whoever_acted_and_has_the_parts_of_its_words(night):
    game = night(3)
    game.do("clock/start")
    dealer = Dealer(game).start(10_000, 10_000, 10_000)
    game.do("tables/delay", table=1, seconds=60)
    dealer.deal()
    state = dealer.play("1500")
    name = state["phrases"]["hand.last_action"]["values"]["name"]
    assert state["phrases"]["hand.last_action"] == {
        "message": "{name} raises to {to:,}",
        "values": {"name": name, "to": 1500},
    }
    counts = json.dumps({"table": 1})
    answer = game.api.send("POST", f"{game.path}/tables/hold", counts, asking("de"))
    assert "Tisch" in answer.json()["message"]
    frame = DelayedFrame.objects.latest("id").state
    assert (frame["held"], frame["hand"]["last_action"]) == (True, f"{name} raises to 1,500")


@pytest.mark.parametrize("page", ["/help", "/rules", "/guide"])
def test_the_manual_and_the_rules_say_that_they_are_in_english(db, client, page):
    answer = client.get(page, headers=asking("fr"))
    assert language_of(answer) == "en"
    assert "anglais" in answer.text
    assert "anglais" not in client.get(page).text


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ("1st", "22nd", "Fri 5 Mar", "A, B and C", "1,500")),
        ("de", ("1.", "22.", "Fr., 5. März", "A, B und C", "1.500")),
        ("sv", ("1:a", "22:a", "fre 5 mars", "A, B och C", "1\xa0500")),
    ],
)
def test_places_dates_lists_and_numbers_are_local(language, expected):
    with translation.override(language):
        day, chips = dates.show(date(2027, 3, 5), "weekday and day"), _("{0:,}").format(1500)
        assert (ordinal(1), ordinal(22), day, all_of("ABC"), chips) == expected
        with numbers_as_in("de_CH"):
            assert _("{0:,}").format(1500) in ("1’500", "1'500")


def test_a_spreadsheet_is_in_english_so_that_it_can_be_imported_again(night, client):
    game = night(2)
    sheet = client.get(f"/t/{game.slug}/results.csv", headers=asking("de"))
    assert "Place,Name" in sheet.text


def test_a_ruling_is_recorded_in_one_language(night):
    game = night(3)
    facts = {"big_blind": 200, "bets": [400, 1100], "chips": [1000, 500]}
    body = json.dumps({"table": 1, "question": "chips", "facts": facts})
    assert game.api.send("POST", f"{game.path}/rulings", body, asking("de")).status_code == 201
    ruling = Ruling.objects.get()
    assert "Chips put out" not in f"{ruling.title} {ruling.told}"


def test_a_dealer_s_refusals_are_in_the_language_of_their_page(night):
    game = night(3)
    answer = game.api.send("POST", f"{game.path}/tables/1/deal", "{}", asking("sv"))
    assert answer["Content-Language"] == "en"
