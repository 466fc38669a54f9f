"""Bounties that wait for a name or a draw, and the envelopes."""

from django.http import HttpResponse

from accounts.models import Role
from tournaments import listings
from tournaments.cage import lost_stacks, mystery
from tournaments.views.floor import MOST_UNSEATED_SHOWN
from tournaments.views.pages import StaffVisit, staff_page
from tournaments.views.payouts import bands


@staff_page()
def bounties(visit: StaffVisit) -> HttpResponse:
    standings, envelopes = visit.standings, visit.tournament.envelopes
    drawn = (
        envelopes.exclude(entry=None).select_related("entry__player").order_by("-drawn_at", "-id")
    )
    shown = list(drawn[:50])
    winners = listings.eliminators(visit.tournament, [each.entry for each in shown if each.entry])
    spare = mystery.Draws(standings).spare
    return visit.show(
        "cage/bounties",
        tab="cage",
        uncredited=mystery.uncredited(standings)[:50],
        undrawn=mystery.to_draw(standings)[:50],
        stage=mystery.stage(standings),
        pool=mystery.still_to_win(standings),
        sealed=bands(mystery.sealed(standings)),
        drawn=[(e, winners.get(e.entry_id or 0, []), e.entry_id in spare) for e in shown],
    )


@staff_page(Role.FLOOR, Role.CASHIER)
def credit_sheet(visit: StaffVisit, entry_id: int) -> HttpResponse:
    """Those at the table that the player left, or whoever is searched for."""
    entry = visit.entry(entry_id)
    found = listings.find(visit.tournament, visit.query, anywhere=True).exclude(number=entry.number)
    # Players who have only been counted in are alike, so one who wins a bounty is given a name.
    alike = set(visit.tally.unseated.blank) - {entry.pk} if visit.tournament.bounty_minor else set()
    found = found.filter(stints__flight=entry.flight_id).exclude(pk__in=alike)
    if not visit.query:
        table = entry.occupant.moved_from_table or 0
        there = found.filter(stint__flight=entry.flight_id, stint__occupant__table__number=table)
        found = there if there.exists() else found.still_in()
    stacks = lost_stacks.of(entry)
    if not stacks:  # they were reinstated after the page was drawn
        return visit.show("sheets/credit", entry=entry)
    asked = [each for each in stacks if (each.rebuy or 0) == visit.number("before_rebuy")]
    unnamed = [each for each in stacks if each.bust and not each.bust.eliminated_by]
    stack = (asked or unnamed or stacks)[-1]
    named = stack.bust.eliminated_by if stack.bust else []
    shown = list(listings.by_standing(found)[:MOST_UNSEATED_SHOWN])
    missing = visit.tournament.entries.filter(pk__in=set(named) - {each.pk for each in shown})
    return visit.show(
        "sheets/credit",
        entry=entry,
        others=[*missing.select_related("player"), *shown],
        stacks=stacks,
        asks_a_name=bool(alike),
        stack=stack,
        named=named,
    )
