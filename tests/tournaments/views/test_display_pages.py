def test_a_rotation_turns_through_every_page_that_has_something_on_it(client, night):
    game = night(70)
    shown, query = [], "?show=rotation"
    for _turn in range(5):
        context = client.get(f"/t/{game.slug}/display{query}").context
        shown.append((context["panel"], len(context["page"])))
        query = context["next_url"]
    assert shown == [("clock", 0), ("seating", 60), ("seating", 10), ("payouts", 10), ("clock", 0)]
