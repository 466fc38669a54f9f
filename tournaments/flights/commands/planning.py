"""Planning a tournament's flights and days."""

from collections.abc import Collection, Mapping, Sequence
from string import ascii_lowercase
from typing import Annotated, Any

from django.utils.translation import gettext as _
from pydantic import Field

from accounts.models import Role
from common.failures import Missing
from common.field_types import Count, Name
from engine.refusal import Invalid, Refused
from tables.models import Room
from tournaments.log import played_templates
from tournaments.log.body import Body
from tournaments.log.facts import Fact, touch_keys
from tournaments.log.run import Run, save
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Flight, Phase, Tournament
from tournaments.rules import structure
from tournaments.rules.clock import at_start
from tournaments.rules.flights import MOST_DAYS, FlightTerms
from tournaments.rules.terms import ROOM_TERMS
from tournaments.state.standings import Standings

ENDS = ("last_level", "plays_down_to")  # the terms that say when a flight stops
# The terms that a new starting flight copies from the first.
COPIED_TERMS = (*ENDS, "paid_percent", "min_cash_minor", "repeat_players")
CASHES = {"paid_percent", "min_cash_minor"}

Slug = Annotated[Name, Field(description="A flight's slug")]


class FlightsAdded(Fact):
    kind = "flights_added"
    stores_titles = True
    shared_key_prefixes = ("flight:",)
    flights: list[int]
    labels: list[str]

    def sentence(self, words: Words) -> str:
        return _("Added {flights}.").format(flights=words.join(self.labels, str))

    def touched(self) -> set[str]:
        return touch_keys("flight", self.flights)

    def undo(self, run: Run) -> None:
        _remove(run, self.flights)

    def answer(self, run: Run) -> dict[str, Any]:
        added = [flight for flight in run.tournament.all_flights if flight.pk in self.flights]
        return {"added": [flight.address for flight in added]}


class FlightRemoved(Fact):
    kind = "flight_removed"
    stores_titles = True
    flight: int
    label: str

    def sentence(self, words: Words) -> str:
        return _("Removed {flight}.").format(flight=self.label)

    def why_not_undoable(self) -> str:
        return _("It had no entries, so nothing was lost. Add it again instead.")

    def touched(self) -> set[str]:
        return {f"flight:{self.flight}"}


class FlightChanged(Fact):
    kind = "flight_changed"
    stores_titles = True
    flight: int
    label: str
    before: dict[str, Any]
    after: dict[str, Any]
    others: list["FlightChanged"] = []  # starting flights that were made to end alike

    def sentence(self, words: Words) -> str:
        labels = {
            "name": _("its name"),
            "starts_at": _("its start"),
            "last_level": _("its last level"),
            "plays_down_to": _("the share that it plays down to"),
            "paid_percent": _("the share that is paid"),
            "min_cash_minor": _("the minimum cash"),
            "late_entries": _("late entries"),
            "repeat_players": _("who may buy in"),
            "second_bag": _("what becomes of a second bag"),
            "second_bag_minor": _("the price of a second bag"),
        }
        changes = words.join(list(self.after), labels.__getitem__)
        message = _("Changed for {flight}: {changes}.").format(flight=self.label, changes=changes)
        return " ".join([message, *(change.sentence(words) for change in self.others)])

    def touched(self) -> set[str]:
        return touch_keys("flight", (change.flight for change in (self, *self.others)))

    def undo(self, run: Run) -> None:
        for change in (self, *self.others):
            # Removing the flight blocks this undo.
            if flight := run.tournament.flight_with(change.flight):
                _change(run, flight, change.before)


class GivenFlightTerms(FlightTerms, Body):
    def given(self) -> dict[str, Any]:
        named = self.model_fields_set & FlightTerms.model_fields.keys()
        return {name: getattr(self, name) for name in named}


class NewFlight(GivenFlightTerms):
    day: Annotated[Count, Field(ge=1)] = Field(default=1, description="1 for a starting flight")


@command("flights", Role.DIRECTOR, creates=True)
def add_flight(run: Run, body: NewFlight) -> FlightsAdded:
    """Add a starting flight, or the next day. A second starting flight brings Day 2 with it.

    A starting flight ends and pays as the first one does, unless you say otherwise.
    """
    tournament, terms = run.tournament, body.given()
    first, last = tournament.all_flights[0], tournament.all_flights[-1]
    if body.day == 1:
        if any(flight.opened_at for flight in tournament.all_flights):
            raise Refused(_("Day 2 has begun, so it is too late for another starting flight."))
        _check_no_prize_is_won(run)
        terms = {name: getattr(first, name) for name in COPIED_TERMS} | terms
    elif body.day != last.day + 1:
        raise Refused(_("The next day to add is Day {day}.").format(day=last.day + 1))
    elif body.day > MOST_DAYS:
        raise Refused(_("A tournament has at most {most} days.").format(most=MOST_DAYS))
    later_day: dict[str, Any] = {"repeat_players": tournament.max_reentries != 0}
    added = [_create(tournament, body.day, FlightTerms(**later_day | terms))]
    if not tournament.flights_of(2):
        added.append(_create(tournament, 2, FlightTerms(**later_day)))
    for flight in added:
        _check_terms(run, flight, FlightTerms.model_fields)
    return FlightsAdded(
        flights=[flight.pk for flight in added], labels=[flight.label for flight in added]
    )


class FlightChanges(GivenFlightTerms):
    flight: Slug = ""
    end_alike: bool = Field(default=False, description="The other starting flights end as it does")


@command("flights/change", Role.DIRECTOR, after_finish=True)
def change_flight(run: Run, body: FlightChanges) -> FlightChanged:
    """Change the terms that are given, for the flight with that slug or else for this one.

    With `end_alike`, each other starting flight that has not stopped then ends as this one does.
    """
    played_templates.check_result_may_change(run)
    named, changes = _flight_at(run, body.flight), body.given()
    facts = [_change(run, named, changes)] if changes or not body.end_alike else []
    ends = {name: getattr(named, name) for name in ENDS}
    for other in other_open_flights(named) if body.end_alike else ():
        if not ends_alike(named, other):
            facts.append(_change(run, other, ends))
    if not facts:
        raise Refused(_("Nothing has changed."))
    return facts[0].model_copy(update={"others": facts[1:]})


class OneFlight(Body):
    flight: Slug


@command("flights/remove", Role.DIRECTOR)
def remove_flight(run: Run, body: OneFlight) -> FlightRemoved:
    """Remove a flight or a day that has no entries."""
    flight = _flight_at(run, body.flight)
    fact = FlightRemoved(flight=flight.pk, label=flight.label)
    _remove(run, [flight.pk])
    return fact


def copy_plan(original: Tournament, tournament: Tournament) -> None:
    """Copy a tournament's flights to a new one.

    Each starts as long after the first as it did before.
    """
    first, *rest = original.all_flights
    save(tournament.flight, first.terms.model_dump(exclude={"starts_at"}))
    for flight in rest:
        starts_at = None
        if tournament.starts_at and original.starts_at and flight.starts_at:
            # Subtract local times, so that a daylight saving change does not shift a flight's hour.
            was, start = (
                at.astimezone(original.zone) for at in (flight.starts_at, original.starts_at)
            )
            starts_at = tournament.starts_at.astimezone(tournament.zone) + (was - start)
        _create(tournament, flight.day, flight.terms.model_copy(update={"starts_at": starts_at}))


def other_open_flights(flight: Flight) -> list[Flight]:
    """Return the other flights of the same day whose end can still be changed."""
    same_day = flight.tournament.flights_of(flight.day)
    return [other for other in same_day if other != flight and other.phase is Phase.OPEN]


def ends_alike(one: Flight, other: Flight) -> bool:
    return all(getattr(one, name) == getattr(other, name) for name in ENDS)


def _check_no_prize_is_won(run: Run) -> None:
    standings = Standings(run.tournament, run.now)
    if not standings.is_provisional and any(
        finish.prize_minor for finish in standings.finishes.values()
    ):
        run.refuse_unless_overruled(
            _("Players have won prizes, which another flight would take away.")
        )


def _create(tournament: Tournament, day: int, terms: FlightTerms) -> Flight:
    taken = {other.letter for other in tournament.flights_of(day)}
    letter = next((candidate for candidate in ascii_lowercase if candidate not in taken), None)
    if letter is None:
        raise Refused(_("A tournament has at most 26 starting flights."))
    room = {name: getattr(tournament.flight.room, name) for name in ROOM_TERMS}
    flight = Flight.objects.create(
        tournament=tournament,
        day=day,
        letter=letter,
        room=Room.objects.create(**room),
        clock_remaining_ms=at_start(tournament.shared_levels).remaining_ms,
        registration_override=None if day == 1 else False,
        **dict(terms),
    )
    tournament.all_flights = sorted(
        [*tournament.all_flights, flight], key=lambda other: (other.day, other.letter)
    )
    return flight


def _flight_at(run: Run, address: str) -> Flight:
    for flight in run.tournament.all_flights:
        if flight.address == (address or run.flight.address):
            return flight
    raise Missing(_("This tournament has no flight “{slug}”.").format(slug=address))


def _change(run: Run, flight: Flight, changes: Mapping[str, Any]) -> FlightChanged:
    old, label = flight.terms, flight.label
    new = FlightTerms.model_validate(dict(old) | dict(changes))
    changed = {name: value for name, value in new if value != getattr(old, name)}
    if not changed:
        raise Refused(_("Nothing has changed."))
    if flight.opened_at and {"second_bag", "late_entries"} & changed.keys():
        message = _("{flight} has opened with those terms. Undo that first.")
        raise Refused(message.format(flight=label))
    if flight.phase in (Phase.BAGGING, Phase.ENDED) and "last_level" in changed:
        raise Refused(_("Play has stopped in {flight}. Undo that first.").format(flight=label))
    flight_changes = dict(changed)
    if flight.is_first and "starts_at" in flight_changes:
        run.save_tournament(starts_at=flight_changes.pop("starts_at"))
    save(flight, flight_changes)
    _check_terms(run, flight, changed)
    return FlightChanged(
        flight=flight.pk,
        label=label,
        before=old.model_dump(mode="json", include=set(changed)),
        after=new.model_dump(mode="json", include=set(changed)),
    )


def _check_terms(run: Run, flight: Flight, new: Collection[str]) -> None:
    tournament = run.tournament
    if flight.last_level and "last_level" in new:
        position = structure.position_of(tournament.shared_levels, flight.last_level)
        if position is None:
            raise Invalid(_("The structure has no level {n}.").format(n=flight.last_level))
        if position < flight.clock_at(run.now).position:
            message = _("The clock is past level {n} in {flight}.")
            raise Refused(message.format(n=flight.last_level, flight=flight.label))
    if flight.day == 1 and flight.late_entries:
        raise Invalid(_("A starting flight takes entries until its registration closes."))
    if flight.day != 2 and (flight.second_bag != "best" or flight.second_bag_minor):
        raise Invalid(_("What becomes of a second bag is a term of Day 2."))
    if flight.second_bag == "sum" and flight.second_bag_minor:
        raise Invalid(_("No bag is given up where they are added together, so none is paid for."))
    if any(getattr(flight, name) for name in CASHES) and CASHES.intersection(new):
        _check_min_cash(run, flight)
    in_the_money = any(other.paid_percent for other in tournament.all_flights)
    if in_the_money and any(other.late_entries for other in tournament.all_flights):
        raise Refused(_("After flights that end in the money, a late entry would buy a prize."))


def _check_min_cash(run: Run, flight: Flight) -> None:
    tournament = run.tournament
    if flight.day != 1 or not flight.next_day or tournament.seat_minor:
        message = _(
            "Only a starting flight with a Day 2 can have a bubble, and not in a satellite."
        )
        raise Invalid(message)
    if not (flight.paid_percent and flight.min_cash_minor):
        raise Invalid(_("Give both the share that is paid and the minimum cash, or neither."))
    funded = tournament.guarantee_minor or tournament.added_minor
    if flight.min_cash_minor * flight.paid_percent >= tournament.buy_in_minor * 100 and not funded:
        message = _("Paying {cash} to {percent:f}% of the field would take all that it put in.")
        cash, percent = tournament.money(flight.min_cash_minor), flight.paid_percent.normalize()
        raise Invalid(message.format(cash=cash, percent=percent))


def _remove(run: Run, ids: Sequence[int]) -> None:
    tournament = run.tournament
    going = [flight for flight in tournament.all_flights if flight.pk in ids]
    staying = [flight for flight in tournament.all_flights if flight.pk not in ids]
    for flight in going:
        if flight.is_first or flight == run.flight:
            raise Refused(_("The first flight stays, and no flight can remove itself."))
        if flight.stints.filter(entry__void=False).exists():
            raise Refused(_("{flight} has entries.").format(flight=flight.label))
        if flight.clock.running:
            raise Refused(_("Pause the clock of {flight} first.").format(flight=flight.label))
    for day in {flight.day for flight in going} - {flight.day for flight in staying}:
        if any(flight.day > day for flight in staying):
            raise Refused(_("Remove the later days first."))
    tournament.all_flights = staying
    for flight in (flight for flight in going if flight.is_needed):
        raise Refused(_("The flights before Day {day} need it.").format(day=flight.day))
    Flight.objects.filter(pk__in=ids).update(void=True)
