from tests.support.flights import Festival


def test_one_player_who_bagged_under_two_spellings_brings_one_bag(night, api):
    first, second, day_two = Festival.create(night, 2, 2)
    first.bag(15_000, 5_000)
    second.bag(8_000, 12_000)
    kept, duplicate = first.entries[0]["player_id"], second.entries[0]["player_id"]
    api.post(f"/players/{kept}/merge", {"duplicate_id": duplicate})
    opened = day_two.do("day/open")
    assert (opened["players_left"], opened["chips_in_play"]) == (3, 32_000)

    both_through = [entry["player_id"] for entry in day_two.entries[:2]]
    day_two.bust(day_two.ids[0])
    refusal = api.post(f"/players/{both_through[0]}/merge", {"duplicate_id": both_through[1]}, 409)
    assert "at the same time" in refusal["detail"]
