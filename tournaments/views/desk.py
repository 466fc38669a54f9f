"""The cashier's desk, the list of players, and slips."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.http import HttpResponse

from accounts.models import Role
from tournaments import directory, listings, totals
from tournaments.cage import accounts, waiting
from tournaments.commands.entries import PlayersEntered
from tournaments.commands.rebuys import AddedOn, AddOnsSold, ExtraSold, Rebought, extras_of
from tournaments.commands.withdrawals import PlayerUnregistered
from tournaments.models import Entry, Player, Sale, Ticket
from tournaments.views.floor import MOVES_STAY_LISTED, entry_of
from tournaments.views.log import latest
from tournaments.views.pages import StaffVisit, staff_page

SINGLE_SALES = (PlayersEntered.kind, Rebought.kind, AddedOn.kind, ExtraSold.kind)
SALES = (*SINGLE_SALES, PlayerUnregistered.kind, AddOnsSold.kind)
MOST_WAITING = 12
MOST_MATCHES = 7


@dataclass(frozen=True, slots=True)
class Customer:
    player: Player | None  # None for a numbered placeholder
    entry: Entry | None  # their latest in this flight
    last_played: datetime | None = None
    ticket: Ticket | None = None
    elsewhere: listings.Line | None = None  # in another flight

    def answers_to(self, typed: str) -> bool:
        if self.player and typed in (
            self.player.email.casefold(),
            self.player.member_number.casefold(),
        ):
            return True
        return bool(
            self.entry
            and (typed == self.entry.name.casefold() or listings.SEAT_TYPED.fullmatch(typed))
        )


@staff_page(Role.CASHIER)
def desk(visit: StaffVisit) -> HttpResponse:
    own = {"event__user": visit.actor.user_id, "event__link": visit.actor.link_id}
    sold = listings.receipts(visit.tournament).filter(
        **own,
        event__flight=visit.tournament.flight,
        event__kind__in=SINGLE_SALES,
        event__undone_by=None,
    )
    receipt = sold.order_by("number").last()
    if receipt and (not receipt.entry.is_in or receipt.event.receipts.count() > 1):
        receipt = None
    alternates, unconfirmed = (
        waiting.alternates(visit.standings),
        waiting.unconfirmed(visit.standings),
    )
    return visit.show(
        "desk",
        receipt=receipt,
        entry=receipt.entry if receipt else None,
        waiting=alternates[:MOST_WAITING] + unconfirmed[:MOST_WAITING],
        more_waiting=max(0, len(alternates) - MOST_WAITING)
        + max(0, len(unconfirmed) - MOST_WAITING),
        log=latest(visit, 6, kind__in=SALES),
        till=totals.cash_taken(visit.standings.balances),
    )


@staff_page(Role.CASHIER)
def desk_matches(visit: StaffVisit) -> HttpResponse:
    customers = _customers(visit) if visit.query else []
    typed = directory.name_key(visit.query)
    namesakes = [each for each in customers if each.player and each.player.name_key == typed]
    # Enter sells at once only on a whole name or number: "Dan" may be new, and not Daniel.
    exact = namesakes or [each for each in customers if each.answers_to(typed)]
    signed_up = [
        waiting.place_of(visit.standings, each)
        for each in visit.tournament.flight.sign_ups.waiting().order_by("id")
        if typed and typed in directory.name_key(each.name)
    ][:MOST_MATCHES]
    free = visit.standings.free_seats
    return visit.show(
        "parts/desk_matches",
        customers=customers,
        signed_up=signed_up,
        ticket=_tickets(visit).filter(code=visit.query.upper()).first(),
        full=free is not None and free <= visit.tournament.flight.sign_ups.alternates().count(),
        picked=exact[0] if len(exact) == 1 and not signed_up else None,
        namesake=bool(namesakes),
        is_a_name=any(letter.isalpha() for letter in typed) and not _is_a_reference(typed),
    )


def _tickets(visit: StaffVisit) -> QuerySet[Ticket]:
    """Those that could pay for an entry here."""
    event = visit.tournament
    usable = Ticket.objects.filter(
        target__in=["", event.slug], won_by__tournament__currency=event.currency
    )
    return (
        usable.exclude(spent_on__void=False)
        .exclude(won_by__tournament=event)
        .select_related("won_by__player")
    )


def _is_a_reference(typed: str) -> bool:
    """An email or a seat, which must not become a new player's public name."""
    return "@" in typed or bool(listings.SEAT_TYPED.fullmatch(typed))


def _customers(visit: StaffVisit) -> list[Customer]:
    entries = visit.tournament.entries.standing().with_seats().current_last()
    # Someone whose every entry was taken back was probably a slip of the keys.
    own = Entry.objects.filter(player=OuterRef("pk"))
    real = Exists(own.standing()) | ~Exists(own) | Q(name_key=directory.name_key(visit.query))
    players = list(directory.search(visit.query).filter(real)[:MOST_MATCHES])
    here: dict[int | None, Entry] = {}
    away: dict[int | None, Entry] = {}
    for entry in entries.filter(player__in=players):
        (here if entry.flight_id == visit.tournament.flight.pk else away)[entry.player_id] = entry
    lines = {each.entry.player_id: each for each in listings.lines(visit.standings, away.values())}
    elsewhere = (
        Entry.objects.standing().filter(player__in=players).exclude(tournament=visit.tournament)
    )
    played = dict(elsewhere.values_list("player").annotate(Max("created_at")).order_by())
    tickets = {
        each.won_by.player_id: each for each in _tickets(visit).filter(won_by__player__in=players)
    }
    found = [
        Customer(p, here.get(p.pk), played.get(p.pk), tickets.get(p.pk), lines.get(p.pk))
        for p in players
    ]
    # Placeholders, and whoever sits in a seat typed as 4-7.
    others = listings.find(visit.tournament, visit.query).exclude(player__in=players).order_by("id")
    by_number = {entry.number: entry for entry in others[: MOST_MATCHES * 3]}
    found += [Customer(entry.player, entry) for entry in by_number.values()]
    return found[:MOST_MATCHES]


@staff_page()
def players(visit: StaffVisit) -> HttpResponse:
    found = listings.by_standing(listings.find(visit.tournament, visit.query))
    page = visit.page_of(found)
    return visit.show("players", page=page, lines=listings.lines(visit.standings, page))


@staff_page()
def player_sheet(visit: StaffVisit, entry_id: int) -> HttpResponse:
    entry = entry_of(visit, entry_id)
    visit = visit.in_flight(entry.flight_id)
    return visit.show(
        "sheets/player",
        entry=entry,
        line=listings.lines(visit.standings, [entry])[0],
        paid=_paid(entry),
        due=accounts.statement_of(visit.standings, entry),
        extras=extras_of(entry),
        rebuys=totals.bought(entry, Sale.REBUY),
        add_ons=totals.bought(entry, Sale.ADD_ON),
    )


@staff_page()
def slips(visit: StaffVisit) -> HttpResponse:
    """For one entry, for those who have just moved, or for everyone."""
    asked = visit.request.GET
    entries = listings.by_name(visit.tournament.field.still_in().with_seats())
    if "moved" in asked:
        entries = listings.recently_moved(visit.standings, MOVES_STAY_LISTED)
    elif asked.get("entry", "").isdecimal():
        entries = entries.filter(pk=int(asked.get("entry", "")[:18]))
    page = visit.page_of(entries, 120)
    standing = listings.receipts(visit.tournament).filter(event__undone_by=None).order_by("number")
    receipt = standing.filter(entry=page[0]).first() if "entry" in asked and page else None
    return visit.show("print/slips", page=page, moved="moved" in asked, receipt=receipt)


def _paid(entry: Entry) -> int:
    return totals.cash_taken(totals.balances(entry.ledger.all()))
