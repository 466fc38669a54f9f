"""Refusing a flight's terms where they contradict each other, or what has been played."""

from collections.abc import Collection

from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from tournaments.log.run import Run
from tournaments.models import Flight, Tournament
from tournaments.rules import structure

CASHES = {"paid_percent", "min_cash_minor"}


def check_terms(run: Run, flight: Flight, new: Collection[str]) -> None:
    tournament = run.tournament
    if flight.last_level and "last_level" in new:
        position = structure.position_of(tournament.shared_levels, flight.last_level)
        if position is None:
            raise Invalid(_("The structure has no level {n}.").format(n=flight.last_level))
        if position < flight.clock_at(run.now).position:
            message = _("The clock is past level {n} in {flight}.")
            raise Refused(message.format(n=flight.last_level, flight=flight.label))
    letters = {later.letter for later in tournament.flights_of(flight.day + 1)}
    if "next_letter" in new and flight.next_letter not in {"a", *letters}:
        day = f"{flight.day + 1}{flight.next_letter.upper()}"
        raise Invalid(_("There is no Day {day}.").format(day=day))
    check_all_are_fed(tournament)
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


def check_all_are_fed(tournament: Tournament) -> None:
    for flight in tournament.flights_of(2):
        if not flight.feeders:
            message = _("No flight would feed {flight}. Remove it, or choose other flights.")
            raise Refused(message.format(flight=flight.label))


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
