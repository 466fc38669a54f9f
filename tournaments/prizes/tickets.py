"""Satellite tickets as the desk sees them: finding one by its code or by its holder."""

import re
from collections.abc import Iterable

from django.db.models import QuerySet

from common.bulk import batches
from engine.translation import gettext as _
from players import member_cards
from tournaments.models import Entry, Ticket, Tournament
from tournaments.models.money import CODE_LENGTH, CODE_LETTERS

CODE = re.compile(f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}")


def code_in(text: str) -> str:
    """The ticket code in typed or scanned text. Empty if the text does not have a code's form."""
    code = "".join(member_cards.unwrapped(text).upper().split())
    return code if CODE.fullmatch(code) else ""


def looks_like_a_code(text: str) -> bool:
    """Whether text is probably a ticket code, even a mistyped one, and so not a name.

    Names such as “Margaret” and “Stefan 22” have a code's form, but no digit before a letter.
    """
    return bool(re.search("[0-9][A-Z]", code_in(text)))


def with_code(text: str) -> Ticket | None:
    """The ticket with this code, even if it has been used or withdrawn."""
    code = code_in(text)
    tickets = Ticket.objects.select_related("won_by__player", "won_by__tournament")
    return tickets.filter(code=code).first() if code else None


def why_unusable(tournament: Tournament, ticket: Ticket) -> str:
    """Why the ticket cannot pay for an entry here, or empty if it can. Nobody can overrule this."""
    won_in = ticket.won_by.tournament
    if spent := ticket.spent:
        return _("That ticket has been used, for {event}.").format(event=spent.tournament.name)
    if ticket.withdrawn:
        message = _("That ticket is no longer valid, since the results of {event} were corrected.")
        return message.format(event=won_in.name)
    if won_in.currency != tournament.currency:
        return _("That ticket is in {currency}.").format(currency=won_in.currency)
    if won_in.pk == tournament.pk:
        return _("That ticket was won in this event, and is for another.")
    return ""


def is_for(tournament: Tournament, ticket: Ticket) -> bool:
    return ticket.target in ("", tournament.slug)


def held_by(tournament: Tournament, player_ids: Iterable[int | None]) -> dict[int | None, Ticket]:
    """By player id, the ticket that would pay for an entry.

    A ticket made for this tournament is preferred to one that can be used anywhere.
    """
    if not tournament.entry_price:
        return {}
    return {
        ticket.won_by.player_id: ticket
        for batch in batches(filter(None, player_ids))
        if Ticket.objects.filter(won_by__player__in=batch).exists()  # far quicker, and seldom true
        for ticket in _usable(tournament).filter(won_by__player__in=batch).order_by("target", "-id")
    }


def for_re_entry(tournament: Tournament, entry: Entry) -> Ticket | None:
    allowed = tournament.max_reentries != 0
    return held_by(tournament, [entry.player_id]).get(entry.player_id) if allowed else None


def _usable(tournament: Tournament) -> QuerySet[Ticket]:
    tickets = Ticket.objects.filter(
        withdrawn=False,
        target__in=["", tournament.slug],
        won_by__tournament__currency=tournament.currency,
    )
    return (
        tickets.exclude(spent_on__void=False)
        .exclude(won_by__tournament=tournament)
        .select_related("won_by__player")
    )
