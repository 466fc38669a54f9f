"""Reading one .tdt file."""

import json
import re
from contextlib import suppress
from random import Random

import pytest

from spreadsheets.errors import MAX_BYTES, TooLarge, Unreadable
from tdt import contents, uploads
from tdt.nights import night_of
from tdt.setups import Setup
from tests.spreadsheets.samples import zipped
from tests.support import SHARED_DATA
from tests.tdt import New, player, prize, sale, tdt, zip_of
from tournaments.rules.terms import Terms

ROUNDS = 1500
SAMPLES = SHARED_DATA / "tdt"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample files are not present")


def column(answer, field):
    return [result[field] for result in answer["results"]]


def test_a_night_is_read_with_its_levels_and_results(api):
    answer = api.post("/calc/read-tdt", tdt(Title='The "Shed" Open'))
    assert (answer["name"], answer["finished"]) == ('The "Shed" Open', True)
    assert answer["starts_at"] == "2026-03-06T19:00:00Z"
    assert [(row["seconds"], row.get("big_blind")) for row in answer["levels"]] == [
        *((1200, 50), (600, None), (1800, 200))
    ]
    assert column(answer, "name") == ["Zoë", "Ada", "Ivo", "Gil"]
    assert column(answer, "source_id")[1] == "id-Ada"
    assert column(answer, "place") == [1, 2, 3, 4]
    assert column(answer, "won_minor") == [7700, 3300, 0, 0]
    assert column(answer, "paid_minor") == [3200, 4200, 2200, 2200]
    assert column(answer, "knockouts") == [1.5, 1.5, 0, 0]
    assert column(answer, "hits") == [2, 2, 1, 0]
    assert column(answer, "rebuys") == [0, 1, 0, 0]
    assert api.post("/calc/read-tdt?currency=JPY", tdt())["results"][0]["won_minor"] == 77


@pytest.mark.parametrize(("ranks", "places"), [((0, 0), [1, 1, 3]), ((1, 0), [2, 1, 3])])
def test_a_chop_shares_its_prizes_once_and_may_end_the_night(ranks, places):
    players = {name: player(name, sale(at)) for name, at in (("A", 60), ("B", 60), ("C", 30))}
    portions = {
        f"id-{name}": New("GameChopPortion", CashReal=cash, RelativeRank=rank)
        for name, cash, rank in zip("AB", (45, 65), ranks, strict=True)
    }
    prizes = New("GamePrizes", Prizes=[prize(1, 77, "A B"), prize(2, 33, "B A")])
    chops = [New("GameChop", Portions=portions, CashMethod=1)]
    night = night_of(contents.read(tdt(players, chops=chops, Prizes=prizes)))
    by_name = sorted(night.finishes, key=lambda finish: finish.person.name)
    assert night.finished
    assert [(f.place, f.won) for f in by_name] == list(zip(places, (45, 65, 0), strict=True))


def test_what_cannot_be_translated_is_named(api):
    answer = api.post("/calc/read-tdt", tdt(formula='assign("points", log(n) + tablesUsed)'))
    assert answer["formula"] == "ln(players) + tablesUsed"
    assert "“tablesUsed” is not known" in answer["warnings"][-1]


@needs_samples
@pytest.mark.parametrize("name", ["version-3.7.2", "version-3.4.3", "with-a-chop", "unfinished"])
def test_real_files_agree_with_a_second_parser(api, name):
    expected = json.loads((SAMPLES / "answers.json").read_bytes())[f"{name}.tdt"]
    answer = api.post("/calc/read-tdt", (SAMPLES / f"{name}.tdt").read_bytes())
    assert {row["source_id"]: row["place"] for row in answer["results"]} == expected["places"]
    assert sum(column(answer, "rebuys")) == expected["rebuys"]
    assert len(answer["levels"]) == expected["level_rows"]
    assert answer["finished"] == (expected["left"] == 1)
    assert not answer["finished"] or sum(column(answer, "won_minor")) == 100 * sum(
        expected["prizes"]
    )
    assert "\ufffd" not in str(answer)
    started = api.post("/tdt/tournaments", (SAMPLES / f"{name}.tdt").read_bytes(), 201)
    assert "could not be brought" not in str(started)


def test_an_old_version_is_in_windows_text_and_has_other_maps():
    old = '{ V: "3.4.3", T: new Tournament({Players: new GamePlayers({Players: new Map({"a": '
    old += 'new GamePlayer({Name: new PlayerName({Nickname: "Åsa"}), '
    old += "Buyins: [new GameBuyin({})]})})})}) }"
    assert night_of(contents.read(old.encode("cp1252"))).finishes[0].person.name == "Åsa"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"Name,Place", "not a tournament file"),
        (tdt()[:-40], "cut short"),
        (tdt() + b"; run()", "damaged at character"),
        (b'{ V: "3", T: (function () {})() }', "damaged at character 14"),
        (b'{ V: "3", T: ' + b"[" * 100_000, "nested more than 40 deep"),
        (b'{ V: "3", T: ' + b"9" * 100_000 + b"}", "damaged"),
        (b'{ V: "3" }', "“T” is missing"),
        (tdt(StartTime="soon"), "“T.StartTime”"),
        (b'{ V: "' + b" " * MAX_BYTES, "over 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_a_bad_file_is_refused_with_the_cause(data, message):
    with pytest.raises(Unreadable, match=message):
        contents.read(data)


def test_a_zip_is_bounded(monkeypatch):
    with pytest.raises(Unreadable, match=r"no \.tdt files"):
        uploads.nights_in(zipped({"notes.txt": "", "__MACOSX/._a.tdt": ""}))
    with pytest.raises(Unreadable, match="damaged"):
        uploads.nights_in(zip_of(tdt())[:-30])
    assert "over 5 MB" in uploads.nights_in(zip_of(b" " * 2 * MAX_BYTES))[0].unreadable
    monkeypatch.setattr(uploads, "UNZIPPED_MB", 1)
    with pytest.raises(TooLarge):
        uploads.nights_in(zip_of(b" " * 2**21))


PIECES = [
    *'{}[](),:"\\-',
    "0",
    "1e-9",
    "9" * 19,
    "null",
    "true",
    "new X(",
    "[]",
    "{}",
    '""',
    "\\ud800",
]


def test_a_damaged_file_is_read_or_refused():
    rng, text, read = Random(20), tdt().decode(), 0
    values = list(re.finditer(r'(?<=: )(?:[\d.-]+|"[^"]*"|\[[^\[\]]*\])', text))
    for _ in range(ROUNDS):
        start, end = (
            rng.choice(values).span() if rng.random() < 0.7 else (rng.randrange(len(text)),) * 2
        )
        piece = rng.choice([*PIECES, "-1", "0.5", '"\\ud800\\u0000"'])
        with suppress(Unreadable):
            file = contents.read((text[:start] + piece + text[end:]).encode())
            night_of(file).model_dump_json()
            Setup(file).levels(), Setup(file).payouts("USD"), Setup(file).terms(Terms())
            read += 1
    assert ROUNDS / 10 < read < ROUNDS
