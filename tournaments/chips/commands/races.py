"""Racing off a chip, one table at a time."""

from typing import Annotated, Any

from django.http import QueryDict
from pydantic import Field

from accounts.models import Role
from common.field_types import NOT_BOOL
from engine.refusal import Refused
from engine.translation import gettext as _
from engine.translation import ngettext, sentences
from tables import seating
from tables.rules.room import MOST_SEATS
from tournaments.log.body import ChipValue, OneTable, SeatNumber
from tournaments.log.facts import Fact, touch_keys
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import ChipChange, ChipRow, Tournament
from tournaments.rules import chip_race
from tournaments.rules.chip_race import Race
from tournaments.state.live_tables.table import lock_open

Seats = Annotated[list[SeatNumber], Field(max_length=MOST_SEATS)]


class ChipsRaced(Fact):
    kind = "chips_raced"
    table: int
    chip: int
    to_chip: int
    changes: dict[int, int]  # chips gained or lost, by entry id
    winners: list[int]  # seats
    saved: list[int] = []  # seats that lost their last chips, and were given one
    cards: dict[int, list[str]] = {}  # by seat, if the app dealt them

    def sentence(self, words: Words) -> str:
        message = _("Table {table} raced off its {chip:,} chips.")
        if paid := sorted(self.winners + self.saved):
            message = ngettext(
                "Table {table} raced off its {chip:,} chips: seat {seats} gets a {to_chip:,}.",
                "Table {table} raced off its {chip:,} chips: seats {seats} each get a {to_chip:,}.",
                len(paid),
            )
        if self.difference:
            message = sentences(message, _("Chips in play change by {difference:+,}."))
        seats = ", ".join(map(str, paid))
        return message.format(
            table=self.table,
            chip=self.chip,
            to_chip=self.to_chip,
            seats=seats,
            difference=self.difference,
        )

    @property
    def difference(self) -> int:
        return sum(self.changes.values())

    def touched(self) -> set[str]:
        return self.needs_untouched() | touch_keys("count", self.changes)

    def needs_untouched(self) -> set[str]:
        return touch_keys("chips", self.changes) | {f"race:{self.table}"}

    def answer(self, run: Run) -> dict[str, Any]:
        return self.model_dump(include={"winners", "saved", "cards"}) | {
            "difference": self.difference
        }


class ChipRace(OneTable):
    chip: ChipValue = Field(description="The value that goes")
    to_chip: ChipValue
    odd: dict[SeatNumber, Annotated[int, Field(ge=0, le=52), NOT_BOOL]] = Field(
        default={}, description="Chips left over after changing up, by seat"
    )
    winners: Seats | None = None
    nothing_else: Seats = Field(default=[], description="Seats whose odd chips are their last")

    @classmethod
    def from_form(cls, form: QueryDict) -> dict[str, Any]:
        return {"winners": None if "deal" in form else form.getlist("winners")}


@command("chips/race", Role.FLOOR, Role.DEALER)
def race_chips(run: Run, body: ChipRace) -> ChipsRaced:
    """Record a table's race, by seat. Without `winners`, the app deals the cards.

    The answer adds the `winners`, any `cards` that the app dealt, the seats that were `saved`, and
    the `difference` to the chips in play.
    """
    run.caller.actor.require_table(body.table)
    if run.room.dealt:
        raise Refused(_("The app keeps the stacks of a dealt tournament, so no chip is raced off."))
    live = lock_open(run.tournament, body.table)
    race = Race(body.chip, body.to_chip, body.odd, run.tournament.race_rounds_up)
    seating.check_between_hands([live.table], [occupant.pk for occupant in live.occupants.values()])
    if empty := set(race.racing) - set(live.entries):
        raise Refused(_("Nobody is sitting in seat {seat}.").format(seat=min(empty)))
    if warning := chip_race.still_needed(
        body.chip, body.to_chip, run.tournament.levels, run.clock.position
    ):
        run.refuse_unless_overruled(warning)
    _check_due(run, body.table, body.chip)
    last_chips = set(body.nothing_else)
    for seat in race.racing:
        stack, raced = live.occupants[seat].chips, body.chip * body.odd[seat]
        if not stack:  # only a scored table knows exact stacks
            continue
        if stack < raced:
            raise Refused(_("Seat {seat} has only {chips:,} chips.").format(seat=seat, chips=stack))
        if stack == raced:
            last_chips.add(seat)
        elif seat in last_chips:
            raise Refused(_("Seat {seat} has {chips:,} chips.").format(seat=seat, chips=stack))
    dealt = race.deal(run.rng) if body.winners is None else {}
    won = sorted(race.winners(dealt) if body.winners is None else set(body.winners))
    changes = {
        live.entries[seat].pk: chips for seat, chips in race.changes(won, last_chips).items()
    }
    run.chips += [
        ChipRow(entry_id=pk, kind=ChipChange.RACE, amount=chips)
        for pk, chips in changes.items()
        if chips
    ]
    return ChipsRaced(
        table=body.table,
        chip=body.chip,
        to_chip=body.to_chip,
        changes=changes,
        winners=won,
        saved=sorted(last_chips.difference(won)),
        cards={seat: list(cards) for seat, cards in dealt.items()},
    )


def races_of(tournament: Tournament, chip: int) -> list[ChipsRaced]:
    """Return this flight's races of this chip, the latest first."""
    events = tournament.flight.events.filter(kind=ChipsRaced.kind, undone_by=None, data__chip=chip)
    return [ChipsRaced.model_validate(event.data) for event in events.order_by("-sequence")]


def _check_due(run: Run, table: int, chip: int) -> None:
    """A race can add chips, so a table races each chip once, and a dealer only when it is due."""
    levels, position = run.tournament.levels, run.clock.position
    if not (levels[position].is_break and chip in chip_race.due(levels, position)):
        run.caller.actor.require(Role.FLOOR, scope=run.tournament.address)
    if any(race.table == table for race in races_of(run.tournament, chip)):
        run.refuse_unless_overruled(
            _("Table {table} has raced off that chip already.").format(table=table)
        )
