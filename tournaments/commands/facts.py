"""A fact is what a command did: what the log stores, says, and knows how to take back."""

from collections.abc import Collection, Iterable
from datetime import datetime
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import BaseModel, ConfigDict

from tables.rules.room import Reseating, SeatAddress
from tournaments.models import Event

if TYPE_CHECKING:
    from tournaments.commands.run import Run
    from tournaments.commands.words import Words

KINDS: dict[str, type["Fact"]] = {}
A_BIG_DRAW = 1000  # players


class Fact(BaseModel):
    """Fields are stored as JSON, so a new one needs a default and none may be renamed."""

    model_config = ConfigDict(frozen=True)

    kind: ClassVar[str]
    undoable: ClassVar[bool] = True

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "kind" in cls.__dict__:
            KINDS[cls.kind] = cls

    def sentence(self, words: "Words") -> str:
        raise NotImplementedError

    def why_final(self) -> str:
        """Why this one cannot be undone, though others of its kind can."""
        return ""

    def gives_away(self, tables: Collection[int]) -> bool:
        """Whether it could tell of the stacks or the play at one of these delayed tables."""
        return False

    def touched(self) -> set[str]:
        return set()

    def needs_untouched(self) -> set[str] | None:
        """What a later event must have left alone for this to be undone, if not all it touched."""
        return None

    def undo(self, run: "Run") -> None:
        """Put the state back. The ledgers are mirrored for every fact alike, by `undo.py`."""

    def answer(self, run: "Run") -> dict[str, Any]:
        """What the caller is told besides the tournament's state."""
        return {}


class SeatingFact(Fact):
    seats: Reseating = Reseating()

    def touched(self) -> set[str]:
        players = things("occupant", (move.occupant for move in self.seats.moves))
        return players | seat_things(self.seats.seats)

    def undo(self, run: "Run") -> None:
        run.reseat(self.seats.reversed())

    def moves(self, words: "Words") -> str:
        return words.join(
            self.seats.changes_of_seat,
            lambda move: _("{name} from {origin} to {to}").format(
                name=words.occupant(move.occupant), origin=move.origin, to=move.to
            ),
            separator="; ",
        )

    def tables_opened(self) -> str:
        """A sentence to append, or nothing."""
        opened, moved = self.seats.opened, len(self.seats.changes_of_seat)
        if not opened:
            return ""
        said = ngettext("Table {first} opened.", "{count} tables opened.", len(opened))
        drawn = ngettext("{count} seated player moves.", "{count} seated players move.", moved)
        return f" {said.format(first=opened[0], count=len(opened))}" + (
            f" {drawn.format(count=moved)}" if moved else ""
        )


def things(kind: str, ids: Iterable[object]) -> set[str]:
    return {f"{kind}:{each}" for each in ids}


def seat_things(seats: Iterable[SeatAddress]) -> set[str]:
    return {f"seat:{seat.table}-{seat.seat}" for seat in seats}


def fact_of(event: Event) -> Fact:
    """A big draw takes longer to read than the page that mentions it, so it is kept."""
    kind = KINDS[event.kind]
    moves = event.data.get("seats", {}).get("moves", ()) if issubclass(kind, SeatingFact) else ()
    kept = _kept_for(event.pk, event.at) if len(moves) > A_BIG_DRAW else {}
    if not kept:
        kept[kind] = kind.model_validate(event.data)
    return kept[kind]


@lru_cache(maxsize=2)
def _kept_for(event_id: int, at: datetime) -> dict[type[Fact], Fact]:
    """The time tells apart two events that a restore has given one id."""
    return {}
