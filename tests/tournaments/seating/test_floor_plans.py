from tests.support.api import Api, Night
from tests.tournaments.seating.helpers import BALLROOM, floor, held, plan


def test_tables_open_and_break_in_the_plan_s_orders(api, night):
    game = night(9, floor_plan_id=plan(api, opening_order="Blue", breaking_order="111"))
    tables = [(t["number"], t["section"], t["breaks"]) for t in game.items("tables")]
    assert tables == [(101, "Red", 2), (110, "Blue", 3), (111, "Blue", 1)]
    game.bust(game.ids[0])
    game.apply()
    assert game.sizes == {101: 4, 110: 4}


def test_an_event_and_its_copy_keep_to_the_tables_chosen(api, night):
    ballroom = plan(api, [{"numbers": "5-9", "seats": 9}])
    game = night(floor_plan_id=ballroom, use_tables="7-8", cap_seats=True, seats_per_table=6)
    assert "not one of this event’s tables" in game.refused("tables/open", table=5)
    assert "no section or table “Red”" in game.refused("settings", 422, use_tables="Red")
    copy = Night(api, api.post("/tournaments", {"name": "Next", "copy_from": game.slug})["slug"])
    copy.do("tables/open")
    assert [(t["number"], t["size"]) for t in copy.items("tables")] == [(7, 6)]
    assert "while tables are open" in copy.refused("settings", floor_plan_id=None)


def test_a_taken_table_is_skipped_and_an_unlisted_holder_is_not_named_elsewhere(api, night):
    ballroom = plan(api)
    first = night(3, floor_plan_id=ballroom, name="Private game", public=False)
    second = night(5, floor_plan_id=ballroom)
    assert held(api, ballroom) == {101: first.slug, 102: second.slug, 110: second.slug}
    assert second.refused("tables/open", table=101) == "Table 101 is in use by Private game."
    assert floor(second, "Ana").refused("tables/open", table=101).endswith("by another event.")


def test_when_tables_run_out_entrants_wait_and_nothing_is_sold(api, night):
    ballroom = plan(api)
    other = night(2, floor_plan_id=ballroom)
    game = night(8, floor_plan_id=ballroom, use_tables="Red", draw=False)
    assert "no seat for 4 players" in game.refused("draw")
    game.do("settings", use_tables="Red, 110")
    game.do("draw")
    assert "full at 8 players. Add them as an alternate" in game.refused("entries")
    assert "no seat for one player" in game.refused("entries", overrule=True, reason="Regular")
    other.do("settings", archived=True)
    assert game.state["free_seats"] == 4
    game.enter()
    assert game.sizes == {101: 3, 102: 3, 110: 3}


def test_undoing_a_bust_whose_table_has_gone_finds_another(api, night):
    ballroom = plan(api)
    game = night(5, floor_plan_id=ballroom)
    bust = game.bust(game.ids[0])
    game.apply()
    night(2, floor_plan_id=ballroom, name="Turbo")
    assert "Table 102 is in use by Turbo. If play has resumed" in game.cannot_undo(bust)
    game.undo(bust, play_resumed=True)
    assert game.sizes.keys() == {101, 110}


def test_a_finish_frees_the_table_and_its_undo_moves_to_a_free_one(api, night):
    ballroom = plan(api)
    game = night(2, floor_plan_id=ballroom)
    game.do("registration/close")
    last = game.bust(game.ids[0])
    other = night(2, floor_plan_id=ballroom)
    assert any("Table 101 is no longer free" in said for said in game.undo(last)["also"])
    assert held(api, ballroom) == {101: other.slug, 102: game.slug}
    assert game.sizes == {102: 2}


def test_flights_share_no_table_until_a_day_ends(api, night):
    ballroom = plan(api)
    one = night(2, floor_plan_id=ballroom)
    one.do("flights", day=2)
    other = Night(api, f"{one.slug}_1b")
    one.do("flights", day=1)
    assert other.refused("tables/open", table=101) == "Table 101 is in use by Friday · Day 1A."
    one.do("day/stop")
    one.do("bags", bags=dict.fromkeys(one.ids, 10_000))
    ended = one.do("day/end")
    other.do("tables/open", table=101)
    assert one.cannot_undo(ended) == "Table 101 is in use by Friday · Day 1B."


def test_an_edit_relabels_an_open_table_but_neither_resizes_nor_removes_it(api, night):
    ballroom = plan(api)
    game, path = night(3, floor_plan_id=ballroom), f"/floor-plans/{ballroom}"
    assert "101 is in use by Friday" in api.post(path, {"tables": BALLROOM[1:]}, 409)["detail"]
    assert "Friday uses this floor plan" in api.post(f"{path}/delete", status=409)["detail"]
    api.post(path, {"tables": [{"numbers": "101, 7", "seats": 6, "section": "Gold"}]})
    game.do("tables/open")
    tables = [(t["number"], t["size"], t["section"]) for t in game.items("tables")]
    assert tables == [(7, 6, "Gold"), (101, 4, "Gold")]
    game.do("settings", archived=True)
    api.post(f"{path}/delete")
    assert api.get("/floor-plans")["count"] == 0


def test_only_the_house_s_director_changes_a_plan(api, browser_of):
    ballroom = plan(api)
    assert (
        "already"
        in api.post("/floor-plans", {"name": "Ballroom", "tables": BALLROOM}, 409)["detail"]
    )
    for role, scope, reads in [("floor", "", 200), ("cashier", "", 403), ("director", "x", 403)]:
        staff, browser = Api.by_link(role, scope), browser_of(role, scope)
        for path in ("/floor-plans", f"/floor-plans/{ballroom}"):
            staff.get(path, reads)
            staff.post(path, {"name": "Mine"}, 403)
            assert browser.get(path).status_code == reads
        staff.post(f"/floor-plans/{ballroom}/delete", status=403)
        for path in ("new", f"{ballroom}/edit", f"{ballroom}/delete"):
            assert browser.post(f"/floor-plans/{path}").status_code == 403


def test_the_editor_keeps_a_mistake_and_the_page_shows_who_has_each_table(api, night, director):
    typed = {"name": "Ballroom", "seats": [9, 8, 9], "section": ["<i>Red", "Blue", ""]}
    wrong = director.post("/floor-plans/new", typed | {"numbers": ["101-160", "160-200", ""]})
    assert wrong.status_code == 422
    assert "Table 160 is listed twice" in wrong.text
    assert 'value="160-200"' in wrong.text
    saved = director.post("/floor-plans/new", typed | {"numbers": ["101-160", "161-200", ""]})
    night(10, floor_plan_id=api.get("/floor-plans")["items"][0]["id"], use_tables="Blue")
    page = director.get(saved.url).text
    assert "100 tables, 860 seats" in page
    assert 'Friday</a><b class="ranges">161-162' in page
    assert "<i>Red" not in page
