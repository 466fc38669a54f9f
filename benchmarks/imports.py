"""How long big imports take, and how much memory a hostile workbook can make the reader use.

Usage: python -m benchmarks.imports

Everything is made up, and goes through the API, in this process and on a scratch SQLite database.
"""

import io
import time
import tracemalloc
import zipfile
from collections.abc import Iterator
from random import Random

from django.test import Client
from openpyxl import Workbook

from benchmarks.processes import scratch_installation, use_sqlite

NIGHTS, PLAYERS = 200, 20
FILE_KB = 220  # as large as a club's largest files, which are mostly their screens' layout


def tdt_file(night: int, rng: Random) -> str:
    start = 1_600_000_000_000 + night * 7 * 86_400_000
    players = ", ".join(
        f'["id{number}", new GamePlayer({{Name: new PlayerName({{Nickname: "Member {number}"}}), '
        "Buyins: [new GameBuyin({Amount: 220, Rake: new PerPlayerRake([20])"
        + (f", BustOut: new GameBustOut({{Time: {start + out * 60_000}}})" if out else "")
        + "})]})]"
        for out, number in enumerate(rng.sample(range(3 * PLAYERS), PLAYERS))
    )
    formula = 'assign(\\"points\\", round(10 * sqrt(n / r)))'
    cell = 'new LO.Cell({Name: "Clock", Width: 100, Bold: true, Margins: [0, 0]})'
    return (
        f'{{ V: "3.7.2", T: new Tournament({{SeasonName: "{night // 40}", StartTime: {start}, '
        f'Financials: {{PointsForPlaying: {{Text: "{formula}"}}}}, '
        f"Players: new GamePlayers({{Players: Map.from([{players}])}})}}), "
        f"L: [{', '.join([cell] * (FILE_KB * 1024 // len(cell)))}] }}"
    )


def zipped(parts: dict[str, str | bytes]) -> bytes:
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def workbooks() -> Iterator[tuple[str, bytes]]:
    book = Workbook()
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as archive:
        parts: dict[str, str | bytes] = {name: archive.read(name) for name in archive.namelist()}

    def with_xml(path: str, tag: bytes, xml: str) -> bytes:
        with zipfile.ZipFile(saved) as archive:
            return zipped(parts | {path: archive.read(path).replace(tag, xml.encode() + tag)})

    def cell(text: str, at: str = "") -> str:
        return f'<c {at} t="inlineStr"><is><t>{text}</t></is></c>'

    sheets = {
        "50,000 players in 3 columns": "".join(
            f"<row>{cell(f'Guest {n} Smith')}{cell(f'{n}@example.org')}<c><v>{n}</v></c></row>"
            for n in range(50_000)
        ),
        "One cell in the far corner": f"""<row r="1048576">{cell("Ada", 'r="XFD1048576"')}</row>""",
        "A far cell on every row": f"""<row>{cell("Ada", 'r="XFD1"')}</row>""" * 50_000,
        "A row of 199,000 cells": f"<row>{'<c/>' * 199_000}</row>",
        "3.9 million empty cells": f"<row>{'<c/>' * 13_000}</row>" * 300,
    }
    for name, rows in sheets.items():
        yield name, with_xml("xl/worksheets/sheet1.xml", b"</sheetData>", rows)
    yield "199,000 styles", with_xml("xl/styles.xml", b"</cellXfs>", "<xf/>" * 199_000)


def timed(client: Client, path: str, body: bytes) -> tuple[int, float]:
    began = time.perf_counter()
    status = client.post(f"/api/v1{path}", body, "application/octet-stream").status_code
    return status, time.perf_counter() - began


def main() -> None:
    use_sqlite()
    with scratch_installation():
        from accounts import staff

        token, rng = staff.issue_token(staff.director_named("Benchmark")), Random(0)
        client = Client(headers={"Authorization": f"Bearer {token}", "Host": "localhost"})
        files = zipped({f"{night}.tdt": tdt_file(night, rng) for night in range(NIGHTS)})
        status, seconds = timed(client, "/tdt/imports", files)
        print(f"{NIGHTS} files of {FILE_KB} KB: {status} in {seconds:.1f} s")
        for name, data in workbooks():
            status, seconds = timed(client, "/calc/read-players", data)
            tracemalloc.start()
            timed(client, "/calc/read-players", data)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            print(f"{name}: {status} in {seconds:.1f} s, {peak / 2**20:.0f} MB")


if __name__ == "__main__":
    main()
