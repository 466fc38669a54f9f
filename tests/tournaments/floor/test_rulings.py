import pytest

from engine import rulebook
from tests.support.api import Api
from tests.tournaments.floor.helpers import floor_of
from tournaments.floor.advice import consult
from tournaments.rules.questions import QUESTIONS

BET = {"big_blind": 200, "bets": [400, 1100]}
ASKED = {
    "chips": (BET | {"chips": [1000, 500]}, "It is a call of 1,100."),
    "spoken": (BET | {"said": "raise", "amount": 3000}, "It is a raise to 3,000."),
    "minimum-raise": (BET, "The player may fold, call 1,100 more, or raise to at least 1,800."),
    "string-bet": (BET | {"chips": [1000, 100], "said_raise": True}, "It is a raise to 1,800."),
    "undercall": (BET | {"chips": [500], "heads_up": True}, "It is a call of 1,100."),
    "underbet": (BET | {"to": 1500, "street_is_over": True}, "The 1,500 stands."),
    "unclear-number": (BET | {"number": 3, "pot": 4000}, "It is a raise to 3,000."),
    "pot-limit": (BET | {"pot": 2500}, "The most is a raise to 4,700."),
    "pot-miscount": ({"quoted": 900, "right": 1000, "since": ["fold", "call"]}, "The 900 stands."),
    "out-of-turn": (BET | {"early": "call"}, "It is a call of 1,100."),
    "skipped": ({"behind_them": ["call"]}, "Go back to the player who was skipped."),
    "substantial-action": ({"done": ["fold", "raise"]}, "There has been substantial action."),
    "misdeal": ({"fault": "wrong_seat"}, "It is a misdeal. Deal again."),
    "exposed-card": ({"how": "flashed"}, "The hand is live, with the same cards."),
    "premature-card": ({"early": 3}, "Take the river back, finish the betting, and deal it again."),
    "wrong-flop": (
        {"fault": "more_cards"},
        "Shuffle them back into the stub, and deal a new flop.",
    ),
    "button": (
        {"seated": [1, 2, 3], "last_small_blind": 1, "last_big_blind": 2},
        "Put the button in seat 1, and deal again.",
    ),
    "fouled-deck": ({"fault": "duplicate"}, "The hand is void, and every bet goes back."),
    "dropped-stub": ({"in_order": True}, "Put the stub back in order, and play on."),
    "who-wins": (
        {"board": "2h 7h 9h Js Jd", "holes": {4: "AhKh", 6: "9s9c"}},
        "Seat 6 wins, with nines full of jacks.",
    ),
    "side-pots": (
        {"put_in": {1: 100, 2: 300, 3: 300}},
        "The main pot is 300; the side pot is 400.",
    ),
    "odd-chips": (
        {"pot": 125, "winners": [2, 7], "button": 4, "smallest_chip": 25},
        "Seat 7 takes 75, seat 2 takes 50.",
    ),
    "order-of-showing": ({"live": [2, 7], "button": 4}, "Seat 7 shows first, and then seat 2."),
    "right-to-see": ({"has_cards": False}, "The hand need not be shown."),
    "disputed-pot": ({"since": "next_hand"}, "It is too late, and the award stands."),
}
UNDERCALL = {"question": "undercall", "facts": BET | {"chips": [100, 100]}}


def test_every_question_has_a_calculator_that_cites_a_rule_in_the_reference(api):
    assert ASKED.keys() == QUESTIONS.keys()
    for key, (facts, words) in ASKED.items():
        advice = api.post(f"/calc/rulings/{key}", facts)
        assert (advice["outcome"]["words"], bool(advice["working"])) == (words, True)
        ours = [rule for rule in consult(key, facts)[0].advise().rules if "TDA" in rule.edition]
        assert all(rulebook.find(rule.base) for rule in ours)


def test_the_silent_chips_calculator(api):
    def read(to_match, increment, chips, last_chips=False):
        body = {
            "to_match": to_match,
            "increment": increment,
            "chips": chips,
            "last_chips": last_chips,
        }
        answer = api.post("/calc/silent-chips", body)
        return answer["action"], answer["to"], answer["rule"].removeprefix("TDA 2026 rule ")

    # TDA illustration of rule 47, example 2
    assert read(1100, 600, [1000, 100, 100, 100, 100, 100]) == ("raise", 1700, "47")
    assert read(1050, 1050, [1000, 1000], True) == ("call", 1050, "47")  # TDA rule 47-A, example 2
    # TDA illustration of rule 47, example 4 note
    assert read(1400, 1400, [1000, 500, 500], True) == ("all_in", 2000, "47")
    assert read(0, 200, [1000]) == ("bet", 1000, "46")  # TDA rule 46
    assert read(150, 200, [100, 100, 100]) == ("raise", 350, "47")  # over a short all-in
    # TDA illustration of rule 53, example 1: the first choice
    assert read(8000, 6000, [1000, 1000]) == ("call", 8000, "53-B")
    for wrong in ({"chips": []}, {"chips": [0]}, {"increment": 0}, {"to_match": -1}):
        api.post(
            "/calc/silent-chips", {"to_match": 100, "increment": 100, "chips": [500]} | wrong, 422
        )


def test_the_record_has_who_when_the_facts_the_advice_and_the_decision(running):
    game = running()
    player = game.at(2)[0]
    floor_of(game).do(
        "rulings", table=2, entry_ids=[player], choice=1, note="Headphones", **UNDERCALL
    )
    (made,) = game.items("rulings")
    assert (made["by"], made["at"][11:16], made["table"], made["entry_ids"]) == (
        "Floor",
        "20:00",
        2,
        [player],
    )
    assert (made["facts"]["chips"], made["advice"]["rule"]) == ([100, 100], "TDA 2026 rule 53-B")
    assert (made["decision"], made["overridden"]) == (
        "The player folds, and 200 stays in the pot.",
        False,
    )


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (UNDERCALL, "Choose one of the outcomes"),
        (UNDERCALL | {"choice": 2}, "Choose one of the outcomes"),
        (UNDERCALL | {"decision": "All back."}, "Give a reason"),
        ({}, "Give the decision"),
        ({"question": "tarot"}, "no such question"),
        ({"question": "chips", "facts": BET}, "chips: this is needed"),
        ({"decision": "Dead.", "remedy": {"hand_number": 1, "do": "kill"}}, "kill needs `seat`"),
        ({"decision": "Again.", "remedy": {"hand_number": 1, "do": "redeal"}}, "Name the table"),
    ],
)
def test_a_ruling_that_is_not_whole_is_refused(running, body, cause):
    assert cause in running(3).refused("rulings", 422, **body)


def test_only_a_director_overrules_and_that_ends_its_penalty(running):
    game = running()
    floor, player = floor_of(game), game.at(1)[0]
    made = floor.do(
        "rulings", entry_ids=[player], decision="All back.", reason="A beginner", **UNDERCALL
    )
    floor.do(
        "penalties", entry_id=player, kind="rounds", amount=1, reason="Angle", ruling_id=made["id"]
    )
    assert "A director can overrule" in game.cannot_undo(made)
    again = {"ruling_id": made["id"], "decision": "It is a call.", "reason": "Not a beginner"}
    floor.refused("rulings/overrule", 403, **again)
    game.do("rulings/overrule", **again)
    first, second = game.items("rulings")
    assert (first["overridden"], first["reason"], first["overruled_by_id"]) == (
        True,
        "A beginner",
        second["id"],
    )
    assert (second["entry_ids"], second["advice"]) == ([player], first["advice"])
    assert game.get("floor")["penalties"] == []
    assert "overruled already" in game.refused("rulings/overrule", **again)


def test_the_record_is_searched_by_name_table_word_or_rule_and_only_by_staff(running):
    game = running()
    player = game.enter("Zoë Quill")["id"]
    game.do("rulings", table=1, entry_ids=[player], choice=0, **UNDERCALL)
    game.do("rulings", table=2, decision="The café bill is not a bet.")

    def found(query):
        return [each["table"] for each in game.get(f"rulings?q={query}")["items"]]

    assert [found(q) for q in ("zoe", "table 2", "CAFE bet", "53-B", "zoe cafe")] == [
        [1],
        [2],
        [2],
        [1],
        [],
    ]
    for route in ("rulings", "penalties", f"entries/{player}/conduct", "chips/audit"):
        Api.by_link("cashier").get(f"{game.path}/{route}", 403)
        Api(None).get(f"{game.path}/{route}", 401)


def test_an_untracked_table_supplies_the_level_and_the_event_s_chips(running):
    game = running(denominations=[1000, 50, 250])
    known = game.get("tables/1/facts?question=chips")
    assert (known["facts"]["big_blind"], known["denominations"]) == (100, [50, 250, 1000])
    assert running().get("tables/1/facts?question=chips")["denominations"][:3] == [25, 100, 500]


def test_a_scored_table_supplies_its_hand_as_it_is_or_as_it_was(scored):
    game, dealer = scored(5000, 5000, 5000, 5000)
    dealer.deal()
    dealer.play("300 700 f")
    now = game.get("tables/1/facts?question=minimum-raise")
    assert (now["seat"], now["facts"]["bets"], now["facts"]["in_front"]) == (2, [300, 700], 100)
    assert (
        "call 600 more, or raise to at least 1,100"
        in consult("minimum-raise", now["facts"])[1].outcome.words
    )
    assert [each["back_to"] for each in now["moments"]] == [2, 1, 0]
    assert now["moments"][1]["before"].endswith("raises to 700")
    before = game.get("tables/1/facts?question=chips&back_to=1")
    assert (before["seat"], before["facts"]["bets"], before["facts"]["stack"]) == (4, [300], 5000)
    assert game.get("tables/1/facts?question=misdeal")["facts"] == {
        "done": ["raise", "raise", "fold"]
    }
    assert game.get("tables/1/facts?question=out-of-turn")["seat"] == 3


def test_a_dealt_table_supplies_no_card_that_is_face_down(dealt):
    game, _phones = dealt()
    assert game.get("tables/1/facts?question=who-wins")["facts"] == {"board": "", "holes": {}}
