from tests.support.api import LEVELS, Api, level


def nineteen_become_eighteen(night):
    game = night(19)
    before = game.seats
    victim = game.at(1)[0]
    bust = game.bust(victim)
    assert game.proposal["kind"] == "break"
    return game, before, victim, bust


def test_reinstating_after_play_resumed_reopens_a_table(night):
    game, _before, victim, bust = nineteen_become_eighteen(night)
    game.apply()
    assert game.sizes == {1: 9, 2: 9}
    answer = game.undo(bust, play_resumed=True)
    assert victim in game.seats
    assert sorted(game.sizes.values()) == [6, 6, 7]
    assert "Table 3 opened" in answer["also"][0]
    assert game.logged("table_broken")[0]["undone_by"] is None


def test_undoing_a_bust_whose_break_was_only_proposed_removes_the_proposal(night):
    game, before, _victim, bust = nineteen_become_eighteen(night)
    game.undo(bust)
    assert game.seats == before
    assert game.proposal["kind"] == "none"


def test_before_play_resumes_the_break_is_undone_too(night):
    game, before, _victim, bust = nineteen_become_eighteen(night)
    broken = game.apply()
    assert game.undo(bust)["undone"] == [broken["event_id"], bust["event_id"]]
    assert game.seats == before


def test_a_balancing_move_goes_back_with_the_bust_that_caused_it(night):
    game = night(23)
    before = game.seats
    bust = game.bust(game.at(min(game.sizes, key=game.sizes.get))[0])
    game.apply()
    game.undo(bust)
    assert game.seats == before


def test_a_break_cannot_be_unwound_once_a_moved_player_has_busted(night):
    game, before, _victim, bust = nineteen_become_eighteen(night)
    game.apply()
    moved = next(pk for pk, seat in before.items() if seat[0] == 3)
    name = game.entry(moved)["name"]
    game.bust(moved)
    refusal = game.cannot_undo(bust)
    assert f"{name} is out" in refusal
    assert "If play has resumed" in refusal


def test_a_player_gets_their_own_seat_back_if_it_is_still_free(night):
    game = night(16)
    before = game.seats
    bust = game.bust(game.ids[0])
    game.undo(bust, play_resumed=True)
    assert game.seats == before


def test_a_re_entry_must_be_undone_before_the_bust(night):
    game = night(6, max_reentries=1)
    first = game.entries[0]
    bust = game.bust(first["id"])
    again = game.enter(first["name"])
    assert f"{first['name']} re-entered" in game.cannot_undo(bust, play_resumed=True)
    game.undo(again)
    game.undo(bust)
    assert game.entry(first["id"]) == first


def test_bust_and_re_enter_is_undone_in_one_step(night):
    game = night(9, max_reentries=1, fee_minor=1000)
    before = game.entries
    answer = game.undo(game.do("entries/re-enter", entry_id=before[0]["id"]))
    assert game.entries == before
    assert answer["refund_minor"] == 11_000


def test_unrelated_busts_do_not_block_each_other_and_places_correct_themselves(night):
    game = night(6)
    first, second = game.ids[:2]
    bust = game.bust(first)
    game.bust(second)
    game.undo(bust)
    assert game.places == {second: 6}


def test_a_refusal_names_the_event_in_the_way(night):
    game = night(4, draw=False)
    entry = game.enter("Late Comer")
    game.do("draw")
    assert "#4 (Director" in game.cannot_undo(entry)


def test_a_mistaken_rebuy_can_be_undone_after_the_player_is_out(night):
    game = night(3, max_rebuys=None)
    player = game.ids[0]
    rebuy = game.do("rebuys", entry_id=player)
    game.bust(player)
    assert game.undo(rebuy)["prize_pool_minor"] == 30_000


def test_a_player_who_busted_before_the_draw_is_seated_on_coming_back(night):
    game = night(5, draw=False)
    player = game.ids[0]
    bust = game.bust(player)
    game.do("draw")
    game.undo(bust)
    assert player in game.seats


def test_undoing_the_last_bust_resumes_the_tournament_and_its_clock(night, time):
    game = night(2)
    game.do("clock/start")
    game.do("registration/close")
    time.shift(100)
    bust = game.bust(game.ids[0])
    time.shift(50)
    assert (bust["status"], game.clock) == ("finished", (1, 500, False))
    assert game.undo(bust)["status"] == "running"
    assert game.clock == (1, 500, True)


def test_an_undone_pause_is_as_if_the_clock_never_stopped(night, time):
    game = night()
    game.do("clock/start")
    paused = game.do("clock/pause")
    time.shift(30)
    game.undo(paused)
    assert game.clock == (1, 570, True)


def test_a_level_change_blocks_undoing_an_older_clock_command(night, time):
    game = night()
    game.do("clock/start")
    added = game.do("clock/add", seconds=60)
    time.shift(700)
    assert "Level 2 started" in game.cannot_undo(added)


def test_a_structure_edit_is_undone_whole(night):
    game = night()
    before = game.state["levels"]
    game.undo(game.do("structure", levels=[level(2, 5)]))
    assert (game.state["levels"], game.clock) == (before, (1, 600, False))


def test_the_ledger_is_mirrored_not_edited(night):
    game = night(fee_minor=1500)
    game.undo(game.enter("Ada Ashby"))
    ledger = game.get("ledger")
    rows, mirrors = ledger["items"][:3], ledger["items"][3:]
    assert [row["reverses_id"] for row in mirrors] == [row["id"] for row in rows]
    assert set(ledger["balances_minor"].values()) == {0}


def test_the_preview_shows_what_the_undo_then_does(night):
    game, _before, _victim, bust = nineteen_become_eighteen(night)
    game.apply()
    version = game.state["version"]
    preview = game.get(f"events/{bust['event_id']}/undo?play_resumed=true")
    assert game.state["version"] == version
    assert game.undo(bust, play_resumed=True)["also"] == preview["also"]


def test_an_event_is_undone_once_and_an_undo_is_final(night):
    game = night(3)
    bust = game.bust(game.ids[0])
    undone = game.undo(bust)
    assert "undone already" in game.cannot_undo(bust)
    assert "cannot be undone" in game.cannot_undo(undone)


def test_staff_undo_only_their_own_role_s_work(night):
    game = night(4)
    floor = game.by(Api.by_link("floor"))
    assert "Only a director" in floor.cannot_undo(game.enter("Late Comer"), 403)
    assert floor.undo(floor.bust(game.ids[0]))["players_left"] == 5


def test_an_undo_after_the_finish_changes_the_prizes_with_the_pool(night):
    game = night(3, max_rebuys=1)
    rebuy = game.do("rebuys", entry_id=game.ids[0])
    game.do("registration/close")
    game.bust(*game.ids[:2])
    assert game.undo(rebuy)["top_prizes_minor"] == [30_000]


def test_a_re_entry_that_was_unregistered_no_longer_blocks_the_bust(night):
    game = night(6, max_reentries=1)
    first = game.entries[0]
    bust = game.bust(first["id"])
    left = game.do("entries/unregister", entry_id=game.enter(first["name"])["id"])
    game.undo(bust, play_resumed=True)
    assert game.entry(first["id"]) == first
    assert "already in" in game.cannot_undo(left, play_resumed=True)


def test_taking_too_much_time_is_undone_with_the_level_it_started(night, time):
    game = night()
    game.do("clock/start")
    game.undo(game.do("clock/add", seconds=-900))
    assert game.clock == (1, 600, True)


def test_a_structure_edit_is_undone_after_the_clock_has_moved_on(night, time):
    game = night()
    game.do("clock/start")
    edit = game.do("structure", levels=[level(2), *LEVELS], origins=[None, 0, 1, 2, 3, 4])
    time.shift(700)
    paused = game.do("clock/pause")
    assert game.clock == (3, 500, False)
    game.undo(edit)
    assert (game.state["levels"], game.clock) == (LEVELS, (2, 500, False))
    assert "structure has changed" in game.cannot_undo(paused)


def test_the_floor_undoes_its_bust_with_the_director_s_break(night):
    game = night(19)
    floor, before = game.by(Api.by_link("floor")), game.seats
    bust = floor.bust(game.ids[0])
    game.apply()
    floor.undo(bust)
    assert game.seats == before


def test_an_undo_seats_nobody_in_a_room_whose_draw_was_undone(night):
    game = night(2, draw=False)
    game.do("tables/open")
    draw = game.do("draw")
    bust = game.bust(game.enter()["id"])
    game.undo(draw)
    game.undo(bust)
    assert game.seats == {}
