import pytest

from tournaments.rules.questions import QUESTIONS

pytestmark = pytest.mark.usefixtures("director")


@pytest.fixture
def browse(request):
    browser = request.getfixturevalue("director")

    def visit(game, path, posted=None, **query):
        address = f"/t/{game.slug}/{path}"
        response = browser.get(address, query) if posted is None else browser.post(address, posted)
        return response.status_code, response.content.decode() + response.get("HX-Redirect", "")

    return visit


def test_every_question_opens_with_or_without_a_hand_and_survives_nonsense(scored, browse):
    game, dealer = scored(5000, 5000, 5000)
    dealer.deal()
    dealer.play("300 c c")
    for key, question in QUESTIONS.items():
        assert (
            browse(game, f"rule/{key}", table="")[0]
            == browse(game, f"rule/{key}", back_to=1, seat=9)[0]
            == 200
        )
        for nonsense in ("\0<i>", "9" * 30, "2"):
            facts = {
                f"fact-{name}{seat}": nonsense
                for name in question.model_fields
                for seat in ("", "-2")
            }
            status, text = browse(game, f"rule/{key}/advice", **facts, choice=7, table=nonsense)
            assert (status, "<i>" in text) == (200, False)


def test_a_ruling_is_typed_as_people_type_and_goes_on_to_its_page(running, browse):
    game = running(3)
    typed = {"question": "spoken", "fact-bets": ["1.5k", "", "4,000"], "fact-big_blind": "100"}
    assert "Still needed: the player said." in browse(game, "do/rulings", typed)[1]
    then = f"/t/{game.slug}/record/{{id}}"
    _status, text = browse(game, "do/rulings", typed | {"fact-said": "call", "then": then})
    (made,) = game.items("rulings")
    assert (made["decision"], text) == ("It is a call of 4,000.", then.format(id=made["id"]))
    assert "1,500 · 4,000" in browse(game, f"record/{made['id']}")[1]
    assert (
        "elsewhere" not in browse(game, "do/rulings", {"decision": "So.", "then": "//elsewhere"})[1]
    )


def test_the_page_proposes_the_remedy_for_the_choice(scored, browse):
    game, dealer = scored(5000, 5000, 5000, 5000)
    dealer.deal()
    dealer.play("300 900")
    facts = {
        "fact-street": 0,
        "fact-bets": [300, 900],
        "fact-big_blind": 100,
        "fact-in_front": 50,
        "fact-chips": "100 100 25 25",
    }
    assert (
        '<option value="call" selected>'
        in browse(game, "rule/undercall/advice", **facts, choice=0)[1]
    )
    assert (
        '<option value="forfeit" selected>'
        in browse(game, "rule/undercall/advice", **facts, choice=1)[1]
    )
    kill = {
        "table": 1,
        "decision": "Dead.",
        "remedy-do": "kill",
        "remedy-hand_number": 1,
        "remedy-action_number": 2,
        "remedy-to": "junk",
    }
    assert "give the player" in browse(game, "do/rulings", kill)[1]
    assert browse(game, "do/rulings", kill | {"remedy-seat": 2})[0] == 200
    assert game.items("rulings")[0]["entry_ids"] == game.at(1)[1:2]


def test_a_race_and_the_chip_values_from_their_forms(running, browse):
    game = running(3, seats_per_table=3)
    odd = {"chip": 25, "to_chip": 50, "odd-1": 1, "odd-2": 1, "odd-3": 0}
    assert "The highest card wins a 50." in browse(game, "chips/race/1", **odd)[1]
    assert browse(game, "do/chips/race", odd | {"table": 1, "deal": 1})[0] == 200
    assert "Every table has raced" in browse(game, "chips/race", chip=25)[1]
    assert browse(game, "chips/race/1", chip=500, to_chip=5)[0] == 200
    settings = {"name": "Friday", "starting_chips": "10k", "denominations": "1,000, 25/100,500 5k"}
    settings |= {
        k: v
        for k, v in game.get("settings").items()
        if k
        in (
            "currency",
            "locale",
            "time_zone",
            "seats_per_table",
            "public",
            "balancing",
            "largest_gap",
        )
    }
    browse(game, "settings", settings)
    assert game.get("settings")["denominations"] == [25, 100, 500, 1000, 5000]


def test_a_table_s_offenders_are_listed_by_seat_and_a_round_starts_at_one(running, director):
    game = running(9)
    for asked in ({"table": 1}, {"q": "1"}):
        listed = director.get(f"/t/{game.slug}/sheets/penalty", asked).context["matches"]
        assert [each.seat.seat for each in listed] == list(range(1, 10))
    sheet = director.get(f"/t/{game.slug}/sheets/penalty/{game.ids[0]}").text
    assert """value="rounds" data-fill='{"amount": "1"}'""" in sheet
    assert """value="chips" data-fill='{"amount": ""}'""" in sheet


def test_side_pots_name_their_players(running, director):
    game = running(9)
    a, b, c = (f"{game.entry(each)['name']} ({n})" for n, each in enumerate(game.at(1)[:3], 1))
    stakes = {"fact-put_in-1": 100, "fact-put_in-2": 300, "fact-put_in-3": 300}
    shown = director.get(f"/t/{game.slug}/rule/side-pots/advice", stakes).context["pots"]
    assert shown == [("The side pot", 400, f"{b}, {c}"), ("The main pot", 300, f"{a}, {b}, {c}")]
