"""The desk's search: who matches what the cashier typed or scanned, and what each can buy."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum, auto

from django.db.models import Exists, Max, OuterRef, Q
from django.utils.functional import cached_property

from accounts.actors import Actor
from players import bars, directory, member_cards
from players.files.rosters import RosterLine
from tournaments.desk import sign_up_matching
from tournaments.models import Bar, Entry, Player, SignUp, Ticket
from tournaments.prizes import tickets
from tournaments.state import listings
from tournaments.state.player_visibility import Visibility, hints
from tournaments.state.standings import Standings
from tournaments.state.waiting import Place, WaitingList

MOST_MATCHES = 7
PRIVATE_LINK = re.compile(r"\S*/[pq]/([\w-]{16,40})/?", re.ASCII)


class Offer(StrEnum):
    """What the desk can do next for a customer."""

    BUY_IN = auto()
    TICKET = auto()
    RE_ENTRY = auto()
    REBUY = auto()
    QUEUE = auto()  # the tournament is full, so they can only become an alternate
    WAITING = auto()  # they are an alternate, and have not been called
    IN = auto()  # they are playing already


@dataclass(frozen=True, slots=True)
class Customer:
    """One result of the search."""

    player: Player | None  # None for a numbered placeholder
    entry: Entry | None  # their latest entry in this flight
    offer: Offer
    bar: Bar | None = None
    last_played: datetime | None = None
    ticket: Ticket | None = None
    elsewhere: listings.Line | None = None  # their entry in another flight
    # The details that this cashier may see. Templates must read these, not the Player's fields.
    particulars: str = ""
    notes: str = ""
    added: datetime | None = None

    @property
    def is_turned_away(self) -> bool:
        return bool(self.bar) and self.offer is not Offer.IN


@dataclass(frozen=True, slots=True)
class WaitingCustomer:
    """Somebody on the waiting list, with any bar or ticket that the desk should know about."""

    place: Place
    bar: Bar | None  # for a sign-up with no player yet, the bar of anybody with the same name
    ticket: Ticket | None


@dataclass
class Search:
    """One search at the desk. The text may be a name, email, seat, card, ticket or private link."""

    standings: Standings
    actor: Actor
    text: str
    scanned: bool = False
    card: str = ""  # an unknown card, while the cashier searches for its owner

    def __post_init__(self) -> None:
        self.tournament, self.key = self.standings.tournament, directory.name_key(self.text)
        self.visibility = Visibility(self.actor)
        link = PRIVATE_LINK.fullmatch(self.text)
        self.secret = link[1] if link else ""
        self.is_a_seat = not self.scanned and bool(listings.SEAT_TYPED.fullmatch(self.text))
        self.is_a_code = self.scanned or member_cards.is_a_code(self.text)
        self.is_like_a_ticket = tickets.looks_like_a_code(self.text)

    @cached_property
    def day(self) -> date:
        return self.tournament.date_at(self.standings.now)

    @property
    def is_a_name(self) -> bool:
        """Whether the text could be a new player's name.

        A card, an email, a link or a seat must not become a name, since names are public.
        """
        is_a_reference = self.is_a_code or self.is_a_seat or "@" in self.text or "://" in self.text
        is_a_ticket = self.ticket or self.is_like_a_ticket
        return any(map(str.isalpha, self.text)) and not (
            is_a_reference or self.secret or is_a_ticket
        )

    @property
    def unknown_card(self) -> str:
        """The text, if it looks like a member's card that belongs to nobody. Otherwise empty."""
        not_a_card = (
            self.is_a_seat or self.secret or self.card or "@" in self.text or "://" in self.text
        )
        known = self.holders or self.ticket or not member_cards.key(self.text)
        return (
            member_cards.unwrapped(self.text)
            if self.is_a_code and not (not_a_card or known)
            else ""
        )

    @cached_property
    def holders(self) -> list[Player]:
        """The players whose member number is the text."""
        holders = directory.holders(self.text)[:MOST_MATCHES]
        # Member numbers ignore punctuation, but the seat 4-7 must not find member 47.
        return [
            player for player in holders if not self.is_a_seat or player.member_number == self.text
        ]

    @cached_property
    def namesakes(self) -> list[Customer]:
        return [c for c in self.customers if c.player and c.player.name_key == self.key]

    @cached_property
    def barred_namesake(self) -> Bar | None:
        return bars.lookalikes([Player(name_key=self.key)], self.day)[0]

    @cached_property
    def picked(self) -> Customer | None:
        """The customer whom the Enter key serves at once, if the text can mean only one.

        That takes a whole name or number, because "Dan" may not be Daniel.
        """
        named = self.namesakes or [c for c in self.customers if self._is_exact_match(c)]
        by_card = [c for c in self.customers if c.player in self.holders]
        if self.card:
            return self._unambiguous(
                [c for c in self.namesakes if c.player and not c.player.member_key]
            )
        if by_card and not named:
            # A card may be scanned twice, so anything but a first entry waits for the cashier.
            only = self._unambiguous(by_card)
            return only if only and only.offer in (Offer.BUY_IN, Offer.TICKET) else None
        return None if by_card and by_card != named else self._unambiguous(named)

    def _unambiguous(self, customers: Sequence[Customer]) -> Customer | None:
        """The one customer in the list, unless they are barred or the text has other matches."""
        if len(customers) != 1 or len(self.namesakes) > 1 or self.ticket:
            return None
        # The sale uses up a seat that their own reply holds, so that reply is no other match.
        own = self.signed_up and sign_up_matching.of_player(
            self.tournament.flight, customers[0].player
        )
        others = [
            listed
            for listed in self.signed_up
            if listed.place.sign_up != own or listed.place.position or listed.place.waiting
        ]
        return None if others or customers[0].is_turned_away else customers[0]

    def _is_exact_match(self, customer: Customer) -> bool:
        """Whether the text is exactly this customer's email, seat or entry name."""
        if customer.player and self.key == customer.player.email.casefold():
            return True
        entry = customer.entry
        sits_there = self.is_a_seat and customer.player not in self.holders
        return bool(
            entry and not self.scanned and (sits_there or self.key == entry.name.casefold())
        )

    @cached_property
    def waiting(self) -> WaitingList:
        return WaitingList(self.standings)

    @property
    def full(self) -> bool:
        return self.waiting.is_full

    @cached_property
    def _sign_ups(self) -> list[SignUp]:
        return list(self.tournament.flight.sign_ups.coming().order_by("id"))

    @cached_property
    def signed_up(self) -> list[WaitingCustomer]:
        by_name = self.key and not (self.is_a_code or self.card)
        sign_ups = [
            sign_up
            for sign_up in self._sign_ups
            if sign_up.secret == self.secret
            or (by_name and self.key in directory.name_key(sign_up.name))
        ]
        places = [self.waiting.place_of(sign_up) for sign_up in sign_ups[:MOST_MATCHES]]
        return waiting_customers(self.standings, self.actor, places)

    @cached_property
    def ticket(self) -> Ticket | None:
        return tickets.with_code(self.text)

    @cached_property
    def ticket_fault(self) -> str:
        return tickets.why_unusable(self.tournament, self.ticket) if self.ticket else ""

    @property
    def ticket_is_for_here(self) -> bool:
        return self.ticket is not None and tickets.is_for(self.tournament, self.ticket)

    @cached_property
    def ticket_offer(self) -> Offer:
        """The offer to the ticket's winner, who must queue like anyone else if no seat is free."""
        winner = self.ticket.won_by.player if self.ticket else None
        return self._as_customers([winner])[0].offer if winner else Offer.TICKET

    @cached_property
    def ticket_bar(self) -> Bar | None:
        winner = self.ticket.won_by.player if self.ticket else None
        return self.visibility.bar(next(iter(bars.by_player([winner], self.day).values()), None))

    @cached_property
    def customers(self) -> list[Customer]:
        if self.secret:  # from any tournament, since a regular may bring last week's slip
            slips = Entry.objects.filter(secret=self.secret).values("player")
            players = list(Player.objects.filter(pk__in=slips, erased_at=None))
            others = self.tournament.field.valid().with_seats().filter(secret=self.secret)
        elif self.scanned or not self.text:
            players, others = self.holders, self.tournament.field.none()
        else:
            players, others = self._players_like(), listings.find(self.tournament, self.text)
        # These entries are found without the directory: placeholders, and a seat typed as 4-7.
        others = others.exclude(player__in=players).order_by("id")[: MOST_MATCHES * 3]
        by_number = {entry.number: entry for entry in others if entry.player or not self.card}
        barred = bars.by_player((entry.player for entry in by_number.values()), self.day)
        by_entry = [
            Customer(e.player, e, self._offer(e.player, e), barred.get(e.player_id or 0))
            for e in by_number.values()
        ]
        by_player = self._as_customers(players)
        customers = by_entry + by_player if self.is_a_seat else by_player + by_entry
        return self._with_details(customers[:MOST_MATCHES])

    def _with_details(self, customers: Sequence[Customer]) -> list[Customer]:
        """Add as much about each player as this cashier may see.

        A hidden player gets only hints, and only if they are needed to tell namesakes apart.
        """
        hidden = self.visibility.hidden(customer.player for customer in customers)
        name_counts = Counter(customer.player.name_key for customer in customers if customer.player)

        def with_details(customer: Customer) -> Customer:
            if (player := customer.player) is None:
                return customer
            customer = replace(customer, added=player.created_at)
            if player.pk not in hidden:
                return replace(customer, particulars=player.particulars, notes=player.notes)
            customer = replace(customer, bar=self.visibility.bar(customer.bar))
            if name_counts[player.name_key] > 1:
                return replace(customer, particulars=hints(player))
            return replace(customer, last_played=None, added=None)

        return list(map(with_details, customers))

    def _players_like(self) -> list[Player]:
        if self.holders and self.is_a_code:  # a card needs no search of the whole directory
            return self.holders
        # A player whose entries were all taken back was probably a typing mistake, so is left out.
        entries = Entry.objects.filter(player=OuterRef("pk"))
        is_real = Exists(entries.valid()) | ~Exists(entries) | Q(name_key=self.key)
        alike = self.visibility.search(self.text).filter(is_real)[:MOST_MATCHES]
        return list(dict.fromkeys([*self.holders, *alike]))[:MOST_MATCHES]

    def _as_customers(self, players: Sequence[Player]) -> list[Customer]:
        here: dict[int | None, Entry] = {}
        elsewhere: dict[int | None, Entry] = {}
        entries = Entry.objects.valid().filter(player__in=players)
        for entry in entries.filter(tournament=self.tournament).with_seats().current_last():
            (here if entry.flight_id == self.tournament.flight.pk else elsewhere)[
                entry.player_id
            ] = entry
        lines = {
            line.entry.player_id: line
            for line in listings.lines(self.standings, elsewhere.values())
        }
        earlier = entries.exclude(tournament=self.tournament).values_list("player")
        last_played = dict(earlier.annotate(Max("created_at")).order_by())
        player_tickets = tickets.held_by(self.tournament, (player.pk for player in players))
        barred = bars.by_player(players, self.day)
        return [
            Customer(
                player,
                here.get(player.pk),
                self._offer(player, here.get(player.pk), player_tickets.get(player.pk)),
                barred.get(player.pk),
                last_played.get(player.pk),
                player_tickets.get(player.pk),
                lines.get(player.pk),
            )
            for player in players
        ]

    def _offer(
        self, player: Player | None, entry: Entry | None, ticket: Ticket | None = None
    ) -> Offer:
        if entry and entry.is_in:
            return Offer.IN
        if entry and self.tournament.max_rebuys != 0 and self.tournament.max_reentries == 0:
            return Offer.REBUY
        if player and self.full:
            if (sign_up := self._alternate_sign_up_of(player)) is None:
                return Offer.QUEUE
            if not self.waiting.place_of(sign_up).has_seat:
                return Offer.WAITING
        return Offer.RE_ENTRY if entry else Offer.TICKET if ticket else Offer.BUY_IN

    def _alternate_sign_up_of(self, player: Player) -> SignUp | None:
        for sign_up in self._sign_ups:
            by_name = not sign_up.player_id and directory.name_key(sign_up.name) == player.name_key
            if sign_up.queued and (by_name or sign_up.player_id == player.pk):
                return sign_up
        return None


def waiting_customers(
    standings: Standings, actor: Actor, places: Sequence[Place]
) -> list[WaitingCustomer]:
    day, sign_ups = standings.tournament.date_at(standings.now), [place.sign_up for place in places]
    bars_by_player = bars.by_player((Player(pk=sign_up.player_id) for sign_up in sign_ups), day)
    namesake_bars = bars.lookalikes(
        [directory.with_search_keys(Player(name=sign_up.name)) for sign_up in sign_ups], day
    )
    player_ids = player_ids_of(sign_ups)
    player_tickets = tickets.held_by(standings.tournament, player_ids)
    sign_up_bars = (
        bars_by_player.get(sign_up.player_id) if sign_up.player_id else namesake_bar
        for sign_up, namesake_bar in zip(sign_ups, namesake_bars, strict=True)
    )
    return [
        WaitingCustomer(place, Visibility(actor).bar(bar), player_tickets.get(player_id))
        for place, bar, player_id in zip(places, sign_up_bars, player_ids, strict=True)
    ]


def player_ids_of(sign_ups: Sequence[SignUp]) -> list[int | None]:
    """For each sign-up, the id of the player whom confirming it would enter, or None if unknown."""
    keys = {directory.name_key(sign_up.name) for sign_up in sign_ups if not sign_up.player_id}
    known = list(Player.objects.filter(name_key__in=keys))

    def by_name(sign_up: SignUp) -> int | None:
        namesakes = (
            player for player in known if player.name_key == directory.name_key(sign_up.name)
        )
        candidates = directory.candidates(
            RosterLine(0, sign_up.name, email=sign_up.email), namesakes
        )
        return candidates[0].pk if len(candidates) == 1 else None

    return [sign_up.player_id or by_name(sign_up) for sign_up in sign_ups]
