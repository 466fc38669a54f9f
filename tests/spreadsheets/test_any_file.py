"""Encodings, limits, and files that are not what they should be. Every name here is made up."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spreadsheets.errors import MAX_BYTES, TooLarge, Unreadable
from tests.spreadsheets.readers import read_players, read_structure
from tests.spreadsheets.samples import raw_row, raw_xlsx, unzipped, xlsx, zipped

both_readers = pytest.mark.parametrize("read", [read_players, read_structure])
quick = settings(derandomize=True, database=None, deadline=None, max_examples=200)

WORKBOOK = xlsx(["Name", "SB", "BB"], ["Ada Quill", 100, 200])
SHARED_CELL = '<row><c t="s"><v>0</v></c></row>'
PIECES = [
    *"\n\n\n\t,;|\"/-:.#<>()@ kmh'",
    *("  ", "0", "1", "20", "100", "200", "1,000", "1.5", "20:00", " min", "٣", "²", "\u200b"),
    *("Name", "First", "Email", "Ada", "a@example.org", "SB;BB;", "Blinds", "Level ", "Time"),
    *(" ante ", "Break", "colour up ", "end of rebuys", "levels ", "Total", "sep="),
]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_every_unicode_encoding_gives_the_same_names(encoding):
    roster = read_players("Name\r\nZoë de Wit\r\nИван Тарн".encode(encoding))
    assert [player.name for player in roster.players] == ["Zoë de Wit", "Иван Тарн"]
    assert roster.warnings == []


def test_accents_garbled_before_the_import_get_a_warning():
    assert "Row 2 has letters that were garbled" in read_players("Ada\nZoÃ«".encode()).warnings[0]


@both_readers
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n,,,\r\n", "empty"),
        (xlsx(), "empty"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old .xls"),
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n", "picture"),
        (b"<html><table>", "HTML"),
        (bytes(range(256)), "cannot be read as text"),
        (zipped({"content.xml": ""}), "ODS"),
        (zipped({"players.csv": "Ada"}), "not an XLSX workbook"),
        (WORKBOOK[:-100], "damaged"),
        (raw_xlsx("<row>"), "damaged"),
        (raw_xlsx(raw_row(1, "&a;"), prolog='<!DOCTYPE x [<!ENTITY a "Ada">]>'), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_another_kind_of_file_is_refused_for_what_it_is(read, data, message):
    with pytest.raises(Unreadable, match=message):
        read(data)


@both_readers
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"a" * (MAX_BYTES + 1), "over 5 MB"),
        (lambda: raw_xlsx(" " * 50 * 2**20), "over 50 MB unzipped"),
        (lambda: b"Ada\n" * 50_001, "more than 50,000 rows"),
        (
            lambda: raw_xlsx("".join(raw_row(n, "Ada") for n in range(1, 50_100))),
            "more than 50,000 rows",
        ),
        (lambda: raw_xlsx("<c/>" * 4_000_000), "holds too much"),
        (lambda: raw_xlsx(SHARED_CELL * 11_000, f"<si><t>{'a' * 999}</t></si>"), "holds too much"),
        (lambda: raw_xlsx("<row>" + "<c/>" * 250_000 + "</row>"), "holds too much"),
        (lambda: raw_xlsx("".join(raw_row(n, "", "XFD") for n in range(1, 2000))), "too much"),
        (lambda: b"a;" * 501, "Row 1 has over 500 columns"),
    ],
)
def test_a_file_past_a_limit_is_too_large(read, make, message):
    with pytest.raises(TooLarge, match=message):
        read(make())


def test_fifty_thousand_players_fit_under_their_headings():
    text = "Name,Email\n" + "".join(f"Guest {n},{n}@example.org\n\n" for n in range(50_000))
    assert len(read_players(text.encode()).players) == 50_000


@both_readers
@quick
@given(
    data=st.binary()
    | st.text().map(str.encode)
    | st.lists(st.sampled_from(PIECES), min_size=5).map(lambda pieces: "".join(pieces).encode())
)
def test_any_bytes_are_read_or_refused(read, data):
    with suppress(Unreadable):
        read(data)


@both_readers
@quick
@given(at=st.integers(0, len(WORKBOOK) - 1), byte=st.binary(min_size=1, max_size=1))
def test_a_workbook_with_a_bad_byte_is_read_or_refused(read, at, byte):
    with suppress(Unreadable):
        read(WORKBOOK[:at] + byte + WORKBOOK[at + 1 :])


@both_readers
@pytest.mark.parametrize("missing", unzipped(WORKBOOK))
def test_a_workbook_with_a_part_missing_is_read_or_refused(read, missing):
    parts = {path: part for path, part in unzipped(WORKBOOK).items() if path != missing}
    with suppress(Unreadable):
        read(zipped(parts))
