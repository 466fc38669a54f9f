"""Screens that could go on showing what no longer holds."""


def test_after_a_deal_the_display_lists_the_shares(night, client):
    game = night(3)
    game.do("registration/close")
    deal = game.do("deals", method="even", left_minor=3000, unit_minor=100)["id"]
    game.do("deals/consent", deal_id=deal, entry_ids=game.ids)
    game.do("deals/make", deal_id=deal)
    lines = client.get(f"/t/{game.slug}/display?show=payouts").context["page"]
    assert [(label, amount) for label, amount in lines] == [
        *((each["name"], 9000) for each in game.entries),
        ("To the winner", 3000),
    ]


def test_only_a_director_is_offered_a_sale_to_a_disqualified_player(night, browser_of):
    game = night(3, max_reentries=1)
    player = game.ids[0]
    game.do("penalties", entry_id=player, kind="disqualification", amount=100, reason="Abuse")
    sheets = [
        browser_of(role).get(f"/t/{game.slug}/sheets/player/{player}").text
        for role in ("cashier", "director")
    ]
    assert ["Re-enter" in each for each in sheets] == [False, True]


def test_the_knockout_sheet_of_a_player_who_is_back_in_says_so(night, director):
    game = night(2)
    assert "still in" in director.get(f"/t/{game.slug}/sheets/credit/{game.ids[0]}").text
