import re
from html import unescape
from itertools import pairwise

import pytest
from django.test import Client

from accounts.models import StaffLink
from engine import betting, rulebook
from engine.descriptions import best_hand
from engine.ranking import Category, category_of, strength
from engine.rulebook import guide
from tests.engine import felt
from tests.support.api import Api, level, pause
from tournaments.models import HouseRule
from tournaments.rulebook import house_rules
from tournaments.rulebook.templatetags import CITED, with_rule_links

CITED_BY_RULINGS = """1 3 5 12 13 14 16 17 18 19 21 22 23 24 26 31 32 34 36 37 38 39 40 41 42 43 44
    45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 63 64 67 70 74 RP-4 RP-5 RP-8 RP-14 RP-26"""
HOSTILE = "<img src=x onerror=alert(1)>\"'{{7*7}}{title}"
HOUSE = "/rules/house"


def numbers(query):
    return [rule.number for rule in rulebook.search(query)]


def titles():
    return list(HouseRule.objects.values_list("title", flat=True))


def words_on(response):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def staff(role="director", scope=""):
    browser = Client()
    browser.get(StaffLink.objects.create(label=role, role=role, scope=scope).get_absolute_url())
    return browser


@pytest.fixture
def three(db):
    return [house_rules.add(title, "As posted.").pk for title in ("Deals", "Food", "Language")]


# The reference


def test_every_rule_has_one_anchor_on_a_page_that_needs_no_sign_in(client, db):
    anchors = re.findall(r'id="rule-([^"]+)"', client.get("/rules").text)
    assert anchors == [rule.number for rule in rulebook.RULES]
    assert len(set(anchors)) == len(anchors)
    assert set(CITED_BY_RULINGS.split()) <= set(anchors)


def test_every_rule_says_something_of_its_own_and_cites_only_rules_that_exist():
    for rule in rulebook.RULES:
        assert rule.edition == "TDA 2026"
        assert not rule.clauses[0].source
        assert all(map(rulebook.find, CITED.findall(f"{rule.text} {rule.example}"))), rule.number


def test_what_is_not_the_tdas_is_labelled(client, db):
    assert "\nWSOP: The cap is five" in rulebook.find("50").text
    assert "Robert’s Rules The cap is four" in words_on(client.get("/rules?q=50"))


@pytest.mark.parametrize(
    ("number", "spellings"),
    [
        ("47", ["47", "47-A", "47a", "Rule 47", "rule47", "#47", "TDA 2026 rule 47", "４７"]),
        ("55", ["55-A-1"]),
        ("5", ["5", "05"]),
        ("RP-5", ["RP-5", "rp5", "rp 5", "Rule RP-5"]),
        ("RP-8", ["RP-8-F"]),
    ],
)
def test_a_rule_is_found_by_any_spelling_of_its_number(number, spellings):
    for spelling in spellings:
        assert (rulebook.find(spelling).number, numbers(spelling)) == (number, [number])


@pytest.mark.parametrize("query", ["999", "RP-99", "9" * 5000, "string zebra", "???", "\0"])
def test_nonsense_finds_nothing(query):
    assert (rulebook.find(query), numbers(query)) == (None, [])


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("string bet", "58"),
        ("STRÍNG  Bets", "58"),
        ("what is a string bet?", "58"),
        ("one chip rule", "46"),
        ("boxed card", "37"),
        ("misde", "37"),
        ("50% rule", "45"),
        ("out of turn", "55"),
        ("4 card flop", "41"),
        ("side pot", "23"),
        ("bubble", "RP-8"),
    ],
)
def test_a_rule_is_found_by_what_players_call_it(query, first):
    assert numbers(query)[0] == first


def test_titles_match_before_texts():
    in_title = ["button" in rule.title.lower() for rule in rulebook.search("button")]
    assert set(in_title) == {True, False}
    assert in_title == sorted(in_title, reverse=True)


def test_a_search_shows_house_rules_first_then_rules_then_the_glossary(client, three):
    house_rules.add("Søren’s café", "A STRING BET buys a round. See rule 58. 禁止吸烟")
    said = words_on(client.get("/rules?q=string+bet"))
    assert said.index("Søren’s café") < said.index("String bets") < said.index("From the glossary")
    assert "Language" not in said
    for query in ("sorens cafe", "CAFÉ round", "rule 58-A", "吸烟"):
        assert [rule.position for rule in house_rules.search(query)] == [4]
    assert "No rule matches" in client.get("/rules?q=zebra%00").text


def test_citations_become_links_and_the_rest_stays_text():
    assert with_rule_links("<b> RP-5, rule 99") == (
        '&lt;b&gt; <a href="/rules#rule-RP-5">RP-5</a>, rule 99'
    )


# House rules, on the page


def test_a_director_adds_edits_moves_and_deletes(client, three):
    director, (deals, food, _language) = staff(), three
    director.post(HOUSE, {"title": " Pets ", "text": "One\r\nTwo"})
    director.post(HOUSE, {"rule": food, "title": "Drinks", "text": "Lids on."})
    director.post(HOUSE, {"rule": food, "position": 4})
    page = director.post(HOUSE, {"rule": deals, "delete": ""}, follow=True)
    assert "Deleted “Deals”." in page.text
    assert list(HouseRule.objects.values_list("position", "title", "text")) == [
        (1, "Language", "As posted."),
        (2, "Pets", "One\nTwo"),
        (3, "Drinks", "Lids on."),
    ]
    read = client.get(HOUSE).text
    assert "Lids on." in read
    assert "<textarea" not in read


def test_only_the_house_may_write(client, three):
    for browser in (client, staff("floor"), staff("cashier"), staff("director", scope="friday")):
        assert "<textarea" not in browser.get(HOUSE).text
        for sent in ({"title": "Mine", "text": "Too"}, {"rule": three[0], "delete": ""}):
            assert browser.post(HOUSE, sent).status_code == 403
    assert len(titles()) == 3


def test_a_form_sent_twice_acts_once(three):
    director = staff()
    add = {"title": "Pets", "text": "No.", "idempotency_key": "a"}
    delete = {"rule": three[0], "delete": "", "idempotency_key": "b"}
    for sent in (add, add, delete, delete):
        assert "toast bad" not in director.post(HOUSE, sent, follow=True).text
    assert titles() == ["Food", "Language", "Pets"]
    reused = director.post(HOUSE, add | {"text": "Guide dogs only."})
    assert "sent before" in reused.text
    assert "Guide dogs only." in reused.text


def test_a_refused_form_says_why_and_keeps_the_text(three, monkeypatch):
    director = staff()
    monkeypatch.setattr(house_rules, "MOST_RULES", 3)
    for sent, status, why in [
        ({"title": " \u200b"}, 422, "Give the rule a title."),
        ({"title": "x" * 101, "rule": three[1]}, 422, "at most 100 characters"),
        ({"title": "Gone", "rule": 10**17}, 404, "has been deleted"),
        ({"title": "Odd", "rule": "\0"}, 422, "out of date"),
        ({"title": "Fourth"}, 409, "at most 3 house rules"),
    ]:
        page = director.post(HOUSE, sent | {"text": "Keep this"})
        assert (page.status_code, page.text.count("Keep this</textarea>")) == (status, 1)
        assert why in page.text
    for sent in ({"rule": three[0], "position": "0"}, {"rule": 10**17, "delete": ""}):
        assert "toast bad" in director.post(HOUSE, sent, follow=True).text
    assert titles() == ["Deals", "Food", "Language"]


def test_a_line_break_counts_as_one_character(db):
    staff().post(HOUSE, {"title": "Long", "text": "a\r\n" * 1999 + "ab"})
    assert len(HouseRule.objects.get().text) == house_rules.LONGEST_TEXT


def test_what_is_typed_stays_text(night):
    director = staff()
    saved = director.post(HOUSE, {"title": HOSTILE + "\0", "text": "\0" + HOSTILE}, follow=True)
    assert HouseRule.objects.values_list("title", "text").get() == (HOSTILE, HOSTILE)
    others = ("/rules", f"/rules?q={HOSTILE}", f"/t/{night().slug}/rules")
    for page in (saved, *map(director.get, others)):
        assert "<img src=x" not in page.text
        assert HOSTILE in words_on(page)


# The API


def test_any_token_may_search_and_page_the_rules(three):
    for path in ("/rules", "/house-rules"):
        Api("").get(path, 401)
    anybody = Api.by_link("floor")
    assert anybody.get("/rules")["count"] == len(rulebook.RULES) + 3
    own, first = anybody.get("/rules?limit=2&offset=2")["items"]
    assert (own["house_rule_id"], own["number"], first["number"]) == (three[2], None, "1")
    (found,) = anybody.get("/rules?q=46-A")["items"]
    assert (found["edition"], found["title"]) == ("TDA 2026", "One oversized chip")
    assert "one chip rule" in found["words"]
    assert [rule["title"] for rule in anybody.get("/house-rules?q=foo%00")["items"]] == ["Food"]


def test_the_api_writes_house_rules_once_for_each_key(api, three, time):
    body = {"title": "Pets\0", "text": "No.", "position": 1}
    made = api.post("/house-rules", body, 201, key="add")
    assert api.post("/house-rules", body, 201, key="add") == made
    assert titles() == ["Pets", "Deals", "Food", "Language"]
    path = f"/house-rules/{made['id']}"
    time.shift(60)
    assert api.post(path, {"position": 99}) == made | {"position": 4}
    changed = api.post(path, {"text": "Guide dogs."})
    assert (changed["title"], changed["text"]) == ("Pets", "Guide dogs.")
    assert changed["changed_at"] > made["changed_at"]
    assert [api.post(f"{path}/delete", key="gone") for _try in range(2)] == [changed] * 2
    api.post(f"{path}/delete", status=404)
    api.post(f"/house-rules/{10**30}", {}, 404)
    assert [rule["position"] for rule in api.get("/house-rules")["items"]] == [1, 2, 3]


@pytest.mark.parametrize(
    "fault",
    [
        {"title": " "},
        {"text": "\0"},
        {"text": "x" * 4001},
        {"title": "\u0958" * 100},  # each becomes two when normalised
        {"title": "\ud800"},
        {"titel": "Pets"},
        {"position": 0},
        {"position": True},
    ],
)
def test_the_api_refuses_a_bad_body(api, three, fault):
    for path in ("/house-rules", f"/house-rules/{three[0]}"):
        api.post(path, {"title": "Pets", "text": "No."} | fault, 422)
    assert titles() == ["Deals", "Food", "Language"]


def test_the_api_lets_only_the_house_write(three):
    callers = [(Api(""), 401), (Api.by_link("floor"), 403), (Api.by_link("director", "one"), 403)]
    for caller, status in callers:
        for path in ("", f"/{three[0]}", f"/{three[0]}/delete"):
            caller.post(f"/house-rules{path}", {"title": "Mine", "text": "Too"}, status)
    assert titles() == ["Deals", "Food", "Language"]


# A tournament's tab


def test_a_plain_event_leaves_out_what_does_not_apply(client, night, three):
    page = client.get(f"/t/{night(staff_notes='Secret note').slug}/rules")
    said = words_on(page)
    assert "10,000 chips for $100." in said
    assert "Re-entry None. Rebuys None. Add-on None." in said
    assert "No-limit Texas Hold’em. Straddles Not allowed. Running it twice Not allowed." in said
    assert "Language As posted." in said
    assert "Secret note" not in page.text
    assert 'href="/guide"' in page.text
    assert all(map(rulebook.find, re.findall(r'/rules#rule-([^"]+)', page.text)))


@pytest.mark.parametrize(
    ("terms", "sentence"),
    [
        ({"fee_minor": 1500}, "for $115. That includes a fee of $15."),
        ({"buy_in_minor": 0, "locale": "de_DE"}, "10.000 chips, free."),
        ({"max_reentries": 1}, "enter again once."),
        ({"max_reentries": None}, "enter again, without limit."),
        (
            {"max_rebuys": 2, "rebuy_minor": 5000},
            "for $50. Up to 2 for each entry. Until registration closes.",
        ),
        (
            {"max_rebuys": None, "levels": [level(100, ends_rebuys=True), level(200)]},
            "As many as you like. Until the end of level 1.",
        ),
        ({"add_on_chips": 5000, "add_on_minor": 2000}, "Add-on 5,000 chips for $20."),
        (
            {"levels": [level(100), pause(ends_registration=True), level(200)]},
            "Until the end of the break after level 1.",
        ),
        ({"levels": [level(100, betting="fixed_limit")], "bet_cap": 5}, "At most 5 bets"),
        ({"switch_games": "orbit", "limit_blinds_times": 2}, "The blinds are 2 times"),
        ({"switch_games": "hands"}, "no-limit, pot-limit, fixed-limit. The game changes every 8"),
        ({"levels": [level(100, ante=100)], "ante_first": True}, "pay the ante first."),
        ({"levels": [level(100, ante=10, betting="pot_limit")]}, "only from the flop on."),
        ({"straddles": True}, "Straddles Allowed"),
        ({"run_it_twice": True}, "Running it twice Allowed"),
        ({"dealt": True, "turn_seconds": 20}, "20 seconds a turn. You have 30 more"),
        ({"seats_per_table": 6, "final_table_size": 7}, "6 players at a table, and 7 at the"),
        ({"seats_per_table": 2}, "One heads-up match."),
        ({"balancing": "random", "redraw_at": [2, 3]}, "a new seat at 3 and 2 tables"),
    ],
)
def test_an_events_settings_are_told_in_plain_words(client, night, terms, sentence):
    assert sentence in words_on(client.get(f"/t/{night(**terms).slug}/rules"))


def test_the_tab_searches_and_keeps_an_unlisted_event_hidden(client, night):
    assert 'id="rule-58"' in client.get(f"/t/{night().slug}/rules?q=string").text
    assert client.get(f"/t/{night(public=False).slug}/rules").status_code == 404


# The guide


def test_the_rankings_are_what_they_claim_and_descend():
    hands = [ranking.made + ranking.kickers for ranking in guide.RANKINGS]
    assert {(len(hand), len(set(hand))) for hand in hands} == {(5, 5)}
    strengths = list(map(strength, hands))
    assert all(better > worse for better, worse in pairwise(strengths))
    assert list(map(category_of, strengths)) == [ranking.category for ranking in guide.RANKINGS]
    _royal, *rest = guide.RANKINGS
    assert [ranking.name.upper().replace(" ", "_") for ranking in rest] == [
        category.name for category in reversed(Category)
    ]


def test_the_example_hand_ends_in_the_flush_that_the_guide_says():
    assert sum((street.dealt for street in guide.STREETS), ()) == guide.HOLE + guide.BOARD
    best = best_hand(guide.HOLE, guide.BOARD)
    assert (best.category, {card[1] for card in best.five}) == (Category.FLUSH, {"h"})


@pytest.mark.parametrize(("game", "limits"), list(zip(felt.GAMES, guide.STRUCTURES, strict=True)))
def test_the_worked_amounts_are_the_engines(game, limits):
    assert felt.GAMES[game] is limits.betting
    hand = felt.on_the_flop(f"{game} 100/{guide.BIG_BLIND}", guide.POT // guide.BIG_BLIND)
    for least, most in (limits.bet, limits.raise_to):
        assert betting.options(hand).raise_to == (least, most or felt.DEEP)
        hand = felt.then(hand, f"p{hand.turn} cbr {least}")


def test_the_guide_is_public_and_draws_its_cards_and_positions(client, db):
    page = client.get("/guide").text
    assert page.count('class="playing-card') == 10 * 5 + (2 + 3 + 4 + 5) + 5
    seats = re.findall(r'class="seat [^>]*>([^<]+)', page)
    assert (len(seats), set(seats)) == (9 + 6, set(guide.POSITIONS))
    assert "400–1,200" in page
    assert "data-print" in page
