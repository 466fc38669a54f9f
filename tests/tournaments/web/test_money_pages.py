import re
from html import unescape

import pytest
from django.test import Client

from tournaments.models import Tournament


def text_of(response):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.content.decode())).split())


@pytest.fixture
def at(director):
    """The words of one of a tournament's pages, or of the answer to a form posted to it."""

    def visit(game, path, posted=None, status=200, **query):
        address = f"/t/{game.slug}/{path}"
        if posted is None:
            response = director.get(address, query)
        else:
            response = director.post(address, posted, follow=True)
        assert response.status_code == status, text_of(response)
        return text_of(response)

    return visit


def test_named_prices_are_typed_in_the_locale_and_sold_at_the_desk(night, at):
    game = night(0, currency="EUR", locale="de_DE")
    form = {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 0, "form-0-sale": "buy_in"}
    form |= {"form-0-name": "Early bird", "form-0-pool_minor": "1.000,50"}
    assert "decimal" in at(game, "settings/prices", form | {"form-0-fee_minor": "5,555"}, 422)
    assert Tournament.objects.get().prices == []
    at(game, "settings/prices", form | {"form-0-fee_minor": "5"})
    assert "Early bird · 1.005,50" in at(game, "desk")
    at(game, "do/entries", {"name": "Ada Ashby", "price": "Early bird", "method": "later"})
    assert "1.005,50 € to pay" in at(game, "receipts/1")
    at(game, "do/cage/take", {"entry_id": game.ids[0], "amount": "1.000", "method": "card"})
    assert "Collect 5,50 €" in at(game, "cage")


def test_a_phone_signs_up_waits_as_an_alternate_and_becomes_the_player_s_page(night, at):
    game, phone = night(3, max_players=3, self_registration=True), Client()
    join = f"/t/{game.slug}/join"
    assert "Give a name." in text_of(phone.post(join, {"name": "  "}))
    for _double_tap in range(2):
        assert "Number 1 on the waiting list" in text_of(
            phone.post(join, {"name": "Zed Quill"}, follow=True)
        )
    assert "already" in text_of(Client().post(join, {"name": "zed quill"}))
    sign_up = Tournament.objects.get().sign_ups.get().pk
    at(game, "do/sign-ups/confirm", {"sign_up_id": sign_up})
    assert "Number 1 on the waiting list" in text_of(phone.get(join))
    assert "Add as an alternate" in at(game, "matches/desk", q="New Face")
    game.bust(game.ids[0])
    assert "Your seat is ready" in text_of(phone.get(join))
    assert "To the desk: Zed Quill" in at(game, "display")
    at(game, "do/sign-ups/confirm", {"sign_up_id": sign_up})
    assert "Zed Quill Table 1, seat" in text_of(phone.get(join, follow=True))


def test_an_alternate_s_code_opens_an_unlisted_event_and_lets_them_leave(night):
    game, phone = night(2, max_players=2, public=False), Client()
    link = game.do("alternates", name="Zed Quill")["link"]
    assert "Number 1 on the waiting list" in text_of(phone.get(link, follow=True))
    left = phone.post(f"/t/{game.slug}/join", {"answer": "out"}, follow=True)
    assert "You are out" in left.text
    assert game.state["alternates"] == 0


def test_a_house_table_is_previewed_imported_and_changed_only_with_a_reason(night, at, director):
    game, table = night(10), {"text": "Place,2-9,10+\n1,65,50\n2,35,30\n3,,20"}
    assert "2-9 2 65% 35% 10+ 3 50% 20%" in at(game, "payouts/import", table)
    director.post(f"/t/{game.slug}/payouts/import", table | {"confirm": "true"})
    form = {"mode": "table", "unit": "1", "goods": "1st: The cup\n9: A hat"}
    assert "$500 + The cup" in at(game, "payouts", form)
    assert "9th A hat" in at(game, "prizes")
    game.do("registration/close")
    game.do("payouts/publish")
    change = {"mode": "percentages", "shares": "100", "unit": "1"}
    at(game, "payouts", change, 422)
    assert game.state["top_prizes_minor"] == [50_000, 30_000, 20_000]
    at(game, "payouts", change | {"reason": "The table voted"})
    assert game.state["top_prizes_minor"] == [100_000]


def test_a_mystery_bounty_is_named_drawn_and_revealed(night, at):
    game = night(4, bounty_minor=5000, bounty_kind="mystery", mystery_from=3)
    first, second, winner, _other = game.ids
    game.do("registration/close")
    at(game, "do/bounties/envelopes", {"amounts": "100\n50\n50"})
    assert "1 × $100 2 × $50" in at(game, "prizes")
    game.bust(first)
    game.bust(second)
    assert f"Who knocked {game.entry(second)['name']} out?" in at(game, "floor")
    at(game, "do/busts/credit", {"entry_id": second, "eliminated_by": winner})
    assert "Draw the envelope" in at(game, "bounties")
    amount = game.do("bounties/draw", entry_id=second)["amount_minor"] // 100
    assert f"Mystery bounty {game.entry(winner)['name']} ${amount}" in at(game, "display")


def test_a_satellite_s_winner_gets_a_ticket_that_the_target_s_desk_finds(night, at):
    main = night(0, name="Main", buy_in_minor=20_000)
    game = night(5, seat_minor=20_000, target=main.slug, seats_per_table=3)
    game.do("clock/start")
    game.do("registration/close")
    for out in game.ids[:3]:
        game.bust(out)
    assert "2 players win a seat" in at(game, "display")
    assert "Due now" not in at(game, "floor")
    assert game.proposal["kind"] == "none"
    winner = next(each for each in game.entries if each["place"] == 1)
    paid = game.do("cage/pay", entry_id=winner["id"])
    assert f"Ticket {paid['ticket']}" in at(game, f"receipts/{paid['receipt']}")
    for typed in (winner["name"], paid["ticket"].lower()):
        assert "Enter by ticket" in at(main, "matches/desk", q=typed)
    at(main, "do/entries", {"ticket": paid["ticket"]})
    assert [each["name"] for each in main.entries] == [winner["name"]]
    assert "Enter by ticket" not in at(main, "matches/desk", q=paid["ticket"])


def test_the_deal_page_names_a_bad_amount_and_takes_adjustments(night, at):
    game = night(2)
    assert "not final until registration" in at(game, "deal")
    game.do("payouts", mode="percentages", percentages=[70, 30])
    game.do("registration/close")
    leader, other = game.ids
    game.do("counts", counts={leader: 15_000, other: 5000})
    assert "$120 $120 $100" in at(game, "deal", method="nonsense")
    assert "Put it to the players" not in at(game, "deal", left="81")
    form = {"method": "icm", f"amounts-{leader}": "115"}
    assert "leave $5 over" in at(game, "do/deals", form, 409)
    at(game, "do/deals", form | {f"amounts-{other}": "85"})
    assert "$115 adjusted from $120" in at(game, "deal")
    game.do("counts", counts={leader: 14_000, other: 6000})
    assert "the last proposal is void" in at(game, "deal")


def test_a_named_add_on_is_on_the_sheet_though_there_is_no_usual_one(night, at):
    game = night(3, prices=[{"name": "Top-up", "sale": "add_on", "pool_minor": 500, "chips": 900}])
    assert "Add-on sheet" in at(game, "desk")
    assert "Price Top-up · $5 Paid by" in at(game, "add-ons")
    at(game, "do/add-ons/many", {"entry_ids": game.ids[:2], "price": "Top-up"})
    assert at(game, "add-ons").count("Taken") == 2
    assert "Top-up · $5" in at(game, f"sheets/player/{game.ids[2]}")
