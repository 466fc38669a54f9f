"""Good files and typed values, damaged at random. FUZZ_EXAMPLES makes it hunt for longer."""

import os
import re
from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from common import money, typed
from engine import cards
from engine.refusal import Invalid
from leagues.rules import formula
from players import member_cards
from spreadsheets.errors import Unreadable
from tables.rules import layout
from tests.engine.test_phh import DEALT, phh
from tests.spreadsheets.readers import read_payouts, read_players, read_results, read_structure
from tests.spreadsheets.samples import unzipped, xlsx, zipped
from tests.tournaments.branding.samples import picture, wav
from tournaments.branding import pictures, sounds
from tournaments.tools import hand_tools

hunting = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 25)), suppress_health_check=list(HealthCheck)
)
PIECES = [
    *"\n\r\t\0 ,;|\"'/\\-–:.%#<>()[]{}=^*?²٣½ßİ\u200b\u2028\ufeff\U0010ffff",
    *("", "0", "-1", "1.5", "1,000", "1e99", "1e999999999", "9" * 20, "9" * 5000, "nan", "inf"),
    *("2026-02-30", "0001-01-01", "9999-12-31", "31/12/26", "24:60", "1-99999999", "true", "k"),
    *("Total", "Break", "Name", "Place", "Date", "sep=", "[" * 2000, "(" * 400),
]
SHEETS = {
    read_players: [
        "Name,Email,Phone,Member,Table,Seat\nAda Quill,a@example.org,555 0100,A12,1,2\n"
        '"Tarn, Wren",,,,,',
        "1. Ada Quill <a@example.org>\n2. Wren Tarn (paid) +1\n- Yves Élan 555-0100",
    ],
    read_structure: [
        "Level,SB,BB,Ante,Minutes\n1,100,200,0,20\nBreak,,,,10\n2,200,400,400,20:00",
        "20 min levels\n25/50\n50/100 ante 100\nBreak 10 min, colour up 25\n1k/2k",
        "Start,Blinds\n19:00,25-50\n19:20,50-100\n19:40,100-200",
    ],
    read_payouts: ["Place,2-9,10-19,20+\n1st,70%,50%,50\n2nd,30%,30%,30\n3-4,,10%,10"],
    lambda data: read_results(data, "USD", "en_US"): [
        "Date,Place,Name,Points,KOs,Won,Entries,Buy-in\n2026-01-08,1,Ada,10.5,2,$120.00,12,20\n"
        "2026-01-08,T2,Wren,8,0,,12,20",
        "Name,8 Jan 2026,15 Jan 2026,Total\nAda,1st,2nd,19\nWren,2nd,1st,19",
    ],
}
SHOWDOWN = (
    f"{DEALT}, p3 cbr 5000, p1 cc, p2 f, p3 sm QsQh, p1 sm AsAh, d db 2c3d9h, d db Ts, d db 4c"
)
HANDS = [
    phh(SHOWDOWN, players=["Ada", "Wren", "Yves"], seats=[1, 2, 3], _smallest_chip=25),
    "[1]\n" + phh(f"{DEALT}, p3 cbr 400", variant="FT", small_bet=200, big_bet=400, _bet_cap=4),
]
SPOTS = layout.tables_in([layout.Block("1-9", 9, "Red")])
INPUTS = formula.Inputs(*[Decimal(3)] * len(formula.Inputs._fields))
TYPED = {
    "formula": (
        lambda text: formula.evaluate(text, INPUTS),
        "round(10 * sqrt(entries / place) ^ 1.5 + if(place <= 3, log(buy_in), 0), 2)",
    ),
    "tables": (lambda text: layout.tables_in([layout.Block(text, 9)]), "101-140, 145; 7 8"),
    "order": (lambda text: layout.in_order(text, SPOTS), "9-7, 3, Red"),
    "money": (lambda text: money.read(text, "USD", "en_US"), "$1,234.50"),
    "euros": (lambda text: money.read(text, "EUR", "fr_FR"), "1 234,50 €"),
    "chips": (typed.several_chips, "41,700 41.7k 2m"),
    "time": (typed.seconds, "1:30:00"),
    "cards": (cards.parse, "As K♦ 10h"),
    "card": (member_cards.key, ";000123=456?"),
}


@st.composite
def damaged(draw, text):
    """With up to four of its words or signs replaced, added to, doubled or cut off."""
    parts = re.findall(r"\w+|\W", text)
    for _each in range(draw(st.integers(1, 4))):
        at, piece = draw(st.integers(0, len(parts) - 1)), draw(st.sampled_from(PIECES + parts))
        own = parts[at]
        parts[at] = draw(st.sampled_from([piece, own + piece, piece + own, own * 2]))
    return "".join(parts)


def hunt(read, good, bad):
    """The good one must be read, or the damage would prove little."""
    read(good)

    @hunting
    @given(bad)
    def attempt(value):
        with suppress(Unreadable, Invalid):
            read(value)

    attempt()


EVERY_SHEET = [(read, text) for read, texts in SHEETS.items() for text in texts]


@pytest.mark.parametrize(("read", "text"), EVERY_SHEET, ids=range(len(EVERY_SHEET)))
def test_a_damaged_sheet_is_read_or_refused(read, text):
    hunt(read, text.encode(), damaged(text).map(str.encode))


@pytest.mark.parametrize("read", SHEETS, ids=range(len(SHEETS)))
def test_a_workbook_with_damaged_xml_is_read_or_refused(read):
    rows = [line.split(",") for line in SHEETS[read][0].replace('"', "").splitlines()[:4]]
    rows = [[int(cell) if cell.isdigit() else cell for cell in row] for row in rows]
    parts = unzipped(book := xlsx(*(rows[:2] if read is read_players else rows)))
    names = st.sampled_from(
        [name for name in parts if name.startswith("xl/") and "theme" not in name]
    )
    bad = names.flatmap(lambda name: damaged(parts[name]).map(lambda xml: parts | {name: xml}))
    hunt(read, book, bad.map(zipped))


@pytest.mark.parametrize("text", HANDS, ids=["phh", "phhs"])
def test_a_damaged_hand_history_is_played_or_refused(text):
    def read(data):
        return [hand_tools.verdict(record) for record in hand_tools.records(data)]

    assert "error" not in read(text.encode())[0]
    hunt(read, text.encode(), damaged(text).map(str.encode))


@pytest.mark.parametrize("name", TYPED)
def test_a_mistyped_value_is_read_or_refused(name):
    read, good = TYPED[name]
    hunt(read, good, damaged(good))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "WAV"])
def test_a_damaged_picture_or_sound_is_read_or_refused(kind):
    good = wav() if kind == "WAV" else picture(kind=kind)
    cuts = st.tuples(st.integers(0, min(len(good), 200)), st.binary(max_size=4), st.integers(0, 4))
    bad = cuts.map(lambda cut: good[: cut[0]] + cut[1] + good[cut[0] + cut[2] :])
    hunt(sounds.sound if kind == "WAV" else pictures.logo, good, bad)
