"""Opening a later day: the flights become one field, with the chips that they bagged."""

from collections.abc import Sequence

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Role
from engine.refusal import Refused
from tables.models import DealtIn, Occupant
from tournaments.busts.commands import bust_records, field, knockouts
from tournaments.chips.commands import counts
from tournaments.flights.commands.bag_checks import BagChecked
from tournaments.floor.commands import forfeits
from tournaments.log.facts import SeatingFact, things
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import (
    ChipChange,
    ChipRow,
    Entry,
    Event,
    Flight,
    Phase,
    Stint,
)
from tournaments.rules import flights, structure
from tournaments.rules.clock import Clock, at_start, face, windows
from tournaments.seating.commands.seats import first_draw
from tournaments.state.standings import Standings
from tournaments.state.totals import chips_by_entry


class DayOpened(SeatingFact):
    kind = "day_opened"
    entries: list[int]
    numbers: list[int]
    second_bags: list[int]  # entries that went no further, since their player had a larger bag
    chips: int
    level: int
    remaining_ms: int
    was_drawn: bool

    def sentence(self, words: Words) -> str:
        said = ngettext(
            "The day is open: one player has {chips:,} chips.",
            "The day is open: {count:,} players have {chips:,} chips, and their seats are drawn.",
            len(self.entries),
        )
        said += _(" Play resumes in level {level} with {time} left.")
        said += _(" Second bags: {names}.") if self.second_bags else ""
        return said.format(
            count=len(self.entries),
            chips=self.chips,
            level=self.level,
            time=face(self.remaining_ms),
            names=words.entries(self.second_bags),
        )

    def touched(self) -> set[str]:
        players = things("entry", self.entries + self.second_bags) | things("player", self.numbers)
        return super().touched() | players | {"clock", "registration", "phase"}

    def undo(self, run: Run) -> None:
        """The merged order of busts stays: within each flight it is as it was."""
        carried = run.flight.stints.filter(entry__void=False)
        if carried.count() != len(self.entries) or _stacks_were_handled(run):
            raise Refused(_("This cannot be undone, because play has gone on since."))
        if run.room.tables.filter(scored=True).exists():
            raise Refused(_("Stop scoring every table first."))
        super().undo(run)
        earlier = Stint.objects.filter(entry=OuterRef("pk"), flight__day=run.flight.day - 1)
        run.tournament.field.standing().update(stint=Subquery(earlier.values("pk")))
        occupants = list(carried.values_list("occupant", flat=True))
        carried.delete()
        run.room.occupants.filter(pk__in=occupants).delete()
        field.set_live(self.entries, True)
        run.save_room(drawn=self.was_drawn)
        run.save_flight(opened_at=None, registration_override=False)
        run.set_clock(at_start(run.tournament.levels))


def _stacks_were_handled(run: Run) -> bool:
    """In a way that stands, and that would go with the day's stacks."""
    kinds = (BagChecked.kind, counts.ChipsCounted.kind)
    since = run.flight.chip_ledger.exclude(event__kind=DayOpened.kind, event__undone_by=None)
    return (
        any(chips_by_entry(since).values())
        or run.flight.events.filter(kind__in=kinds, undone_by=None).exists()
        or DealtIn.objects.filter(occupant__room=run.room).exists()
    )


@command("day/open", Role.DIRECTOR)
def open_day(run: Run) -> Event:
    """Bring in the bags of the day before, set the clock where its first flight ended, and draw."""
    before = run.tournament.flights_of(run.flight.day - 1)
    if run.flight.phase is not Phase.WAITING:
        raise Refused(_("{flight} is open already.").format(flight=run.flight.label))
    if playing := [each.label for each in before if not each.ended_at]:
        names = Words(run.tournament).join(playing, str)
        raise Refused(_("These must end first, or be removed: {names}.").format(names=names))
    bagged = run.tournament.entries.still_in().with_seats().in_bulk()
    if not bagged:
        raise Refused(_("Nobody has bagged. Undo the end of a flight, or add another."))
    before = [each for each in before if each.stints.filter(entry__void=False).exists()]
    held = flights.by_player(flights.Bag(e.pk, e.number, e.bag or 0) for e in bagged.values())
    second_bags = sorted((bag for own in held for bag in own[1:]), key=lambda bag: bag.chips)
    _merge_busts(run, before)
    given_up = enumerate(second_bags, bust_records.next_order(run))
    bust_records.add(run, [bust_records.new(run, bagged[bag.entry], n) for n, bag in given_up])
    for best, *others in held:
        for bag in others:
            knockouts.hand_on(run, bagged[bag.entry], bagged[best.entry])

    summed = run.flight.second_bag == "sum"
    entries = [bagged[own[0].entry] for own in held]
    stacks = [sum(bag.chips for bag in (own if summed else own[:1])) for own in held]
    _carry_penalties(run, entries)
    occupants = _carry(run, entries, stacks)
    clock, was_drawn = _resume(run, before), run.room.drawn
    seats = first_draw(run, [each.guest for each in occupants])
    fact = DayOpened(
        entries=[entry.pk for entry in entries],
        numbers=[entry.number for entry in entries],
        second_bags=[bag.entry for bag in second_bags],
        chips=sum(stacks),
        level=structure.level_number(run.tournament.levels, clock.position),
        remaining_ms=clock.remaining_ms,
        was_drawn=was_drawn,
        seats=seats,
    )
    opened = run.record(fact)
    forfeits.take_bags(run, entries)
    return opened


def _merge_busts(run: Run, before: Sequence[Flight]) -> None:
    if len(before) < 2:
        return
    standings = Standings(run.tournament, run.now)
    days = standings.days
    busts = [(days.field(each).entries, days.busts_in(each)) for each in before]
    # Every record moves with the next bust of its own flight that has a place, or comes last.
    finishing = {pk: order for _entries, own in busts for pk, order in own.items()}
    merged = flights.merged_order(busts, standings.cashes)
    ranks = {finishing[tied[0]]: rank for rank, tied in enumerate(merged)}
    following: dict[int, int] = {}
    keys = {}
    for flight, order in run.tournament.busts.order_by("-order").values_list("flight", "order"):
        following[flight] = ranks.get(order, following.get(flight, len(ranks)))
        keys[order] = (following[flight], order)
    ranked = enumerate(sorted(keys, key=keys.__getitem__), 1)
    bust_records.renumber(run, {old: new for new, old in ranked})


def _carry_penalties(run: Run, entries: Sequence[Entry]) -> None:
    """One from another flight is the player's, whichever of their entries goes on."""
    playing = {entry.number: entry for entry in entries}
    for penalty in run.tournament.penalties.still_to_serve(run.now).select_related("entry"):
        penalty.entry = playing.get(penalty.entry.number, penalty.entry)
        penalty.save(update_fields=["entry"])


def _carry(run: Run, entries: Sequence[Entry], stacks: Sequence[int]) -> list[Occupant]:
    Stint.objects.filter(flight__tournament=run.tournament, live=True).update(live=False)
    occupants = [
        field.successor(run, entry, entry.occupant, stack=chips, counted_at=run.now)
        for entry, chips in zip(entries, stacks, strict=True)
    ]
    for occupant, entry in zip(occupants, entries, strict=True):
        occupant.bank_used_ms = entry.occupant.bank_used_ms
    field.begin_stints(run, entries, occupants, stacks)
    run.chips += [
        ChipRow(entry=entry, kind=ChipChange.BAG, amount=chips)
        for entry, chips in zip(entries, stacks, strict=True)
    ]
    return occupants


def _resume(run: Run, before: Sequence[Flight]) -> Clock:
    clock = flights.earliest(
        flights.carried_clock(each.levels, each.clock, each.last_hands or 0) for each in before
    )
    registration: bool | None = run.flight.late_entries
    if registration and windows(clock, run.tournament.levels).registration:
        registration = None  # the structure still says when it closes
    run.save_flight(opened_at=run.now, registration_override=registration)
    run.set_clock(clock)
    run.logged_windows = windows(clock, run.tournament.levels)
    return clock
