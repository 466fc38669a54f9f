"""A game that is run by numbers, and named afterwards."""

from tests.support.tables import Phone
from tournaments.models import Player


def counted(night, heads, **terms):
    game = night(**{"buy_in_minor": 2000, "max_rebuys": None} | terms)
    game.do("head-count/entries", count=heads)
    return game


def test_a_game_runs_to_a_winner_with_no_name_and_no_seat(night):
    game = counted(night, 3)
    game.do("clock/start")
    game.do("head-count/entries")
    game.do("head-count/rebuy")
    game.undo(game.do("head-count/bust"))
    game.do("registration/close")
    places = [game.do("head-count/bust")["finishes"][0]["place"] for _ in range(3)]
    state = game.state
    assert (places, state["status"], state["prize_pool_minor"]) == ([4, 3, 2], "finished", 10_000)
    assert (state["chips_in_play"], state["tables"], Player.objects.count()) == (50_000, 0, 0)


def test_counted_rebuys_stop_only_when_everyone_has_had_theirs(night):
    game = counted(night, 2, max_rebuys=1)
    assert [game.do("head-count/rebuy")["rebuys"] for _ in range(2)] == [1, 2]
    assert "rebuy limit" in game.refused("head-count/rebuy")


def test_nobody_with_a_name_or_a_seat_is_ever_counted_out(unchecked_night):
    game = unchecked_night(2, draw=False)
    nameless = game.do("head-count/entries", count=2)["id"]
    assert game.do("head-count/bust")["finishes"][0]["id"] == nameless
    game.do("draw")
    assert "say who it is" in game.refused("head-count/bust")


def test_a_rebuy_on_a_tab_must_say_whose_it_is(unchecked_night):
    game = counted(unchecked_night, 2, on_tab=True)
    assert "whose it is" in game.refused("head-count/rebuy")
    assert game.do("head-count/rebuy", method="cash")["rebuys"] == 1


def test_names_come_after_the_finish_and_find_the_regulars(night, api):
    regular = api.post("/players", {"name": "Ada Ashby"})["id"]
    game = counted(night, 2)
    game.do("registration/close")
    game.do("head-count/bust")
    second, first = (entry["id"] for entry in game.entries)
    named = game.do("entries/names", names={first: "ada ashby", second: "Bram Birch"})
    assert named["message"] == "Player 2 is Ada Ashby and Player 1 is Bram Birch."
    assert (game.entry(first)["player_id"], game.entry(first)["place"]) == (regular, 1)
    assert "has a name already" in game.refused("entries/names", names={first: "Cleo"})
    game.undo(named)
    assert [entry["name"] for entry in game.entries] == ["Player 1", "Player 2"]


def test_a_name_can_be_taken_back_after_its_player_is_out(unchecked_night):
    game = counted(unchecked_night, 3, max_reentries=1)
    entry = game.ids[0]
    named = game.do("entries/names", names={entry: "Ada"})
    game.do("entries/re-enter", entry_id=entry)
    game.undo(named)
    assert [each["name"] for each in game.entries if each["number"] == 1] == ["Player 1"] * 2


def test_namesakes_are_named_as_the_screens_show_them(unchecked_night, api):
    _first, second = (api.post("/players", {"name": "Ada Ashby"})["id"] for _ in range(2))
    game = counted(unchecked_night, 2)
    game.do("entries/names", names={game.ids[0]: "Ada Ashby (2)"})
    assert game.entries[0]["player_id"] == second


def test_one_name_on_two_entries_is_a_re_entry_unless_both_are_in(night):
    game = counted(night, 3)
    one, two, three = game.ids
    assert "in twice at once" in game.refused("entries/names", names={one: "Ada", three: "Ada"})
    assert "not a name" in game.refused("entries/names", 422, names={one: "Ada", two: "12"})
    assert not Player.objects.exists()
    game.do("head-count/bust")
    twice = {one: "Ada", three: "Ada"}
    assert "is there twice" in game.refused("entries/names", names=twice, re_entries=False)
    named = game.do("entries/names", names=twice)
    assert [(e["number"], e["bullet"]) for e in game.entries] == [(3, 1), (2, 1), (3, 2)]
    assert "stay so" in game.cannot_undo(named)


def test_the_buttons_ask_who_only_when_it_matters(unchecked_night, director):
    game = counted(unchecked_night, 3, head_count=True)
    console = f"/t/{game.slug}/console"
    assert "do/head-count/bust" in director.get(console).text
    game.do("entries/names", names={game.ids[0]: "Ada"})
    assert "do/head-count/bust" not in director.get(console).text
    sheet = director.get(f"/t/{game.slug}/sheets/who").text
    assert ("Ada" in sheet, "Someone with no name" in sheet, "Player 2" in sheet) == (
        True,
        True,
        False,
    )


def test_once_somebody_is_out_a_rebuy_asks_whether_it_is_theirs(unchecked_night, director):
    game = counted(unchecked_night, 3, head_count=True)
    console = f"/t/{game.slug}/console"
    assert "do/head-count/rebuy" in director.get(console).text
    out = game.do("head-count/bust")["finishes"][0]["id"]
    assert "do/head-count/rebuy" not in director.get(console).text
    sheet = director.get(f"/t/{game.slug}/sheets/who?rebuy=1")
    assert [each.entry.pk for each in sheet.context["out"]] == [out]
    assert game.do("rebuys", entry_id=out)["players_left"] == 3
    assert "do/head-count/rebuy" in director.get(console).text


def test_a_full_table_is_offered_a_chair_until_it_has_ten(unchecked_night, director):
    game = counted(unchecked_night, 8, head_count=True)
    game.do("draw")

    def is_offered():
        return "Add a chair" in director.get(f"/t/{game.slug}/console").text

    assert not is_offered()
    game.do("head-count/entries")
    assert is_offered()
    game.do("tables/resize", table=1, seats=10)
    assert game.do("head-count/entries")["tables"] == 1
    assert not is_offered()


def test_the_host_s_own_page_keeps_an_undo_and_answers_a_call(unchecked_night, director):
    game = unchecked_night(3, head_count=True)
    host, guest, out = game.entries
    Phone(game, guest).post("call")
    bust = game.bust(out["id"])
    page = director.get(host["link"], follow=True).text
    assert f"sheets/undo/{bust['event_id']}" in page
    assert f"{guest['name']} calls the floor" in page
    assert "do/calls/resolve" in page
