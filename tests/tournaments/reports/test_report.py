"""The report across events, and the results for the press."""

import csv
import io
from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from players.names import first_and_last
from tests.support import NAMES
from tests.support.api import Api
from tournaments import tasks

SUMMARY = "/reports/summary"


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def finish(game):
    game.do("registration/close")
    while game.state["status"] != "finished":
        game.bust(game.ids[-1])


@pytest.fixture
def games(api, night):
    """Two events in dollars with the same three players, and one in euros."""
    prices = {"fee_minor": 1001, "staff_minor": 299, "max_reentries": 1}
    first = night(3, name="One", starts_at="2027-03-05T12:00Z", guarantee_minor=50_000, **prices)
    first.bust(out := first.ids[0])
    cashier = first.by(Api.by_link("cashier"))
    cashier.do("entries/re-enter", entry_id=out)
    finish(first)
    cashier.do("cage/count", counted_minor={"cash": 11_000})
    cashier.do("cage/close", reason="Short")
    late = {"starts_at": "2027-03-07T03:00Z", "time_zone": "America/Chicago"}
    second = night(3, name="Two", **late, **prices)
    second.do("entries/unregister", entry_id=second.enter("Never Came")["id"])
    euros = night(2, name="Three", starts_at="2027-03-08T12:00Z", currency="EUR")
    return first, second, euros


def test_it_keeps_currencies_apart_and_agrees_with_the_ledgers(api, games):
    euros, dollars = api.get(SUMMARY)["totals"]
    assert (euros["currency"], euros["entries"], euros["prize_pool_minor"]) == ("EUR", 2, 20_000)
    expected = {"entries": 7, "players": 3, "re_entries": 1, "prize_pool_minor": 80_000}
    expected |= {"fees_minor": 7007, "staff_minor": 2093, "overlay_minor": 10_000}
    expected |= {"unpaid_minor": 50_000, "over_or_short_minor": -300}
    assert expected.items() <= dollars.items()
    assert [(each["over_minor"], each["short_minor"]) for each in dollars["cashiers"]] == [(0, 300)]
    held = Counter()
    for row in (row for game in games[:2] for row in game.items("ledger")):
        held[row["target"]] += row["amount_minor"]
        held[row["source"]] -= row["amount_minor"]
    assert (held["fees"], held["staff"]) == (7007, 2093)


def test_a_date_is_the_event_s_own_and_a_festival_narrows_it(api, games):
    def names(query):
        return [event["name"] for event in api.get(f"{SUMMARY}?{query}")["events"]]

    assert names("since=2027-03-06&until=2027-03-06") == ["Two"]
    assert names("since=2027-03-07") == ["Three"]
    api.post("/festivals", {"name": "Spring"})
    api.post("/festivals/spring/events", {"tournament": games[0].slug})
    assert names("festival=spring") == ["One"]
    api.get(f"{SUMMARY}?festival=autumn", 404)
    assert (
        "after the last" in api.get(f"{SUMMARY}?since=2027-03-07&until=2027-03-06", 422)["detail"]
    )


def test_a_stored_line_follows_a_later_payment_and_its_undo(api, games):
    def unpaid():
        return api.get(SUMMARY)["events"][0]["unpaid_minor"]

    tasks.store_summaries()
    owed = games[0].items("cage/accounts")[0]
    paid = games[0].do("cage/pay", entry_id=owed["entry_id"])
    assert unpaid() == 50_000 - owed["balance_minor"] < 50_000
    games[0].undo(paid)
    assert unpaid() == 50_000


def test_finished_events_add_no_queries(api, night):
    counts = []
    for _round in range(2):
        finish(night(2))
        finish(night(3))
        tasks.store_summaries()
        with CaptureQueriesContext(connection) as queries:
            api.get(SUMMARY)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_page_and_the_files_have_the_same_figures(api, games, director):
    page = director.get("/reports?since=2027-03-01").text
    assert all(words in page for words in ("$70.07", "€200", "<svg"))
    events = rows_of(director.get("/reports/exports/summary.csv?since=2027-03-01"))
    assert [row["Fees"] for row in events] == ["40.04", "30.03", "0.00"]
    book = load_workbook(io.BytesIO(api.send("GET", "/reports/exports/summary.xlsx").content))
    headings, _euros, dollars = book["Totals"].values
    assert dict(zip(headings, dollars, strict=True))["Fees"] == 70.07


def test_the_press_sheet_has_each_paid_place_and_marks_a_deal(api, night):
    game = night(5, starts_at="2027-03-05T12:00Z", fee_minor=1000)
    game.do("payouts", mode="percentages", percentages=[50, 30, 20])
    api.post(f"/players/{game.entries[0]['player_id']}", {"country": "NL"})
    game.do("registration/close")
    first, second, *out = game.ids
    game.bust(*reversed(out))
    game.do("counts", counts={first: 30_000, second: 20_000})
    deal = game.do("deals", method="even")["id"]
    game.do("deals/consent", deal_id=deal, entry_ids=[first, second])
    game.do("deals/make", deal_id=deal)
    game.do("settings", fee_minor=5000)  # which nobody paid
    finish(night(2, public=False))
    rows = rows_of(api.send("GET", f"{game.path}/exports/press.csv"))
    assert list(rows[0].values()) == [
        *("Friday", "2027-03-05", "USD", "100.00", "10.00", "5", "500.00", "1"),
        *(*NAMES[0].split(), "NL", "200.00", "0.00", "Deal"),
    ]
    assert [(row["Prize"], row["Deal"]) for row in rows[1:]] == [("200.00", "Deal"), ("100.00", "")]
    assert rows_of(api.send("GET", "/reports/exports/press.csv")) == rows


def test_the_press_sheet_has_the_bounties_of_all_of_a_player_s_entries(api, night):
    game = night(3, bounty_minor=5000, max_reentries=1)
    ada, bram, cleo = game.ids
    game.bust(cleo, eliminated_by=[ada])
    game.bust(ada, eliminated_by=[bram])
    again = game.do("entries/re-enter", entry_id=ada)["id"]
    game.do("registration/close")
    game.bust(bram, eliminated_by=[again])
    winner = rows_of(api.send("GET", f"{game.path}/exports/press.csv"))[0]
    assert (winner["Buy-in"], winner["Bounties"]) == ("150.00", "150.00")


def test_a_count_in_mid_shift_and_an_event_that_was_refunded_are_left_out(api, night):
    night(3).do("cage/count", counted_minor={"cash": 3000})
    refunded = night(1, draw=False, added_minor=5000)
    refunded.do("entries/unregister", entry_id=refunded.ids[0])
    (total,) = api.get(SUMMARY)["totals"]
    assert (total["events"], total["over_or_short_minor"]) == (1, 0)


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Mary Ann Tarn", ("Mary Ann", "Tarn")),
        ("Wren van der Quill", ("Wren", "van der Quill")),
        ("Yves Quill Jr.", ("Yves", "Quill Jr.")),
        ("Quill, Yves", ("Yves", "Quill")),
        ("Wren", ("", "Wren")),
    ],
)
def test_a_name_is_split_before_its_last_word(name, parts):
    assert first_and_last(name) == parts


def test_two_players_who_are_merged_count_once_in_their_event_and_in_the_total(api, night):
    game = night(3)
    first, _second, third = (entry["player_id"] for entry in game.entries)
    finish(game)
    api.get(SUMMARY)  # which stores the line
    api.post(f"/players/{first}/merge", {"duplicate_id": third})
    report = api.get(SUMMARY)
    (event,), (total,) = report["events"], report["totals"]
    assert (event["players"], total["players"], event["re_entries"]) == (2, 2, 0)
