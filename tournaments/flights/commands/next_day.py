"""Opening a later day: the flights become one field, with the chips that they bagged."""

from collections.abc import Sequence

from django.db.models import Max, OuterRef, Subquery

from accounts.models import Role
from engine.refusal import Refused
from engine.translation import gettext as _
from engine.translation import ngettext, sentences
from tables.models import DealtIn, Occupant
from tournaments.busts.commands import bust_records, field, knockouts
from tournaments.chips.commands import counts
from tournaments.flights.commands.bag_checks import BagChecked
from tournaments.floor.commands import forfeits
from tournaments.log.facts import SeatingFact, touch_keys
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
        message = ngettext(
            "The day is open: one player has {chips:,} chips.",
            "The day is open: {count:,} players have {chips:,} chips, and their seats are drawn.",
            len(self.entries),
        )
        message = sentences(message, _("Play resumes in level {level} with {time} left."))
        message = sentences(message, self.second_bags and _("Second bags: {names}."))
        return message.format(
            count=len(self.entries),
            chips=self.chips,
            level=self.level,
            time=face(self.remaining_ms),
            names=words.entries(self.second_bags),
        )

    def touched(self) -> set[str]:
        players = touch_keys("entry", self.entries + self.second_bags) | touch_keys(
            "player", self.numbers
        )
        return super().touched() | players | {"clock", "registration", "phase"}

    def undo(self, run: Run) -> None:
        """The merged order of busts is kept, since each flight's own sequence is unchanged."""
        carried = run.flight.stints.filter(entry__void=False)
        if carried.count() != len(self.entries) or _stacks_were_used(run):
            raise Refused(_("This cannot be undone, because play has gone on since."))
        if run.room.tables.filter(scored=True).exists():
            raise Refused(_("Stop scoring every table first."))
        super().undo(run)
        earlier = Stint.objects.filter(entry=OuterRef("pk"), flight__day=run.flight.day - 1)
        run.tournament.field.valid().update(stint=Subquery(earlier.values("pk")))
        occupants = list(carried.values_list("occupant", flat=True))
        carried.delete()
        run.room.occupants.filter(pk__in=occupants).delete()
        field.set_live(self.entries, True)
        run.save_room(drawn=self.was_drawn)
        run.save_flight(opened_at=None, registration_override=False)
        run.set_clock(at_start(run.tournament.levels))


@command("day/open", Role.DIRECTOR)
def open_day(run: Run) -> Event:
    """Open a later day.

    It brings in the bags of the flights that feed it, sets the clock where the first of them ended,
    and draws the seats. Send it to the later day's slug. Every flight of the day before must have
    ended.
    """
    before = run.tournament.flights_of(run.flight.day - 1)
    if run.flight.phase is not Phase.WAITING:
        raise Refused(_("{flight} is open already.").format(flight=run.flight.label))
    if playing := [flight.label for flight in before if not flight.ended_at]:
        names = Words(run.tournament).join(playing, str)
        raise Refused(_("These must end first, or be removed: {names}.").format(names=names))
    feeders = run.flight.feeders
    bagged = (
        run.tournament.entries.still_in().filter(stint__flight__in=feeders).with_seats().in_bulk()
    )
    if not bagged:
        raise Refused(_("Nobody has bagged. Undo the end of a flight, or add another."))
    before = [flight for flight in before if flight.stints.filter(entry__void=False).exists()]
    bags_by_player = flights.by_player(
        flights.Bag(entry.pk, entry.number, entry.bag or 0) for entry in bagged.values()
    )
    second_bags = sorted(
        (bag for player_bags in bags_by_player for bag in player_bags[1:]),
        key=lambda bag: bag.chips,
    )
    if not any(flight.opened_at for flight in run.tournament.flights_of(run.flight.day)):
        _merge_busts(run, before)
    # A bag is given up overnight, so before any bust in another flight of this day.
    earlier = run.tournament.busts.filter(flight__day__lt=run.flight.day)
    overnight = earlier.aggregate(last=Max("order", default=0))["last"] + 1
    given_up = enumerate(second_bags, bust_records.make_room(run, overnight, len(second_bags)))
    bust_records.add(
        run, [bust_records.new(run, bagged[bag.entry], order) for order, bag in given_up]
    )
    for best, *others in bags_by_player:
        for bag in others:
            knockouts.transfer_bounty(run, bagged[bag.entry], bagged[best.entry])

    summed = run.flight.second_bag == "sum"
    entries = [bagged[player_bags[0].entry] for player_bags in bags_by_player]
    stacks = [
        sum(bag.chips for bag in (player_bags if summed else player_bags[:1]))
        for player_bags in bags_by_player
    ]
    _carry_penalties(run, entries)
    occupants = _carry_stacks(run, entries, stacks)
    clock, was_drawn = _resume(run, [f for f in before if f in feeders]), run.room.drawn
    seats = first_draw(run, [occupant.guest for occupant in occupants])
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


def _stacks_were_used(run: Run) -> bool:
    """Whether this day's stacks have been changed, counted or played, which an undo would lose."""
    kinds = (BagChecked.kind, counts.ChipsCounted.kind)
    since = run.flight.chip_ledger.exclude(event__kind=DayOpened.kind, event__undone_by=None)
    return (
        any(chips_by_entry(since).values())
        or run.flight.events.filter(kind__in=kinds, undone_by=None).exists()
        or DealtIn.objects.filter(occupant__room=run.room).exists()
    )


def _merge_busts(run: Run, before: Sequence[Flight]) -> None:
    """Renumber the busts of one day's several flights into one finishing order."""
    if len(before) < 2:
        return
    standings = Standings(run.tournament, run.now)
    days = standings.days
    busts = [(days.field(flight).entries, days.busts_in(flight)) for flight in before]
    # A bust with no place, such as one before a rebuy, moves with its flight's next bust that has a
    # place. If there is none, it goes last.
    finishing = {pk: order for _entries, orders in busts for pk, order in orders.items()}
    merged = flights.merged_order(busts, standings.cashes)
    ranks = {finishing[tied[0]]: rank for rank, tied in enumerate(merged)}
    earlier = (flight for flight in run.tournament.all_flights if flight.day < before[0].day)
    following = {flight.pk: -1 for flight in earlier}  # these keep their order, and come first
    keys = {}
    for flight, order in run.tournament.busts.order_by("-order").values_list("flight", "order"):
        following[flight] = ranks.get(order, following.get(flight, len(ranks)))
        keys[order] = (following[flight], order)
    ranked = enumerate(sorted(keys, key=keys.__getitem__), 1)
    bust_records.renumber(run, {old: new for new, old in ranked})


def _carry_penalties(run: Run, entries: Sequence[Entry]) -> None:
    """Move each unserved penalty to the entry with which its player starts this day."""
    playing = {entry.number: entry for entry in entries}
    for penalty in run.tournament.penalties.still_to_serve(run.now).select_related("entry"):
        penalty.entry = playing.get(penalty.entry.number, penalty.entry)
        penalty.save(update_fields=["entry"])


def _carry_stacks(run: Run, entries: Sequence[Entry], stacks: Sequence[int]) -> list[Occupant]:
    Stint.objects.filter(flight__in=run.flight.feeders, live=True).update(live=False)
    occupants = [
        field.new_occupant(run, entry, entry.occupant, stack=chips, counted_at=run.now)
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
    """Open the flight, with its clock where the earliest of the previous day's flights stopped."""
    clock = flights.earliest(
        flights.carried_clock(
            flight.levels, flight.clock, flight.last_hands or 0, run.flight.levels
        )
        for flight in before
    )
    registration: bool | None = run.flight.late_entries
    if registration and windows(clock, run.tournament.levels).registration:
        registration = None  # the structure still says when it closes
    run.save_flight(opened_at=run.now, registration_override=registration)
    run.set_clock(clock)
    run.logged_windows = windows(clock, run.tournament.levels)
    return clock
