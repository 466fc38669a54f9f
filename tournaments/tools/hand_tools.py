"""Working out equity and replaying a file of hands, for both the API and the pages."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, Field

from common.field_types import NO_EXTRA_FIELDS, LineOfText
from engine import cards, equity, history
from engine.cards import Cards
from engine.phh import fields, files
from engine.phh.replay import replay
from engine.translation import gettext as _
from engine.visibility import open_view, readable
from spreadsheets.errors import MAX_FILE_ROWS, TooLarge


class AllIn(BaseModel):
    model_config = NO_EXTRA_FIELDS

    hands: list[LineOfText] = Field(max_length=10, examples=[["AsKs", "QhQd"]])
    board: LineOfText = ""
    dead: LineOfText = Field(default="", description="Cards known to be out of the deck")


class Prospect(BaseModel):
    cards: Cards
    label: str = Field(description="Such as AKs")
    holds: str = Field(description="The best hand so far in words, from the flop on")
    five: Cards
    equity: float = Field(description="The share of the pot that it wins on average, 0 to 1")
    wins: int = Field(description="Of the boards")
    ties: int
    outs: Cards = Field(description="The next cards that would put it in front")
    outs_to_tie: Cards


class Prospects(BaseModel):
    board: Cards
    boards: int = Field(description="How many could still come")
    hands: list[Prospect]


class Verdict(BaseModel):
    """`stacks`, `next` and `error` are as `shuffleup replay --json` gives them."""

    hand: str = Field(description="Its heading in the file")
    stacks: list[int] | None = None
    next: dict[str, int | None] | None = None
    error: str | None = None
    history: str = Field(description="In plain words, as far as it was legal")


def prospects(all_in: AllIn) -> Prospects:
    holes = [cards.parse(hand) for hand in all_in.hands]
    board, dead = cards.parse(all_in.board), cards.parse(all_in.dead)
    equities, outs = equity.equities(holes, board, dead), equity.outs(holes, board, dead)
    hands = []
    for hole, chances, draws in zip(holes, equities, outs, strict=True):
        best = readable(hole, board)
        hands.append(
            Prospect(
                cards=hole,
                label=cards.label(hole),
                holds=best.description if best else "",
                five=best.five if best else (),
                equity=float(chances.share),
                wins=chances.wins,
                ties=chances.ties,
                outs=draws.to_lead,
                outs_to_tie=draws.to_tie,
            )
        )
    return Prospects(board=board, boards=equities[0].boards, hands=hands)


def records(data: bytes) -> Iterator[files.Record]:
    """Yield a PHH file's hands. Do not collect them: parsed, they can take 100 times the space."""
    for count, record in enumerate(files.records(data), 1):
        if count > MAX_FILE_ROWS:
            raise TooLarge(_("That is over 50,000 hands. Use `shuffleup replay` for it."))
        yield record


def verdict(record: files.Record) -> dict[str, Any]:
    played, names = replay(record), fields.names_of(record.fields)
    text = history.text(open_view(played.hand), names) if played.hand else ""
    return played.as_json() | {"hand": record.name, "history": text}
