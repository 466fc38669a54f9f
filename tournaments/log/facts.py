"""A fact is what a command did: what the log stores, says, and knows how to take back."""

from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from functools import lru_cache
from typing import Any, ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import BaseModel, ConfigDict

from tables.rules.room import Reseating, SeatAddress
from tournaments.log.run import Run
from tournaments.log.words import Words
from tournaments.models import Event

KINDS: dict[str, type["Fact"]] = {}
A_BIG_DRAW = 1000  # players


class Fact(BaseModel):
    """Fields are stored as JSON, so a new one needs a default and none may be renamed."""

    model_config = ConfigDict(frozen=True)

    kind: ClassVar[str]
    undoable: ClassVar[bool] = True
    # If another event caused this one, both came from one command, as in "bust and re-enter".
    # Undoing this one then undoes that one too.
    is_later_step: ClassVar[bool] = False
    # Undoing the event that caused this one undoes this one too.
    undone_with_cause: ClassVar[bool] = False
    # A move that a bust made due. It is undone with that bust, unless play has resumed.
    follows_busts: ClassVar[bool] = False
    # Each flight has its own clock and seats, but all flights share the things that start so.
    shared_things: ClassVar[tuple[str, ...]] = ("entry:", "chips:", "count:", "player:")
    # The fields that hold what somebody typed, from which an erased player's name is removed.
    typed_fields: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "kind" in cls.__dict__:
            KINDS[cls.kind] = cls

    def sentence(self, words: Words) -> str:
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

    def check_may_undo(self, run: Run) -> None:
        """Raise if this fact needs more of its undoer than the role that recorded it."""

    def undo(self, run: Run) -> None:
        """Put the state back. Ledger rows are reversed for every fact alike, so not here."""

    def answer(self, run: Run) -> dict[str, Any]:
        """What the caller is told besides the tournament's state."""
        return {}


class SeatingFact(Fact):
    seats: Reseating = Reseating()

    def touched(self) -> set[str]:
        players = things("occupant", (move.occupant for move in self.seats.moves))
        return players | seat_things(self.seats.seats)

    def undo(self, run: Run) -> None:
        run.reseat(self.seats.reversed())

    def moves(self, words: Words) -> str:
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


def kinds_where(test: Callable[[type[Fact]], object]) -> list[str]:
    return [name for name, kind in KINDS.items() if test(kind)]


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
