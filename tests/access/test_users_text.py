"""What people type stays text in every page, header and file."""

import csv
import io
import json
import re
import tomllib

import pytest
from django.apps import apps
from django.db import models
from icalendar import Calendar
from openpyxl import load_workbook
from PIL import Image

from tests.access.card_room import TEXT
from tests.access.markup import Markup

OURS = ("accounts", "leagues", "schedule", "screens", "tables", "tournaments")
# Codes, digests, addresses, references and lists of table numbers, which are checked or made.
NOT_TYPED = """device show repeats slug currency locale time_zone letter second_bag background
accent use digest content_type ink secret watch_secret bounty_kind target payout_mode
room_secret picked_by public_deck sheet_digest source_digest Code.address
payout_paid_percent epoch kind role key thing question cashier code method opening_order
breaking_order balancing use_tables switch_games hold deck by password scope actor fingerprint
counter made_by lifted_by claimed_by claimer name_key search_key contact_key member_key Code.text
MailConsent.email Ruling.title stranger endpoint p256dh auth Subscription.section format
shot_clock next_letter language stamp"""


def test_the_card_room_has_awkward_text_in_every_field_that_is_typed(room):
    plain = [
        f"{model.__name__}.{field.name}"
        for app in OURS
        for model in apps.get_app_config(app).get_models()
        for field in model._meta.fields
        if isinstance(field, models.CharField | models.TextField) and not field.choices
        if not {field.name, f"{model.__name__}.{field.name}"} & set(NOT_TYPED.split())
        if not model.objects.filter(**{f"{field.name}__contains": TEXT[:14]}).exists()
    ]
    assert plain == []


def of_kind(room, kind):
    found = [(address, page) for address, page in room.pages if kind in page["Content-Type"]]
    return [(address, page) for address, page in found if page.status_code == 200]


def test_no_page_takes_it_for_markup_or_a_template(room):
    showing = 0
    for address, page in of_kind(room, "html"):
        html = page.content.decode()
        showing += "&lt;x-x&gt;" in html
        assert not re.search(r"<x-x|&amp;lt;x-x|49\{n\}", html), address
        for tag, attributes in Markup(html).elements:
            assert "x" not in attributes or tag in ("text", "rect"), address
            assert not [name for name in attributes if re.search(r"^on|[{\"']", name)], address
            for name in attributes.keys() & {"hx-vals", "data-feed"}:
                json.loads(attributes[name])
    assert showing > 80


def test_the_content_security_policy_is_strict_and_pages_keep_to_it(room):
    for address, page in of_kind(room, "html"):
        assert "default-src 'none'" in page["Content-Security-Policy"]
        assert "unsafe" not in page["Content-Security-Policy"]
        if "attachment" not in page.get("Content-Disposition", ""):
            outside = r"<style| style=|<script>|(src|href)=\"(https?:)?//(?!testserver)"
            assert not re.search(outside, page.content.decode()), address


def test_no_header_carries_it(room):
    for address, page in room.pages:
        assert page.status_code < 500, address
        assert page["X-Content-Type-Options"] == "nosniff"
        assert "<x-x" not in str(page.headers), address
        if name := page.get("Content-Disposition"):
            assert re.fullmatch(r'attachment; filename="[\w.-]+"', name, re.ASCII), address


def test_no_spreadsheet_takes_it_for_a_formula(room):
    exports = f"{room.finished.path}/exports"
    sheets = [page for _address, page in of_kind(room, "csv")]
    for name in ("accounts", "results", "receipts", "ledger", "drawers", "counts"):
        sheets.append(room.api.send("GET", f"{exports}/{name}.csv"))
    holding = 0
    for sheet in sheets:
        rows = csv.reader(io.StringIO(sheet.content.decode("utf-8-sig")))
        cells = [cell for row in rows for cell in row]
        assert not [cell for cell in cells if cell.startswith("=")]
        holding += f"'{TEXT}" in cells
    assert holding >= 8
    book = load_workbook(io.BytesIO(room.api.send("GET", f"{exports}/books.xlsx").content))
    cells = [
        cell for sheet in book for row in sheet.rows for cell in row if "x-x" in str(cell.value)
    ]
    assert {cell.data_type for cell in cells} == {"s"}
    assert TEXT in {cell.value for cell in cells}


def test_the_calendar_the_hand_histories_and_the_picture_give_it_back(room):
    whole, single = (
        Calendar.from_ical(page.content) for _address, page in of_kind(room, "calendar")
    )
    assert {str(each["summary"]) for each in whole.events} == {TEXT}
    assert {str(each["location"]) for each in single.events} | {""} == {TEXT, ""}
    hands = [page for address, page in room.pages if address.endswith((".phh", ".phhs"))]
    one, several = (tomllib.loads(page.content.decode()) for page in hands)
    assert one["event"] == TEXT
    assert f"{TEXT} “{TEXT}”" in one["players"]
    assert several["1"]["players"] == one["players"]
    standings = next(page for address, page in room.pages if address.endswith(".png"))
    Image.open(io.BytesIO(standings.content)).load()


@pytest.mark.parametrize("field", ["name", "nickname", "email", "phone", "member_number", "notes"])
def test_a_nul_is_dropped_and_half_a_character_is_refused(room, field):
    assert room.api.post("/players", {"name": "Wren", field: "a\0b"})[field] == "ab"
    assert field in room.api.post("/players", {"name": "Wren", field: "a\ud800"}, 422)["detail"]
