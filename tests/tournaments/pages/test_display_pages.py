def test_a_rotation_turns_through_every_page_that_has_something_on_it(client, night):
    game = night(70)
    shown, query = [], "?show=rotation"
    for _turn in range(5):
        context = client.get(f"/t/{game.slug}/display{query}").context
        shown.append((context["panel"], len(context["page"])))
        query = context["next_url"]
    assert shown == [("clock", 0), ("seating", 60), ("seating", 10), ("payouts", 10), ("clock", 0)]


def test_the_clock_takes_turns_with_the_seats_from_the_draw_to_the_start(client, night):
    game = night(20, draw=False)

    def turn(query):
        context = client.get(f"/t/{game.slug}/display{query}").context
        return context["panel"], context["next_url"]

    assert turn("") == ("clock", "")
    game.do("draw")
    assert turn("") == ("clock", "?show=clock&panel=seating")
    assert turn("?show=clock&panel=seating") == ("seating", "?show=clock&panel=clock")
    assert turn("?show=payouts") == ("payouts", "")
    game.do("clock/start")
    assert turn("?show=clock&panel=seating") == ("clock", "")
