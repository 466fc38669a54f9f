"""Bounties that are waiting: for a draw, or for the name of whoever won them."""

from django.db.models import F

from tournaments.models import Tournament
from tournaments.models.entries import EntryQuerySet
from tournaments.standings import Standings
from tournaments.totals import heads


def planned_stage(standings: Standings) -> int:
    """The players left when it begins, each of whom has an envelope."""
    return min(
        standings.contenders, max(2, standings.tournament.mystery_from or standings.paid_places)
    )


def stage(standings: Standings) -> int:
    return standings.tournament.envelopes.count() or planned_stage(standings)


def undrawn(standings: Standings) -> EntryQuerySet:
    """Those who have gone out in the stage and have no envelope yet, the first out first."""
    event, out = standings.tournament, standings.tournament.entries.out()
    if not event.has_mystery or event.finalised_at or standings.is_provisional:
        return out.none()
    # Counted from the envelopes, so that whoever is left has one however busts are corrected.
    drawn = event.envelopes.exclude(entry=None).count()
    due = max(0, stage(standings) - drawn - standings.players_left)
    latest = out.filter(envelope=None).order_by(F("bust_order").desc(), "id")[:due]
    return (
        out.filter(pk__in=latest.values("pk")).select_related("player").order_by("bust_order", "id")
    )


def to_draw(standings: Standings) -> EntryQuerySet:
    """Of the undrawn, those for whom somebody is named to draw."""
    return undrawn(standings).exclude(knocked_out_by=None)


def sealed(tournament: Tournament) -> list[int]:
    """The envelopes that are left, the largest first."""
    return list(
        tournament.envelopes.filter(entry=None)
        .order_by("id")
        .values_list("amount_minor", flat=True)
    )


def uncredited(standings: Standings) -> EntryQuerySet:
    """Those who are out with a bounty to give, and nobody named as its winner."""
    event = standings.tournament
    if event.has_mystery:
        return undrawn(standings).filter(knocked_out_by=None)
    out = event.entries.out().filter(knocked_out_by=None).select_related("player")
    on_heads = heads(event.ledger.filter(entry__in=out)) if event.bounty_minor else ()
    return out.filter(pk__in=list(on_heads)[:5000]).order_by("-bust_order")
