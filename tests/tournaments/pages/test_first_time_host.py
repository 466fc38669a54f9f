"""What a host sees of the app grows with what their event uses."""

import re

import pytest

from tests.support.api import Night, level
from tests.support.pages import tap
from tournaments.rules.terms import Terms
from tournaments.setup.forms.sections import SECTIONS


def tabs_of(browser, game, page="console"):
    bar = browser.get(f"/t/{game.slug}/{page}").text.partition('id="tabs"')[2]
    shown, _menu, more = bar.partition("</header>")[0].partition("<details")
    return [re.findall(r"<a [^>]*>\s*(\w+)", part) for part in (shown, more)]


def preset(api, name):
    return Night(api, api.post("/tournaments", {"name": name, "preset": name})["slug"])


def test_tabs_appear_as_a_home_game_comes_to_need_them(api, director, browser_of):
    game = preset(api, "home")
    shown, more = tabs_of(director, game)
    assert shown == ["Console", "Players", "Structure", "Screens", "Settings"]
    assert {"Floor", "Registration", "Seating", "Payouts", "Results", "Cage", "Log"} < set(more)
    assert "Log" in tabs_of(director, game, "log")[0]
    game.do("head-count/entries", count=12)
    game.do("draw")
    game.do("clock/start")
    game.bust(game.ids[0])
    assert set(tabs_of(director, game)[0]) - set(shown) == {"Seating", "Payouts", "Results"}
    assert tabs_of(browser_of("cashier"), game, "desk")[0][0] == "Registration"
    assert "Settings" not in str(tabs_of(browser_of("floor"), game, "floor"))


def test_a_pub_night_has_seven_tabs_and_a_casino_event_what_it_needs(api, director):
    pub = preset(api, "pub")
    pub.enter("Ada")
    assert len(tabs_of(director, pub)[0]) == 7
    assert tabs_of(director, preset(api, "casino"))[1] == [
        "Invite",
        "Flights",
        "Results",
        "Rulings",
    ]


@pytest.mark.parametrize("dealt", [False, True])
def test_the_tools_for_hands_appear_only_where_the_app_has_hands(night, director, dealt):
    page = director.get(f"/t/{night(dealt=dealt).slug}/console").text
    assert {words in page for words in ("Equity and", "Replay a hand", "suit colours")} == {dealt}


def test_a_crew_of_one_sells_and_pays_from_the_console(night, director):
    game = night(2, room_code=True)
    game.do("clock/start")
    tap(director, director.get(f"/t/{game.slug}/matches/bust?q=Zed"), "Buy in “Zed” · $100")
    assert game.state["entries"] == 3
    assert "Buy in" not in director.get(f"/t/{game.slug}/matches/bust?q=Zed").text
    game.bust(*game.ids[1:])
    out = director.get(f"/t/{game.slug}/matches/bust?q=Ze").text
    assert "<b>Zed</b> <small>Out" in out
    assert "Buy in" not in out
    game.do("registration/close")
    console = director.get(f"/t/{game.slug}/console").text
    assert re.search(r"To pay or collect.*Ada Ashby.*Pay \$", console, re.S)


def test_every_setting_is_in_one_section_or_has_a_page_of_its_own():
    listed = [setting.name for section in SECTIONS for setting in section.settings]
    assert sorted([*listed, "display", "prices", "table_sizes"]) == sorted(Terms.model_fields)


def test_settings_begin_with_a_summary(api, night, director):
    def summary(game):
        return re.search('id="summary">(.*)<', director.get(f"/t/{game.slug}/settings").text)[1]

    assert summary(preset(api, "home")) == (
        "$20 buy-in, 10,000 chips, rebuys until the end of the first break, 9 at a table."
    )
    only_bounty = night(buy_in_minor=0, bounty_minor=500, add_on_chips=500, max_add_ons=3)
    assert re.match(r"\$5 bounty, .*, 3 free add-ons,", summary(only_bounty))
    bounty = {"bounty_minor": 2500, "bounty_kind": "progressive"}
    assert summary(night(fee_minor=1000, max_reentries=1, **bounty)) == (
        "$100 buy-in + $10 fee, $25 progressive bounty, 10,000 chips, "
        "one re-entry until registration closes, 9 at a table."
    )


def test_a_refused_value_is_explained_in_plain_words(night, director):
    game = night()
    page = director.post("/new", {"name": "", "starting_chips": "0", "late_seats": "-1"}).text
    assert {"This is needed.", "This cannot be negative."} == set(re.findall('_error">(.*)<', page))
    for body, words in [
        ({"starting_chips": 0}, "starting_chips: give at least 1."),
        ({"buy_in_minor": 10**17}, "buy_in_minor: that is too large."),
        ({"max_rebuys": "many"}, "max_rebuys: give a whole number."),
        ({"name": "x" * 101}, "name: use at most 100 characters."),
    ]:
        assert game.refused("settings", 422, **body) == words


def test_a_deal_that_waits_for_registration_offers_to_close_it(night, director):
    game = night(3)
    game.do("clock/start")
    tap(director, director.get(f"/t/{game.slug}/deal"), "Close registration now")
    assert "not final until" not in director.get(f"/t/{game.slug}/deal").text


def test_a_deal_shows_on_the_console_until_it_is_made_and_then_in_the_prizes(night, director):
    game = night(3)
    game.do("clock/start")
    game.do("registration/close")
    game.do("deals", method="even")
    deal = game.items("deals")[0]["id"]
    assert "is not made yet" in director.get(f"/t/{game.slug}/console").text
    game.do("deals/consent", deal_id=deal, entry_ids=game.ids)
    game.do("deals/make", deal_id=deal)
    assert "is not made yet" not in director.get(f"/t/{game.slug}/console").text
    prizes = director.get(f"/t/{game.slug}/prizes").text
    assert len(re.findall(r"Ashby</td><td class=\"amount\"><b>\$100<", prizes)) == 3


def test_a_namesake_is_found_by_the_name_that_screens_show(night, director):
    game = night()
    game.enter("Sam Lee")
    game.enter("Sam Lee", new_player=True)
    found = director.get(f"/t/{game.slug}/matches/bust?q=Sam+Lee+(2)").text
    assert re.findall("<b>(Sam.*)</b>", found) == ["Sam Lee (2)"]


def test_a_stack_too_small_for_the_blinds_draws_a_warning(api):
    answer = api.post("/tournaments", {"name": "A", "starting_chips": 20, "levels": [level(50)]})
    assert answer["warnings"][0].startswith("A starting stack of 20 chips is under 10 big blinds")


@pytest.mark.parametrize(("minutes", "left"), [(8, 240), (15, 660), (2, 1)])
def test_a_new_length_can_apply_to_the_running_level_at_once(night, time, minutes, left):
    game = night(2, levels=[level(100), level(200)])
    game.do("clock/start")
    time.shift(240)
    levels = [level(100, 60 * minutes), level(200)]
    answer = game.do("structure", levels=levels, apply_now=True)
    assert game.clock == (1, left, True)
    again = game.do("structure", levels=levels, apply_now=True)
    assert game.clock == (1, left, True)
    game.undo(again)
    game.undo(answer)
    assert game.clock == (1, 360, True)


def test_a_new_length_that_waits_says_that_the_clock_kept_its_time(night):
    game = night(2, levels=[level(100), level(200)])
    game.do("clock/start")
    answer = game.do("structure", levels=[level(100, 300), level(200)])
    assert answer["message"].endswith("keeps the time that it had left.")
    assert "keeps" not in game.do("structure", levels=[level(100, 300), level(300)])["message"]


def test_one_more_entry_asks_for_a_name_when_everyone_else_has_one(night, director):
    game = night(2, head_count=True)
    button = re.compile(r'id="tally-entry"[^>]*')
    assert "sheets/who" in button.search(director.get(f"/t/{game.slug}/console").text)[0]
    sheet = director.get(f"/t/{game.slug}/sheets/who?entry=1")
    assert 'name="name"' in sheet.text
    tap(director, sheet, "A new player with no name")
    assert "head-count/entries" in button.search(director.get(f"/t/{game.slug}/console").text)[0]


def test_paying_the_winner_mentions_a_bounty_that_nobody_was_named_for(night, director):
    game = night(2, bounty_minor=500)
    game.do("clock/start")
    game.do("registration/close")
    winner, loser = game.ids
    game.bust(loser)
    sheet = director.get(f"/t/{game.slug}/sheets/account/{winner}").text
    assert "One bounty has no winner yet. If nobody is named" in sheet


def test_a_mistyped_tv_code_comes_back_to_the_console(night, director):
    game = night()
    form = {"code": "NOPE", "tournament": game.slug, "back": "console"}
    page = director.post(f"/tvs?for={game.slug}", form, follow=True)
    assert page.redirect_chain == [(f"/t/{game.slug}/console", 302)]
    assert "A TV pairing code has" in page.text


def test_a_layout_from_a_page_that_is_out_of_date_is_refused(night, director):
    game = night()
    began = re.search(
        r"revision\W+(?:quot;\W*)*([0-9a-f]{10})", director.get(f"/t/{game.slug}/share").text
    )[1]
    game.do("settings", display={"hide_money": True})
    form = {"layout": "minimal", "revision": began}
    assert "Someone else has changed" in director.post(f"/t/{game.slug}/do/display", form).text
    assert game.get("settings")["display"]["hide_money"]


def test_the_console_offers_an_add_on_only_while_it_is_on_sale(night, director):
    game = night(2, add_on_chips=5000, add_on_minor=1000, add_ons_at_break=False)
    game.do("clock/start")
    assert "Add-on $10" in director.get(f"/t/{game.slug}/matches/bust?q=Ada").text
    game.do("settings", add_ons_at_break=True)
    assert "Add-on" not in director.get(f"/t/{game.slug}/matches/bust?q=Ada").text
