"""The cashier's desk, the list of players, and slips."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, Max, OuterRef, Q
from django.http import HttpResponse

from accounts.models import Role
from tournaments import directory, listings, standings
from tournaments.commands.entries import PlayersEntered, PlayerUnregistered
from tournaments.commands.rebuys import AddedOn, Rebought
from tournaments.models import Entry, Player, Sale
from tournaments.views.floor import MOVES_STAY_LISTED, entry_of
from tournaments.views.log import latest
from tournaments.views.pages import StaffVisit, staff_page

SALES = (PlayersEntered.kind, PlayerUnregistered.kind, Rebought.kind, AddedOn.kind)
MOST_MATCHES = 7


@dataclass(frozen=True, slots=True)
class Customer:
    player: Player | None  # None for a numbered placeholder
    entry: Entry | None  # their latest in this tournament
    last_played: datetime | None = None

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
    own = visit.tournament.events.filter(
        kind=PlayersEntered.kind, user=visit.actor.user_id, link=visit.actor.link_id, undone_by=None
    )
    last = own.order_by("sequence").last()
    sold = last.data["entries"] if last and len(last.data["entries"]) == 1 else []
    entry = visit.tournament.entries.still_in().with_seats().filter(pk__in=sold).first()
    return visit.show(
        "desk",
        entry=entry,
        paid=_paid(entry) if entry else 0,
        log=latest(visit, 6, kind__in=SALES),
        till=standings.cash_taken(visit.standings.balances),
    )


@staff_page(Role.CASHIER)
def desk_matches(visit: StaffVisit) -> HttpResponse:
    customers = _customers(visit) if visit.query else []
    typed = directory.name_key(visit.query)
    namesakes = [each for each in customers if each.player and each.player.name_key == typed]
    # Enter sells at once only on a whole name or number: "Dan" may be new, and not Daniel.
    exact = namesakes or [each for each in customers if each.answers_to(typed)]
    return visit.show(
        "parts/desk_matches",
        customers=customers,
        picked=exact[0] if len(exact) == 1 else None,
        namesake=bool(namesakes),
        is_a_name=any(letter.isalpha() for letter in typed) and not _is_a_reference(typed),
    )


def _is_a_reference(typed: str) -> bool:
    """An email or a seat, which must not become a new player's public name."""
    return "@" in typed or bool(listings.SEAT_TYPED.fullmatch(typed))


def _customers(visit: StaffVisit) -> list[Customer]:
    entries = visit.tournament.entries.standing().with_seats().order_by("id")
    # Someone whose every entry was taken back was probably a slip of the keys.
    own = Entry.objects.filter(player=OuterRef("pk"))
    real = Exists(own.standing()) | ~Exists(own) | Q(name_key=directory.name_key(visit.query))
    players = list(directory.search(visit.query).filter(real)[:MOST_MATCHES])
    latest_entry = {entry.player_id: entry for entry in entries.filter(player__in=players)}
    elsewhere = (
        Entry.objects.standing().filter(player__in=players).exclude(tournament=visit.tournament)
    )
    played = dict(elsewhere.values_list("player").annotate(Max("created_at")).order_by())
    found = [Customer(each, latest_entry.get(each.pk), played.get(each.pk)) for each in players]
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
    return visit.show(
        "sheets/player",
        entry=entry,
        line=listings.lines(visit.standings, [entry])[0],
        paid=_paid(entry),
        rebuys=standings.bought(entry, Sale.REBUY),
        add_ons=standings.bought(entry, Sale.ADD_ON),
    )


@staff_page()
def slips(visit: StaffVisit) -> HttpResponse:
    """For one entry, for those who have just moved, or for everyone."""
    asked = visit.request.GET
    entries = listings.by_name(visit.tournament.entries.still_in().with_seats())
    if "moved" in asked:
        entries = listings.recently_moved(visit.standings, MOVES_STAY_LISTED)
    elif asked.get("entry", "").isdecimal():
        entries = entries.filter(pk=int(asked.get("entry", "")[:18]))
    page = visit.page_of(entries, 120)
    only = page[0] if "entry" in asked and page else None
    return visit.show("print/slips", page=page, moved="moved" in asked, paid=only and _paid(only))


def _paid(entry: Entry) -> int:
    return standings.cash_taken(standings.balances(entry.ledger.all()))
