"""Facts: the record of what a command did.

A command returns a fact, and the runner stores it in the log as an Event. The fact's class knows
how to describe it in a sentence, what it touched, and how to undo it.

A touch key names something that a fact changed, such as `entry:12`, `seat:3-7` or `clock`. An event
cannot be undone if a later event, not itself undone, has one of the same keys. The keys also decide
which players' phones are told to refresh.
"""

from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from functools import lru_cache
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict

from engine.translation import gettext as _
from engine.translation import ngettext, sentences
from tables.rules.room import Reseating, SeatAddress
from tournaments.log.run import Run
from tournaments.log.words import Words
from tournaments.models import Event

KINDS: dict[str, type["Fact"]] = {}  # each subclass that sets `kind` registers itself here
A_BIG_DRAW = 1000  # a fact that moves more players than this is cached once it is parsed


class Fact(BaseModel):
    """The base class of facts. Subclasses hold ids, never names, so that a player can be erased.

    The fields are stored as JSON and old events must still load, so a new field needs a default and
    no field may be renamed.
    """

    model_config = ConfigDict(frozen=True)

    kind: ClassVar[str]  # stored in `Event.kind`, so it can never change
    undoable: ClassVar[bool] = True
    # True if this fact can be the second step of one command, as in "bust and re-enter".
    # Undoing the second step also undoes the event that caused it.
    is_later_step: ClassVar[bool] = False
    # True if undoing the event that caused this fact should also undo this fact.
    undone_with_cause: ClassVar[bool] = False
    # True for a move that a bust made due. It is undone with the bust unless play has resumed.
    follows_busts: ClassVar[bool] = False
    # Touch keys belong to one flight, except those that start with one of these prefixes. The
    # prefixes of all kinds of fact are pooled.
    shared_key_prefixes: ClassVar[tuple[str, ...]] = ("entry:", "chips:", "count:", "player:")
    # The fields that hold typed text. Erasing a player removes their name from these fields.
    typed_fields: ClassVar[tuple[str, ...]] = ()
    # True if the fact repeats the name of a tournament, flight, price or prize. That name may
    # mention a player, as in "Ada's birthday game", so erasing looks there too.
    stores_titles: ClassVar[bool] = False
    # False spares a finished tournament the work of checking its stored results.
    may_change_results: ClassVar[bool] = True

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "kind" in cls.__dict__:
            KINDS[cls.kind] = cls

    def sentence(self, words: Words) -> str:
        """Describe the fact for the log. `words` supplies names and formats money."""
        raise NotImplementedError

    def why_not_undoable(self) -> str:
        """Return the message that refuses an undo of this fact, or "" to leave it to `undoable`."""
        return ""

    def reveals_play_at(self, tables: Collection[int]) -> bool:
        """Whether the fact could reveal the stacks or the play at one of these delayed tables."""
        return False

    def touched(self) -> set[str]:
        """Return the touch keys of everything that the command changed."""
        return set()

    def needs_untouched(self) -> set[str] | None:
        """Return the touch keys that can block an undo, or None for all of those in `touched`."""
        return None

    def check_may_undo(self, run: Run) -> None:
        """Raise if the caller may not undo this fact, even though their role usually could."""

    def undo(self, run: Run) -> None:
        """Reverse what the command changed.

        Leave out ledger rows and Bust records: the undo command reverses those for every fact.
        """

    def answer(self, run: Run) -> dict[str, Any]:
        """Return extra fields for the command's response, which also has the tournament's state."""
        return {}


class SeatingFact(Fact):
    """A fact that can change who sits where. Undoing it moves the players back."""

    seats: Reseating = Reseating()

    def touched(self) -> set[str]:
        players = touch_keys("occupant", (move.occupant for move in self.seats.moves))
        return players | seat_keys(self.seats.seats)

    def undo(self, run: Run) -> None:
        run.reseat(self.seats.reversed())

    def moves(self, words: Words) -> str:
        """List the changes of seat, for use in a sentence."""
        return words.join(
            self.seats.changes_of_seat,
            lambda move: _("{name} from {origin} to {to}").format(
                name=words.occupant(move.occupant), origin=move.origin, to=move.to
            ),
            separator="; ",
        )

    def tables_opened(self) -> str:
        """Return a sentence about the tables that opened, or "" if none did."""
        opened, moved = self.seats.opened, len(self.seats.changes_of_seat)
        if not opened:
            return ""
        opened_text = ngettext("Table {first} opened.", "{count} tables opened.", len(opened))
        moved_text = ngettext("{count} seated player moves.", "{count} seated players move.", moved)
        return sentences(
            opened_text.format(first=opened[0], count=len(opened)),
            moved and moved_text.format(count=moved),
        )


def kinds_where(test: Callable[[type[Fact]], object]) -> list[str]:
    return [name for name, kind in KINDS.items() if test(kind)]


def touch_keys(prefix: str, ids: Iterable[object]) -> set[str]:
    """Return a touch key for each id, such as `entry:12`."""
    return {f"{prefix}:{identifier}" for identifier in ids}


def seat_keys(seats: Iterable[SeatAddress]) -> set[str]:
    return {f"seat:{seat.table}-{seat.seat}" for seat in seats}


def fact_of(event: Event) -> Fact:
    """Load an event's fact. A big draw is slow to parse, so its fact is cached."""
    kind = KINDS[event.kind]
    moves = event.data.get("seats", {}).get("moves", ()) if issubclass(kind, SeatingFact) else ()
    cache = _cache_for(event.pk, event.at) if len(moves) > A_BIG_DRAW else {}
    if not cache:
        cache[kind] = kind.model_validate(event.data)
    return cache[kind]


@lru_cache(maxsize=2)
def _cache_for(event_id: int, at: datetime) -> dict[type[Fact], Fact]:
    """The time is part of the cache key, because an id can be used again after a restore."""
    return {}
