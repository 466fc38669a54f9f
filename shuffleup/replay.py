"""`shuffleup replay`. It needs no database or data folder, so it runs without Django."""

import argparse
import json
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from engine import history
from engine.phh import fields, files
from engine.phh.replay import Replay, clause, replay
from engine.refusal import Refused
from engine.visibility import open_view

SECONDS_BEFORE_THE_BAR = 0.3


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="shuffleup replay",
        description="Play PHH hands through the engine. Exits with 1 if any hand is illegal, or "
        "does not end with the finishing stacks that it states.",
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help=".phh or .phhs; - for a pipe")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print one line of JSON a hand")
    output.add_argument("--history", action="store_true", help="print each hand in plain words")
    options = parser.parse_intermixed_args(arguments)
    try:
        faults = sum(_replay_file(name, options.json, options.history) for name in options.files)
        sys.stdout.flush()
    except BrokenPipeError:  # as under `head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return 1 if faults else 0


def _replay_file(name: str, as_json: bool, in_words: bool) -> int:
    """Replay one file, and count its faults."""
    hands = faults = unfinished = 0
    try:
        for record, played in _replays(name, quiet=(as_json or in_words) and sys.stdout.isatty()):
            hands += 1
            title = f"{name}, hand {record.name}"
            if as_json:
                print(json.dumps(played.as_json()))
            elif in_words and played.hand:
                _print(history.text(open_view(played.hand), fields.names_of(record.fields), title))
            unfinished += bool(played.hand and not (played.error or played.hand.result))
            if played.error:
                faults += 1
                _print_error(f"{title}: {played.error}")
    except Refused as refusal:
        if as_json:
            print(json.dumps({"error": f"{name}: {clause(str(refusal))}"}))
        _print_error(f"{name}: {clause(str(refusal))}")
        return 1
    if not as_json:
        verdict = f"{faults:,} with an error" if faults else "no errors"
        verdict += f", {unfinished:,} unfinished" if unfinished else ""
        _print(f"{name}: {hands:,} hand{'s' * (hands != 1)} replayed, {verdict}")
    return faults


def _replays(name: str, quiet: bool) -> Iterator[tuple[files.Record, Replay]]:
    data = _read(name)
    # The bar is drawn only on a terminal, and not among hands that are being printed there.
    with tqdm(
        desc=_printable(name),
        total=100,
        bar_format="{l_bar}{bar}| {remaining} left",
        delay=SECONDS_BEFORE_THE_BAR,
        disable=quiet or None,
        leave=False,
    ) as bar:
        for record in files.records(data):
            yield record, replay(record)
            bar.update(int(100 * record.read) - bar.n)


def _read(name: str) -> bytes:
    # A pipe has no size to ask for, so reading stops one byte past the limit.
    try:
        if name == "-":
            return sys.stdin.buffer.read(files.MAX_BYTES + 1)
        with Path(name).open("rb") as file:
            files.check_size(os.fstat(file.fileno()).st_size)
            return file.read(files.MAX_BYTES + 1)
    except OSError as error:
        raise Refused(f"The file cannot be read: {clause(error.strerror or str(error))}.") from None


def _print(text: str) -> None:
    encoding = sys.stdout.encoding
    lines = "\n".join(map(_printable, text.split("\n")))
    print(lines.encode(encoding, "replace").decode(encoding))


def _print_error(text: str) -> None:
    tqdm.write(_printable(text), file=sys.stderr)


def _printable(text: str) -> str:
    """Replace control characters, so that text from a file cannot control the terminal."""
    return "".join(character if character.isprintable() else "?" for character in text)
