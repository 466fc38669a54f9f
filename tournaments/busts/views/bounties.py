"""Bounties that wait for a name or a draw, and the envelopes."""

from django.http import HttpResponse

from accounts.models import Role
from tournaments.busts import lost_stacks
from tournaments.prizes.views.payouts import bands
from tournaments.state import listings, mystery
from tournaments.state.nameless import Nameless
from tournaments.web.visits import StaffVisit, staff_page

MOST_UNSEATED_SHOWN = 30


@staff_page()
def bounties(visit: StaffVisit) -> HttpResponse:
    standings, envelopes = visit.standings, visit.tournament.envelopes
    drawn = (
        envelopes.exclude(entry=None).select_related("entry__player").order_by("-drawn_at", "-id")
    )
    shown = list(drawn[:50])
    winners = listings.eliminators(
        visit.tournament, [envelope.entry for envelope in shown if envelope.entry]
    )
    spare = mystery.Draws(standings).spare
    return visit.show(
        "busts/bounties",
        tab="cage",
        uncredited=mystery.uncredited(standings)[:50],
        undrawn=mystery.to_draw(standings)[:50],
        stage=mystery.stage(standings),
        pool=mystery.still_to_win(standings),
        sealed=bands(mystery.sealed(standings)),
        drawn=[
            (envelope, winners.get(envelope.entry_id or 0, []), envelope.entry_id in spare)
            for envelope in shown
        ],
    )


@staff_page(Role.FLOOR, Role.CASHIER)
def credit_sheet(visit: StaffVisit, entry_id: int) -> HttpResponse:
    """Ask who knocked a player out.

    Offer the players at their last table, or a search's results.
    """
    entry = visit.entry(entry_id)
    candidates = listings.find(visit.tournament, visit.query, anywhere=True).exclude(
        number=entry.number
    )
    # Players who were only counted in are interchangeable, so one who wins a bounty needs a name.
    nameless = Nameless.unseated(visit.tournament)
    alike = set(nameless.blank) - {entry.pk} if visit.tournament.bounty_minor else set()
    candidates = candidates.filter(stints__flight=entry.flight_id).exclude(pk__in=alike)
    if not visit.query:
        table = entry.occupant.moved_from_table or 0
        there = candidates.filter(
            stint__flight=entry.flight_id, stint__occupant__table__number=table
        )
        candidates = there if there.exists() else candidates.still_in()
    stacks = lost_stacks.of(entry)
    if not stacks:  # they were reinstated after the page was drawn
        return visit.show("busts/credit_sheet", entry=entry)
    asked = [lost for lost in stacks if (lost.rebuy or 0) == visit.number("before_rebuy")]
    unnamed = [lost for lost in stacks if lost.bust and not lost.bust.eliminated_by]
    stack = (asked or unnamed or stacks)[-1]
    named = stack.bust.eliminated_by if stack.bust else []
    shown = list(listings.by_standing(visit.standings, candidates)[:MOST_UNSEATED_SHOWN])
    missing = visit.tournament.entries.filter(pk__in=set(named) - {other.pk for other in shown})
    return visit.show(
        "busts/credit_sheet",
        entry=entry,
        others=[*missing.select_related("player"), *shown],
        stacks=stacks,
        asks_a_name=bool(alike),
        stack=stack,
        named=named,
    )
