"""The end of a day: the last hands, bagging, and checking the bags against the chip ledger."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated, Any

from pydantic import Field

from accounts.models import Role
from common import bulk
from common.field_types import NOT_BOOL, Chips, Id
from engine.refusal import Refused
from engine.translation import gettext as _
from engine.translation import ngettext, sentences
from tables import reseatings, seating
from tables.models import Occupant
from tournaments.chips.commands import counts
from tournaments.log.body import Body
from tournaments.log.facts import Fact, SeatingFact, touch_keys
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import ChipChange, ChipRow, Entry, Phase, Stint
from tournaments.rules.flights import LAST_HANDS
from tournaments.state.days import DayEnd
from tournaments.state.standings import Standings


class PlayStopped(Fact):
    kind = "play_stopped"
    last_hands: int
    registration_before: bool | None

    def sentence(self, words: Words) -> str:
        if not self.last_hands:
            return _("Play has stopped for the day. Bag and tag.")
        return ngettext(
            "The clock has stopped. One more hand, then bag and tag.",
            "The clock has stopped. {count} more hands, then bag and tag.",
            self.last_hands,
        ).format(count=self.last_hands)

    def touched(self) -> set[str]:
        return {"clock", "registration", "phase"}

    def undo(self, run: Run) -> None:
        """The clock stays where it stopped, for the director to resume."""
        if run.flight.stints.exclude(bag=None).exists():
            raise Refused(_("Players have bagged since. Undo their bags first."))
        run.save_flight(last_hands=None, registration_override=self.registration_before)

    def answer(self, run: Run) -> dict[str, Any]:
        return {"last_hands": self.last_hands}


@dataclass(frozen=True, slots=True)
class Bagged:
    entry: int
    chips: int | None  # None for a bag that was taken back
    before: int | None
    count_before: int | None
    counted_at_before: datetime | None


class ChipsBagged(Fact):
    kind = "chips_bagged"
    bags: list[Bagged]

    def sentence(self, words: Words) -> str:
        def worded(bag: Bagged) -> str:
            message = {
                (True, False): _("{name} {chips:,}"),
                (True, True): _("{name} {chips:,} (was {before:,})"),
                (False, False): _("{name} no bag"),
                (False, True): _("{name} no bag (was {before:,})"),
            }[bool(bag.chips), bool(bag.before)]
            return message.format(name=words.entry(bag.entry), chips=bag.chips, before=bag.before)

        return _("Bagged: {bags}.").format(bags=words.join(self.bags, worded, "; "))

    def touched(self) -> set[str]:
        return touch_keys("count", (bag.entry for bag in self.bags))

    def undo(self, run: Run) -> None:
        for bag in self.bags:
            entry = run.entry_still_in(bag.entry)
            _set_bag(entry, bag.before, bag.count_before, bag.counted_at_before)
            _save_bags([entry])


class FlightEnded(SeatingFact):
    kind = "flight_ended"
    entries: list[int]
    chips: int
    issued: int
    by_the_app: list[int] = []  # entries whose tracked stacks became their bags

    def sentence(self, words: Words) -> str:
        message = ngettext(
            "The day is over. One player bagged {chips:,} chips.",
            "The day is over. {count:,} players bagged {chips:,} chips.",
            len(self.entries),
        )
        message = sentences(message, self.chips != self.issued and _("The ledger had {issued:,}."))
        return message.format(count=len(self.entries), chips=self.chips, issued=self.issued)

    def touched(self) -> set[str]:
        return super().touched() | {"phase"} | touch_keys("count", self.entries)

    def needs_untouched(self) -> set[str]:
        return {"phase"}

    def undo(self, run: Run) -> None:
        for following in run.tournament.flights_of(run.flight.day + 1):
            if following.opened_at:
                message = _("{flight} has opened. Undo that first.")
                raise Refused(message.format(flight=following.label))
        run.save_flight(ended_at=None)
        super().undo(run)
        run.flight.stints.filter(entry__in=self.by_the_app).update(bag=None)


class Stop(Body):
    last_hands: Annotated[int, Field(ge=0, le=20), NOT_BOOL] | None = Field(
        default=None, description="Null to draw 3 to 6 in the last level, and else play none"
    )


@command("day/stop", Role.FLOOR)
def stop_play(run: Run, body: Stop) -> PlayStopped:
    """Stop the clock for the day and close registration. In the last level, draw the last hands.

    The answer adds the number of `last_hands`.
    """
    run.check_under_way()
    standings = Standings(run.tournament, run.now)
    if run.flight.next_day is None:
        raise Refused(_("No day follows this one. Add one under Flights first."))
    if run.flight.phase is Phase.BAGGING:
        raise Refused(_("Play has stopped already."))
    if not standings.entries and run.flight.is_first:
        raise Refused(_("Nobody has entered."))
    if not (standings.field.entries or run.flight.is_first):  # the first flight cannot be removed
        raise Refused(_("Nobody has entered this flight. Remove it instead."))
    if run.flight.hand_for_hand:
        raise Refused(_("End hand-for-hand first."))
    due = standings.days.end_of(run.flight)
    if due is DayEnd.AHEAD and standings.field.entries:
        run.refuse_unless_overruled(
            _("{flight} is not due to end yet.").format(flight=run.flight.label)
        )
    last_hands = body.last_hands
    if last_hands and run.room.dealt:
        raise Refused(_("The app deals no hand once the clock has stopped."))
    if last_hands is None:
        drawn = due is DayEnd.LAST_LEVEL and not run.room.dealt
        last_hands = run.rng.choice(LAST_HANDS) if drawn else 0
    fact = PlayStopped(last_hands=last_hands, registration_before=run.flight.registration_override)
    run.set_clock(replace(run.clock, since=None))
    run.save_flight(last_hands=last_hands, registration_override=False)
    return fact


class Bags(Body):
    bags: dict[Id, Chips] = Field(max_length=1000, description="Chips, by entry id")
    unbagged: list[Id] = Field(
        default=[], max_length=1000, description="Refused if one of these has another bag by now"
    )


@command("bags", Role.FLOOR, Role.DEALER)
def bag_chips(run: Run, body: Bags) -> ChipsBagged:
    """Record what players have signed for, by entry id. 0 takes a bag back.

    It is refused if an entry that you list as `unbagged` has another bag by now.
    """
    _check_bagging(run)
    if run.room.dealt:
        raise Refused(_("The app bags the stacks of a dealt tournament when you end the day."))
    if not body.bags:
        raise Refused(_("Type at least one bag."))
    entries, bagged = run.entries_still_in(body.bags), []
    counts.lock_between_hands(run, [entry.occupant.pk for entry in entries])
    run.delay_counts(entry.occupant for entry in entries)
    for entry in entries:
        run.check_table_of(entry)
        if entry.pk in body.unbagged and entry.bag not in (None, body.bags[entry.pk]):
            message = _(
                "{name} has bagged {chips:,} meanwhile. Open the sheet again to change that."
            )
            raise Refused(message.format(name=entry.label, chips=entry.bag))
        if chips := body.bags[entry.pk]:
            counts.check_possible(run, entry, chips)
        occupant = entry.occupant
        bagged.append(
            Bagged(entry.pk, chips or None, entry.bag, occupant.stack, occupant.counted_at)
        )
        _set_bag(entry, chips or None, chips or None, run.now)
    _save_bags(entries)
    return ChipsBagged(bags=bagged)


@command("day/end", Role.FLOOR)
def end_flight(run: Run) -> FlightEnded:
    """Make the bags final and clear the tables. Tracked stacks with no bag are bagged as they are.

    If they differ from the chip ledger, a director overrules, and the ledger takes the difference.
    """
    _check_bagging(run)
    if run.windows.registration:
        raise Refused(_("Close registration first."))
    seating.lock_tables(run.room, [table.number for table in seating.open_tables(run.room)])
    entries = list(run.tournament.field.still_in().with_seats().order_by("id"))
    tracked = [entry for entry in entries if entry.bag is None and entry.occupant.chips]
    run.delay_counts(entry.occupant for entry in tracked)
    for entry in tracked:
        _set_bag(entry, entry.occupant.chips, entry.occupant.chips, run.now)
    if missing := [entry.label for entry in entries if entry.bag is None]:
        raise Refused(
            _("Not bagged yet: {names}.").format(names=Words(run.tournament).join(missing, str))
        )
    _save_bags(tracked)
    seats = run.reseat(reseatings.clearing(run.room))
    chips, issued = sum(entry.bag or 0 for entry in entries), run.chips_in_play
    if over := chips - issued:
        message = (
            _("The bags hold {chips:,} chips, {by:,} more than the {issued:,} in the ledger.")
            if over > 0
            else _("The bags hold {chips:,} chips, {by:,} fewer than the {issued:,} in the ledger.")
        )
        run.refuse_unless_overruled(message.format(chips=chips, by=abs(over), issued=issued))
        run.chips.append(ChipRow(kind=ChipChange.ADJUSTMENT, amount=over))
    run.save_flight(ended_at=run.now)
    return FlightEnded(
        entries=[entry.pk for entry in entries],
        chips=chips,
        issued=issued,
        by_the_app=[entry.pk for entry in tracked],
        seats=seats,
    )


def _check_bagging(run: Run) -> None:
    run.check_under_way()
    if run.flight.phase is not Phase.BAGGING:
        raise Refused(_("Stop play for the day first."))


def _set_bag(entry: Entry, bag: int | None, count: int | None, at: datetime | None) -> None:
    entry.latest_stint.bag, entry.occupant.stack, entry.occupant.counted_at = bag, count, at


def _save_bags(entries: list[Entry]) -> None:
    bulk.update(Stint, [entry.latest_stint for entry in entries], ["bag"])
    bulk.update(Occupant, [entry.occupant for entry in entries], ["stack", "counted_at"])
