"""Planning a tournament's flights and days."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import ascii_lowercase
from typing import Annotated, Any

from pydantic import Field

from accounts.models import Role
from common.failures import Missing
from common.field_types import Count, Name
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from tables.models import Room
from tournaments.flights.commands import plan_checks
from tournaments.log import played_templates
from tournaments.log.body import Body
from tournaments.log.facts import Fact, touch_keys
from tournaments.log.run import Run, last_seen_columns, save
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Flight, Phase, Tournament
from tournaments.rules.clock import at_start
from tournaments.rules.flights import MOST_DAYS, FlightTerms
from tournaments.rules.terms import ROOM_TERMS, Terms
from tournaments.state.standings import Standings

ENDS = ("last_level", "plays_down_to")  # the terms that say when a flight stops
# The terms that a new starting flight copies from the first.
COPIED_TERMS = (*ENDS, "paid_percent", "min_cash_minor", "repeat_players")

Slug = Annotated[Name, Field(description="A flight's slug")]


class FlightsAdded(Fact):
    kind = "flights_added"
    stores_titles = True
    shared_key_prefixes = ("flight:",)
    flights: list[int]
    labels: list[str]
    rerouted: dict[int, str] = {}  # the earlier `next_letter` of each flight that now feeds these

    def sentence(self, words: Words) -> str:
        return _("Added {flights}.").format(flights=words.join(self.labels, str))

    def touched(self) -> set[str]:
        return touch_keys("flight", [*self.flights, *self.rerouted])

    def undo(self, run: Run) -> None:
        for flight in run.tournament.all_flights:
            if flight.pk in self.rerouted:
                save(flight, {"next_letter": self.rerouted[flight.pk]})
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
            "level_minutes": _("the length of its levels"),
            "next_letter": _("where its bags go"),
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
    fed_by: list[Slug] = Field(
        default=[], max_length=26, description="For another Day 2: the flights whose bags go to it"
    )


@command("flights", Role.DIRECTOR, creates=True)
def add_flight(run: Run, body: NewFlight) -> FlightsAdded:
    """Add a starting flight, or the next day. A second starting flight brings Day 2 with it.

    A starting flight ends and pays as the first one does, unless you say otherwise. With `day` 2
    and `fed_by`, it adds Day 2B, and Day 3 to merge the two.

    The answer adds the slugs that were `added`.
    """
    tournament, terms = run.tournament, body.given()
    first, last = tournament.all_flights[0], tournament.all_flights[-1]
    check_format(tournament.terms, has_flights=True)
    feeders = [_flight_at(run, address) for address in body.fed_by]
    splits = body.day == 2 and bool(tournament.flights_of(2))
    if (body.day == 1 or splits) and any(flight.opened_at for flight in tournament.all_flights):
        raise Refused(_("Day 2 has begun, so it is too late for another flight."))
    if feeders and not (splits and all(flight.day == 1 for flight in feeders)):
        raise Invalid(_("Only another Day 2 is fed by chosen flights, which are starting flights."))
    if splits and feeders:
        day_two = tournament.flights_of(2)[0].terms
        terms = day_two.model_dump(exclude={"name", "starts_at"}) | terms
    elif splits:
        raise Refused(
            _(
                "The next day to add is Day {day}. For another Day 2, say which flights feed it."
            ).format(day=last.day + 1)
        )
    elif body.day == 1:
        _check_no_prize_is_won(run)
        terms = {name: getattr(first, name) for name in COPIED_TERMS} | terms
    elif body.day != last.day + 1:
        raise Refused(_("The next day to add is Day {day}.").format(day=last.day + 1))
    elif body.day > MOST_DAYS:
        raise Refused(_("A tournament has at most {most} days.").format(most=MOST_DAYS))
    later_day: dict[str, Any] = {"repeat_players": tournament.max_reentries != 0}
    routes = {flight: flight.next_day for flight in tournament.flights_of(1)} if splits else {}
    added = [_create(tournament, body.day, FlightTerms(**later_day | terms))]
    if (body.day == 1 or splits) and not tournament.flights_of(body.day + 1):
        added.append(_create(tournament, body.day + 1, FlightTerms(**later_day)))
    rerouted = {}
    for flight, following in (routes | dict.fromkeys(feeders, added[0])).items():
        if following and following.letter != flight.next_letter:
            rerouted[flight.pk] = flight.next_letter
            save(flight, {"next_letter": following.letter})
    for flight in added:
        plan_checks.check_terms(run, flight, FlightTerms.model_fields)
    return FlightsAdded(
        flights=[flight.pk for flight in added],
        labels=[flight.label for flight in added],
        rerouted=rerouted,
    )


class FlightChanges(GivenFlightTerms):
    flight: Slug = ""
    end_alike: bool = Field(default=False, description="The other starting flights end as it does")


@command("flights/change", Role.DIRECTOR, after_finish=True)
def change_flight(run: Run, body: FlightChanges) -> FlightChanged:
    """Change the terms that are given, for the flight with that slug or else for this one.

    With `end_alike`, each other starting flight that has not stopped takes its `last_level` and
    `plays_down_to`.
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
    """Remove a flight or a day that has no entries.

    Send it to another flight's slug. It cannot be undone.
    """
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
    save(tournament.flight, {"clock_remaining_ms": at_start(tournament.levels).remaining_ms})
    for flight in rest:
        starts_at = None
        if tournament.starts_at and original.starts_at and flight.starts_at:
            # Subtract local times, so that a daylight saving change does not shift a flight's hour.
            was, start = (
                at.astimezone(original.zone) for at in (flight.starts_at, original.starts_at)
            )
            starts_at = tournament.starts_at.astimezone(tournament.zone) + (was - start)
        terms = flight.terms.model_copy(update={"starts_at": starts_at})
        _create(tournament, flight.day, terms, flight.letter if flight.day > 1 else "")


def check_format(terms: Terms, has_flights: bool) -> None:
    if has_flights and (terms.format != "standard" or terms.target_chips):
        raise Invalid(_("A shootout, a bracket or a milestone satellite has no flights or Day 2."))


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


def _create(tournament: Tournament, day: int, terms: FlightTerms, letter: str = "") -> Flight:
    taken = {other.letter for other in tournament.flights_of(day)}
    letter = letter or next((free for free in ascii_lowercase if free not in taken), "")
    if not letter:
        raise Refused(_("A tournament has at most 26 starting flights."))
    room = {name: getattr(tournament.flight.room, name) for name in ROOM_TERMS}
    flight = Flight(
        tournament=tournament,
        day=day,
        letter=letter,
        room=Room.objects.create(**room),
        registration_override=None if day == 1 else False,
        **dict(terms),
    )
    flight.clock_remaining_ms = at_start(flight.levels).remaining_ms
    flight.save()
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
        message = _("{flight} has opened with those settings. Undo that first.")
        raise Refused(message.format(flight=label))
    if (
        flight.phase in (Phase.BAGGING, Phase.ENDED)
        and {"last_level", "level_minutes"} & changed.keys()
    ):
        raise Refused(_("Play has stopped in {flight}. Undo that first.").format(flight=label))
    following = run.tournament.flights_of(flight.day + 1)
    if "next_letter" in changed and any(later.opened_at for later in following):
        raise Refused(_("The next day has begun, so the bags cannot go elsewhere."))
    clock, length = (
        flight.clock_at(run.now),
        flight.levels[flight.clock_at(run.now).position].seconds,
    )
    flight_changes = dict(changed)
    if flight.is_first and "starts_at" in flight_changes:
        run.save_tournament(starts_at=flight_changes.pop("starts_at"))
    save(flight, flight_changes)
    if "level_minutes" in changed:  # the level on the clock keeps the same share of its time
        left = clock.remaining_ms * flight.levels[clock.position].seconds // length
        resized = replace(clock, remaining_ms=left)
        run.move_clock_of(flight, resized, **last_seen_columns(resized))
    plan_checks.check_terms(run, flight, changed)
    return FlightChanged(
        flight=flight.pk,
        label=label,
        before=old.model_dump(mode="json", include=set(changed)),
        after=new.model_dump(mode="json", include=set(changed)),
    )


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
    if any(flight.opened_at for flight in staying if flight.day in {gone.day for gone in going}):
        raise Refused(_("That day has begun, so none of its flights can be removed."))
    plan_checks.check_all_are_fed(tournament)
    Flight.objects.filter(pk__in=ids).update(void=True)
