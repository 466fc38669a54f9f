import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.api import Night
from tournaments.models import Player, SavedStructure, Tournament


def as_shown(browser, address):
    """What the page's form would post if nothing were touched."""
    form = browser.get(address).context["form"]
    return {name: value for name, value in form.initial.items() if value is not False}


def test_a_tournament_is_made_from_a_preset_with_money_typed_in_its_locale(director, api):
    typed = {
        "currency": "EUR",
        "locale": "de_DE",
        "buy_in_minor": "1.250,50 €",
        "starting_chips": "25k",
    }
    when = {
        "time_zone": "Europe/Berlin",
        "starts_at": "2026-07-01T19:30",
        "idempotency_key": "once",
    }
    form = as_shown(director, "/new?preset=pub") | typed | when
    for _double_click in range(2):
        assert director.post("/new?preset=pub", form)["Location"] == "/t/league-night/console"
    terms = api.get("/tournaments/league-night/settings")
    assert (terms["buy_in_minor"], terms["starting_chips"], terms["balancing"]) == (
        125_050,
        25_000,
        "random",
    )
    assert terms["starts_at"] == "2026-07-01T17:30:00Z"
    assert Tournament.objects.count() == 1


def test_a_bad_amount_is_named_and_the_typing_is_kept(director):
    response = director.post(
        "/new", as_shown(director, "/new") | {"name": "Kept", "buy_in_minor": "12,5"}
    )
    assert response.status_code == 422
    assert "“12,5” is not a number" in response.content.decode()
    assert b'value="Kept"' in response.content


def test_saving_settings_keeps_values_that_only_the_api_offers(director, night):
    game = night(
        max_reentries=17, redraw_at=[6, 4], locale="pl_PL", buy_in_minor=1050, rebuy_minor=0
    )
    before, address = game.get("settings"), f"/t/{game.slug}/settings"
    director.post(address, as_shown(director, address) | {"name": "Renamed"})
    assert game.get("settings") == before | {"name": "Renamed"}


def test_an_event_is_copied_and_a_structure_reused(director, night, api):
    game = night(3, fee_minor=700)
    director.post(f"/t/{game.slug}/structure/library", {"name": "House"})
    address = f"/new?copy={game.slug}"
    director.post(address, as_shown(director, address) | {"name": "Copy"})
    assert Night(api, "copy").get("settings")["fee_minor"] == 700
    director.post(
        "/new", as_shown(director, "/new") | {"structure": SavedStructure.objects.get().pk}
    )
    assert Night(api, "home-game").state["levels"] == game.state["levels"]


@pytest.mark.parametrize(
    ("mode", "shares", "prizes"),
    [
        ("percentages", "62.5%\n37.5", [25_000, 15_000]),
        ("amounts", "$299.50, 100.50", [29_950, 10_050]),
    ],
)
def test_payouts_are_typed(director, night, mode, shares, prizes):
    game = night(4)
    director.post(f"/t/{game.slug}/payouts", {"mode": mode, "shares": shares, "unit": "5"})
    assert game.get("payouts")["prizes_minor"] == prizes


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"shares": "70/lots"}, "shares", "“lots” is not a number"),
        ({"unit": "0"}, "unit", "Prizes cannot be rounded to zero."),
        ({"goods": "The trophy"}, "goods", "Write “The trophy” with its place first"),
        ({"shares": "150"}, "__all__", "The percentages add up to 150, not 100."),
        ({"mode": "automatic", "paid_percent": "0"}, "__all__", "must be above 0%"),
    ],
)
def test_refused_payouts_say_why_in_words(director, night, typed, field, message):
    form = {"mode": "percentages", "shares": "100", "unit": "5"} | typed
    response = director.post(f"/t/{night().slug}/payouts", form)
    assert (response.status_code, list(response.context["form"].errors)) == (422, [field])
    assert message in response.content.decode()


def test_typed_and_imported_percentages_keep_eight_decimals(director, night):
    game, thirds = night(3), ["33.33333334", "33.33333333", "33.33333333"]
    typed = {"mode": "percentages", "shares": " ".join(thirds), "unit": "5"}
    director.post(f"/t/{game.slug}/payouts", typed)
    table = "Place,Percent\n" + "".join(f"{n},{share}%\n" for n, share in enumerate(thirds, 1))
    assert list(map(str, Tournament.objects.get().payout_plan.shares)) == thirds
    director.post(f"/t/{game.slug}/payouts/import", {"text": table, "confirm": "true"})
    assert list(map(str, Tournament.objects.get().payout_plan.table[0].shares)) == thirds


def test_a_flight_and_a_named_price_show_an_error_on_its_field(director, night):
    game = night()
    address = f"/t/{game.slug}/flight"
    form = director.post(address, {"starts_at": "0026-03-06T19:30"}).context["form"]
    assert form.errors == {"starts_at": ["That year cannot be right."]}
    row = {"form-0-name": "Early", "form-0-sale": "buy_in", "form-0-chips": "lots"}
    row |= {"form-0-fee_minor": "-1", "form-TOTAL_FORMS": "1", "form-INITIAL_FORMS": "0"}
    rows = director.post(f"/t/{game.slug}/settings/prices", row).context["rows"]
    assert set(rows.errors[0]) == {"chips", "fee_minor"}


def test_a_bad_row_in_the_editor_is_named_and_kept(director, night):
    game = night()
    row = {"row": "0", "small_blind-0": "50", "big_blind-0": "lots", "minutes-0": "20"}
    page = director.post(f"/t/{game.slug}/structure", row).content.decode()
    assert "Level 1: “lots” is not a number of chips" in page
    assert 'value="lots"' in page


def test_times_and_counts_are_typed_freely(director, night):
    game = night(2)
    director.post(f"/t/{game.slug}/do/clock/set", {"time": "12:34"})
    director.post(
        f"/t/{game.slug}/do/counts", {f"counts-{game.ids[0]}": "12.5k", f"counts-{game.ids[1]}": ""}
    )
    assert (game.clock, [entry["chips"] for entry in game.entries]) == (
        (1, 754, False),
        [12_500, None],
    )


@pytest.mark.parametrize(
    ("action", "message"),
    [("counts", "Type at least one chip count."), ("cage/count", "Give what was counted.")],
)
def test_a_list_of_boxes_left_blank_is_refused_in_words(director, night, action, message):
    game = night(2)
    game.do("cage/float", amount_minor=500)
    drawer = {"cashier": game.get("cage")["drawers"][0]["cashier"]}
    blank = drawer | {f"counts-{game.ids[0]}": "", "counted-cash": ""}
    assert message in director.post(f"/t/{game.slug}/do/{action}", blank).text


def test_the_editor_takes_a_long_colour_up(director, night):
    game, values = night(), [1, 2, 5, 10, 20, 25, 50, 100, 250, 500, 1000]
    row = {"row": "0", "small_blind-0": "5000", "big_blind-0": "10000", "minutes-0": "20"}
    director.post(f"/t/{game.slug}/structure", row | {"colour_up-0": "; ".join(map(str, values))})
    assert game.get("structure")["levels"][0]["colour_up"] == values


def test_the_payouts_page_takes_a_prize_for_each_of_many_places(director, night):
    game = night(2)
    goods = "\n".join(f"{place}: A cap" for place in range(1, 102))
    director.post(f"/t/{game.slug}/payouts", {"mode": "automatic", "unit": "1", "goods": goods})
    assert len(game.get("payouts")["goods"]) == 101


def test_an_uploaded_roster_is_previewed_before_anything_is_saved(director, night):
    game = night()

    def upload(**more):
        file = SimpleUploadedFile("a.csv", "Name;Email\r\nZoë Ashby;z@example.com".encode("cp1252"))
        return director.post(f"/t/{game.slug}/players/import", {"file": file, **more})

    assert "Zoë Ashby" in upload().content.decode()
    assert not Player.objects.exists()
    upload(confirm="true")
    assert [entry["name"] for entry in game.entries] == ["Zoë Ashby"]


def test_the_desk_shows_what_tells_namesakes_apart_and_picks_neither(director, night):
    earlier, game = night(), night()
    earlier.enter("Ada Ashby", email="one@example.com")
    earlier.enter("Ada Ashby", member_number="4711", new_player=True)
    page = director.get(f"/t/{game.slug}/matches/desk", {"q": "ada ashby"}).content.decode()
    assert ("one@example.com" in page, "#4711" in page, "picked" in page) == (True, True, False)


def test_a_player_s_details_are_edited_in_the_directory(director, night):
    game = night(2)
    director.post(f"/directory/{game.entries[0]['player_id']}", {"name": "Ada Ashby-Birch"})
    assert game.entries[0]["name"] == "Ada Ashby-Birch"
    assert b"Ada Ashby-Birch" in director.get("/directory", {"q": "birch"}).content


def test_the_desk_sells_on_one_enter_only_to_whoever_is_named_in_full(director, night):
    earlier, game = night(), night()
    earlier.enter("Daniel Frost", member_number="4711")

    def offered(typed):
        context = director.get(f"/t/{game.slug}/matches/desk", {"q": typed}).context
        return len(context["customers"]), bool(context["picked"]), context["is_a_name"]

    assert offered("Dan") == offered("Frost, Daniel") == (1, False, True)
    assert offered("daniel frost") == (1, True, True)
    assert offered("4711") == (1, True, False)
    assert offered("new@example.com") == (0, False, False)


def test_a_printed_slip_says_what_was_paid(director, night):
    game = night(2, fee_minor=1500)
    slip = director.get(f"/t/{game.slug}/print/slips", {"entry": game.ids[0]})
    assert "Paid $115 · 10,000 starting chips" in " ".join(slip.text.split())


def test_a_live_refresh_leaves_a_message_for_the_next_page(director, night):
    address = f"/t/{night().slug}/payouts"
    director.post(address, {"mode": "automatic", "unit": "5"})
    director.get(address, headers={"X-Refresh": "true"})
    assert b"Payouts follow the size of the field." in director.get(address).content


def test_an_event_too_old_for_the_list_can_still_be_copied(director, night):
    old = night(fee_minor=700)
    for _later in range(50):
        night()
    assert as_shown(director, f"/new?copy={old.slug}")["fee_minor"] == "7"
    assert director.get("/new?copy=nowhere").status_code == 404


def test_house_rules_and_a_mixed_game_are_chosen_on_the_settings_page(director, night):
    game = night()
    address = f"/t/{game.slug}/settings"
    chosen = {"straddles": "True", "switch_games": "orbit", "games": "pot_limit,fixed_limit"}
    assert director.post(address, as_shown(director, address) | chosen).status_code == 302
    terms = game.get("settings")
    assert [terms[name] for name in chosen] == [True, "orbit", ["pot_limit", "fixed_limit"]]


def test_a_dealt_stack_is_adjusted_from_the_player_s_sheet(director, night):
    game = night(2, dealt=True)
    entry = game.ids[0]
    assert b"Adjust their 10,000" in director.get(f"/t/{game.slug}/sheets/player/{entry}").content
    typed = {"entry_id": entry, "amount": "1.5k", "reason": "A penalty", "take": "1"}
    director.post(f"/t/{game.slug}/do/chips/adjust", typed)
    assert game.entry(entry)["chips"] == 8500


def test_adding_a_player_twice_by_one_form_adds_one(director):
    for _tap in range(2):
        answer = director.post("/directory/new", {"name": "Zed Quill", "idempotency_key": "tap"})
        assert answer.status_code == 302
    assert director.get("/directory").context["page"].paginator.count == 1


def test_the_bust_search_shows_no_contact_details(api, night, browser_of):
    game = night(2)
    details = {"name": "Zed Quill", "phone": "07700 900123", "member_number": "4471"}
    game.do("entries", player_id=api.post("/players", details)["id"])
    page = browser_of("floor").get(f"/t/{game.slug}/matches/bust?q=zed").text
    assert ("#4471" in page, "07700" in page) == (True, False)
