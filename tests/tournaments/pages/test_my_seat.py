"""What a player and a follower see during the night, and after it."""

from io import BytesIO

from django.test import Client
from PIL import Image

from tests.leagues import Season
from tests.support.pages import words_of
from tests.support.tables import Phone
from tournaments.models import Tournament


def own_page(entry):
    return words_of(Client().get(entry["link"], follow=True))


def test_my_seat_has_my_table_my_big_blinds_and_the_way_to_the_money(running):
    game = running(12)
    me, neighbour = map(game.entry, game.at(1)[:2])
    game.do("counts", counts={me["id"]: 4250, neighbour["id"]: 15_000})
    page = own_page(me)
    assert "My stack 43 BB 4,250" in page
    assert f"{neighbour['seat']} {neighbour['name']} 15,000" in page
    assert game.entry(game.at(2)[0])["name"] not in page
    assert game.state["to_the_money"] == 12 - game.state["paid_places"]
    game.do("clock/jump", level=3)
    table = Phone(game, me).api.get(f"{game.path}/seat/table")
    assert (table["stack"]["big_blinds"], len(table["players"])) == (11, 6)


def test_a_player_s_own_count_is_marked_and_no_deal_audit_or_bag_uses_it(running, director):
    game = running(3)
    game.do("flights", day=2)
    game.do("registration/close")
    game.do("counts", counts=dict.fromkeys(game.ids, 10_000))
    pages = [
        f"/t/{game.slug}/{page}"
        for page in ("deal", "chips/audit", "sheets/bags/1", "display?show=counts")
    ]
    before, phone = (game.entries, game.get("chips/audit")), Phone(game, game.entries[2])
    assert phone.post("count", chips="23.4k")["stack"] == {
        "chips": 23_400,
        "big_blinds": 234,
        "self_reported": True,
    }
    assert "23,400 self-reported Ada Ashby" in words_of(Client().get(f"/t/{game.slug}/"))
    assert (game.entries, game.get("chips/audit")) == before
    game.do("day/stop", overrule=True, reason="Early")
    assert not any(
        "23,400" in (text := director.get(page).text) or "23400" in text for page in pages
    )


def test_an_own_count_gives_way_to_staff_and_is_refused_where_it_cannot_be_right(running):
    game = running(4, max_rebuys=1)
    phone = Phone(game, game.entries[0])
    for chips in (0, 40_001):
        assert "between 1 and" in phone.post("count", 409, chips=chips)["detail"]
    phone.post("count", 422, chips="lots")
    for command, body in (
        ("counts", {"counts": {phone.id: 900}}),
        ("rebuys", {"entry_id": phone.id}),
        ("tables/delay", {"table": 1, "seconds": 60}),
    ):
        phone.post("count", chips=5000)
        game.do(command, **body)
        assert "self-reported" not in Client().get(f"/t/{game.slug}/").text, command
    phone.post("count", 409, chips=5000)


def test_starred_players_are_at_the_top_and_a_name_opens_their_night(running, time):
    game, fan = running(12), Client()
    ada, bram, cleo = game.entries[:3]
    fan.cookies[f"shuffleup_stars_{Tournament.objects.get().pk}"] = (
        f"{ada['number']}.{bram['number']}.999.x"
    )
    for step in (
        lambda: game.do("counts", counts={ada["id"]: 12_000}),
        lambda: game.bust(cleo["id"], eliminated_by=[ada["id"]]),
        lambda: game.bust(ada["id"], eliminated_by=[bram["id"]]),
    ):
        time.shift(60)
        step()
    top = f"Starred Bram Ashby T{bram['table']} · S{bram['seat']} Ada Ashby Out, 11th"
    assert top in words_of(fan.get(f"/t/{game.slug}/?q=zzz"))
    assert words_of(fan.get(f"/t/{game.slug}/entries/{ada['id']}")).startswith(
        "Ada Ashby 11th 20:03 Knocked out by Bram Ashby 20:02 Knocked out Cleo Ashby "
        "20:01 12,000 chips 20:00 Entered"
    )


def test_the_result_card_and_the_standings_wear_the_venue_s_colours(night, api, client):
    api.post("/looks", {"name": "The Shed", "background": "#7a1f2b"})
    game, season = night(2), Season.create(api)
    season.do("nights", tournament=game.slug)
    winner, loser = game.entries
    card = f"/t/{game.slug}/entries/{winner['id']}/result.png"
    assert client.get(card).status_code == 404
    game.do("registration/close")
    game.bust(loser["id"])
    page = client.get(winner["link"], follow=True).text
    assert (card in page, f'href="/seasons/{season.id}/"' in page) == (True, True)
    for path in (card, f"/seasons/{season.id}/standings.png"):
        assert Image.open(BytesIO(client.get(path).content)).getpixel((5, 100)) == (
            0x7A,
            0x1F,
            0x2B,
        )
    assert (
        client.get(card).content
        != client.get(card.replace(f"/{winner['id']}/", f"/{loser['id']}/")).content
    )
