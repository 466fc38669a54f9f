def test_a_rotation_turns_through_every_page_that_has_something_on_it(client, night):
    game = night(40)
    shown, query = [], "?show=rotation"
    for _turn in range(5):
        context = client.get(f"/t/{game.slug}/display{query}").context
        shown.append((context["panel"], len(context["page"])))
        query = context["next_url"]
    assert shown == [("clock", 0), ("seating", 30), ("seating", 10), ("payouts", 6), ("clock", 0)]
