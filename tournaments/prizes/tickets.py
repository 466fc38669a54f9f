"""Satellite tickets as the desk sees them: which one a code means, and who holds one."""

import re
from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from common.bulk import batches
from players import member_cards
from tournaments.models import Entry, Ticket, Tournament
from tournaments.models.money import CODE_LENGTH, CODE_LETTERS

CODE = re.compile(f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}")


def code_in(text: str) -> str:
    """However it was typed or scanned. Empty if no ticket could have it."""
    code = "".join(member_cards.unwrapped(text).upper().split())
    return code if CODE.fullmatch(code) else ""


def looks_like_a_code(text: str) -> bool:
    """A mistyped code is no ticket's. “Margaret” and “Stefan 22” have no digit before a letter."""
    return bool(re.search("[0-9][A-Z]", code_in(text)))


def with_code(text: str) -> Ticket | None:
    """Whether or not it can still be used."""
    code = code_in(text)
    found = Ticket.objects.select_related("won_by__player", "won_by__tournament")
    return found.filter(code=code).first() if code else None


def why_not(event: Tournament, ticket: Ticket) -> str:
    """What keeps it from paying here, and cannot be overruled. Empty if nothing does."""
    won_in = ticket.won_by.tournament
    if spent := ticket.spent:
        return _("That ticket has been used, for {event}.").format(event=spent.tournament.name)
    if ticket.withdrawn:
        said = _("That ticket is no longer valid, since the results of {event} were corrected.")
        return said.format(event=won_in.name)
    if won_in.currency != event.currency:
        return _("That ticket is in {currency}.").format(currency=won_in.currency)
    if won_in.pk == event.pk:
        return _("That ticket was won in this event, and is for another.")
    return ""


def is_for(event: Tournament, ticket: Ticket) -> bool:
    return ticket.target in ("", event.slug)


def held_by(event: Tournament, player_ids: Iterable[int | None]) -> dict[int | None, Ticket]:
    """By player, the ticket that would pay for an entry. One made for this event goes first."""
    if not event.entry_price:
        return {}
    return {
        ticket.won_by.player_id: ticket
        for batch in batches(filter(None, player_ids))
        for ticket in _usable(event).filter(won_by__player__in=batch).order_by("target", "-id")
    }


def for_re_entry(event: Tournament, entry: Entry) -> Ticket | None:
    may = event.max_reentries != 0
    return held_by(event, [entry.player_id]).get(entry.player_id) if may else None


def _usable(event: Tournament) -> QuerySet[Ticket]:
    found = Ticket.objects.filter(
        withdrawn=False, target__in=["", event.slug], won_by__tournament__currency=event.currency
    )
    return (
        found.exclude(spent_on__void=False)
        .exclude(won_by__tournament=event)
        .select_related("won_by__player")
    )
