"""Whom the cashier means by what was typed or scanned, and what each could be sold."""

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
from tournaments.desk import waiting
from tournaments.models import Bar, Entry, Player, SignUp, Ticket
from tournaments.prizes import tickets
from tournaments.state import listings
from tournaments.state.player_visibility import Visibility, hints
from tournaments.state.standings import Standings

MOST_MATCHES = 7
PRIVATE_LINK = re.compile(r"\S*/[pq]/([\w-]{16,40})/?", re.ASCII)


class Offer(StrEnum):
    BUY_IN = auto()
    TICKET = auto()
    RE_ENTRY = auto()
    REBUY = auto()
    QUEUE = auto()  # a place among the alternates
    WAITING = auto()  # they have one
    IN = auto()


@dataclass(frozen=True, slots=True)
class Customer:
    player: Player | None  # None for a numbered placeholder
    entry: Entry | None  # their latest in this flight
    offer: Offer
    bar: Bar | None = None
    last_played: datetime | None = None
    ticket: Ticket | None = None
    elsewhere: listings.Line | None = None  # in another flight
    # As much as this cashier may see. Templates read these, and not the player's own.
    particulars: str = ""
    notes: str = ""
    added: datetime | None = None

    @property
    def is_turned_away(self) -> bool:
        return bool(self.bar) and self.offer is not Offer.IN


@dataclass(frozen=True, slots=True)
class SignedUp:
    place: waiting.Waiting
    bar: Bar | None  # theirs, or that of the namesake who they may be
    ticket: Ticket | None


def signed_up(
    standings: Standings, actor: Actor, places: Sequence[waiting.Waiting]
) -> list[SignedUp]:
    day, own = standings.tournament.date_at(standings.now), [p.sign_up for p in places]
    known = bars.of((Player(pk=each.player_id) for each in own), day)
    alike = bars.lookalikes([directory.indexed(Player(name=each.name)) for each in own], day)
    players = _players_behind(own)
    held = tickets.held_by(standings.tournament, players)
    barred = (
        known.get(each.player_id) if each.player_id else namesake
        for each, namesake in zip(own, alike, strict=True)
    )
    return [
        SignedUp(place, Visibility(actor).bar(bar), held.get(player))
        for place, bar, player in zip(places, barred, players, strict=True)
    ]


def _players_behind(sign_ups: Sequence[SignUp]) -> list[int | None]:
    """Whom confirming each would enter, if the directory has them."""
    keys = {directory.name_key(each.name) for each in sign_ups if not each.player_id}
    known = list(Player.objects.filter(name_key__in=keys))

    def by_name(sign_up: SignUp) -> int | None:
        namesakes = (each for each in known if each.name_key == directory.name_key(sign_up.name))
        found = directory.candidates(RosterLine(0, sign_up.name, email=sign_up.email), namesakes)
        return found[0].pk if len(found) == 1 else None

    return [each.player_id or by_name(each) for each in sign_ups]


@dataclass
class Search:
    standings: Standings
    actor: Actor
    text: str
    scanned: bool = False
    card: str = ""  # an unknown one, whose owner is being looked for

    def __post_init__(self) -> None:
        self.event, self.key = self.standings.tournament, directory.name_key(self.text)
        self.visibility = Visibility(self.actor)
        link = PRIVATE_LINK.fullmatch(self.text)
        self.secret = link[1] if link else ""
        self.is_a_seat = not self.scanned and bool(listings.SEAT_TYPED.fullmatch(self.text))
        self.is_a_code = self.scanned or member_cards.is_a_code(self.text)
        self.is_like_a_ticket = tickets.looks_like_a_code(self.text)

    @cached_property
    def day(self) -> date:
        return self.event.date_at(self.standings.now)

    @property
    def is_a_name(self) -> bool:
        """A card, an email, a link or a seat must not become a new player's public name."""
        reference = self.is_a_code or self.is_a_seat or "@" in self.text or "://" in self.text
        ticket = self.ticket or self.is_like_a_ticket
        return any(map(str.isalpha, self.text)) and not (reference or self.secret or ticket)

    @property
    def unknown_card(self) -> str:
        other = self.is_a_seat or self.secret or self.card or "@" in self.text or "://" in self.text
        known = self.holders or self.ticket or not member_cards.key(self.text)
        return member_cards.unwrapped(self.text) if self.is_a_code and not (other or known) else ""

    @cached_property
    def holders(self) -> list[Player]:
        found = directory.holders(self.text)[:MOST_MATCHES]
        # The seat 4-7 is not member 47.
        return [each for each in found if not self.is_a_seat or each.member_number == self.text]

    @cached_property
    def namesakes(self) -> list[Customer]:
        return [c for c in self.customers if c.player and c.player.name_key == self.key]

    @cached_property
    def barred_namesake(self) -> Bar | None:
        return bars.lookalikes([Player(name_key=self.key)], self.day)[0]

    @cached_property
    def picked(self) -> Customer | None:
        """Whom Enter serves at once. It takes a whole name or number: "Dan" may not be Daniel."""
        named = self.namesakes or [each for each in self.customers if self._names(each)]
        by_card = [each for each in self.customers if each.player in self.holders]
        if self.card:
            return self._only([c for c in self.namesakes if c.player and not c.player.member_key])
        if by_card and not named:
            # A card may be scanned twice, so anything but a first entry waits for the cashier.
            only = self._only(by_card)
            return only if only and only.offer in (Offer.BUY_IN, Offer.TICKET) else None
        return None if by_card and by_card != named else self._only(named)

    def _only(self, found: Sequence[Customer]) -> Customer | None:
        rivals = len(found) != 1 or len(self.namesakes) > 1 or self.signed_up or self.ticket
        return None if rivals or found[0].is_turned_away else found[0]

    def _names(self, customer: Customer) -> bool:
        if customer.player and self.key == customer.player.email.casefold():
            return True
        entry = customer.entry
        sits_there = self.is_a_seat and customer.player not in self.holders
        return bool(
            entry and not self.scanned and (sits_there or self.key == entry.name.casefold())
        )

    @cached_property
    def full(self) -> bool:
        free = self.standings.free_seats
        return free is not None and free <= self.event.flight.sign_ups.alternates().count()

    @cached_property
    def _sign_ups(self) -> list[SignUp]:
        return list(self.event.flight.sign_ups.waiting().order_by("id"))

    @cached_property
    def signed_up(self) -> list[SignedUp]:
        by_name = self.key and not (self.is_a_code or self.card)
        found = [
            each
            for each in self._sign_ups
            if each.secret == self.secret or (by_name and self.key in directory.name_key(each.name))
        ]
        places = [waiting.place_of(self.standings, each) for each in found[:MOST_MATCHES]]
        return signed_up(self.standings, self.actor, places)

    @cached_property
    def ticket(self) -> Ticket | None:
        return tickets.with_code(self.text)

    @cached_property
    def ticket_fault(self) -> str:
        return tickets.why_not(self.event, self.ticket) if self.ticket else ""

    @property
    def ticket_is_for_here(self) -> bool:
        return self.ticket is not None and tickets.is_for(self.event, self.ticket)

    @cached_property
    def ticket_offer(self) -> Offer:
        """Its winner queues for a seat like anyone else."""
        winner = self.ticket.won_by.player if self.ticket else None
        return self._described([winner])[0].offer if winner else Offer.TICKET

    @cached_property
    def ticket_bar(self) -> Bar | None:
        winner = self.ticket.won_by.player if self.ticket else None
        return self.visibility.bar(next(iter(bars.of([winner], self.day).values()), None))

    @cached_property
    def customers(self) -> list[Customer]:
        if self.secret:  # from any event's slip, since a regular may have last week's in hand
            slips = Entry.objects.filter(secret=self.secret).values("player")
            players = list(Player.objects.filter(pk__in=slips, erased_at=None))
            others = self.event.field.standing().with_seats().filter(secret=self.secret)
        elif self.scanned or not self.text:
            players, others = self.holders, self.event.field.none()
        else:
            players, others = self._players_like(), listings.find(self.event, self.text)
        # Placeholders, and whoever sits in a seat typed as 4-7.
        others = others.exclude(player__in=players).order_by("id")[: MOST_MATCHES * 3]
        by_number = {entry.number: entry for entry in others if entry.player or not self.card}
        barred = bars.of((entry.player for entry in by_number.values()), self.day)
        seated = [
            Customer(e.player, e, self._offer(e.player, e), barred.get(e.player_id or 0))
            for e in by_number.values()
        ]
        known = self._described(players)
        found = seated + known if self.is_a_seat else known + seated
        return self._with_details(found[:MOST_MATCHES])

    def _with_details(self, found: Sequence[Customer]) -> list[Customer]:
        hidden = self.visibility.hidden(each.player for each in found)
        named = Counter(each.player.name_key for each in found if each.player)

        def told(customer: Customer) -> Customer:
            if (player := customer.player) is None:
                return customer
            customer = replace(customer, added=player.created_at)
            if player.pk not in hidden:
                return replace(customer, particulars=player.particulars, notes=player.notes)
            customer = replace(customer, bar=self.visibility.bar(customer.bar))
            if named[player.name_key] > 1:
                return replace(customer, particulars=hints(player))
            return replace(customer, last_played=None, added=None)

        return list(map(told, found))

    def _players_like(self) -> list[Player]:
        if self.holders and self.is_a_code:  # which spares a pass over the whole directory
            return self.holders
        # Someone whose every entry was taken back was probably a slip of the keys.
        own = Entry.objects.filter(player=OuterRef("pk"))
        real = Exists(own.standing()) | ~Exists(own) | Q(name_key=self.key)
        alike = self.visibility.search(self.text).filter(real)[:MOST_MATCHES]
        return list(dict.fromkeys([*self.holders, *alike]))[:MOST_MATCHES]

    def _described(self, players: Sequence[Player]) -> list[Customer]:
        here: dict[int | None, Entry] = {}
        away: dict[int | None, Entry] = {}
        theirs = Entry.objects.standing().filter(player__in=players)
        for entry in theirs.filter(tournament=self.event).with_seats().current_last():
            (here if entry.flight_id == self.event.flight.pk else away)[entry.player_id] = entry
        lines = {
            each.entry.player_id: each for each in listings.lines(self.standings, away.values())
        }
        earlier = theirs.exclude(tournament=self.event).values_list("player")
        played = dict(earlier.annotate(Max("created_at")).order_by())
        held = tickets.held_by(self.event, (each.pk for each in players))
        barred = bars.of(players, self.day)
        return [
            Customer(
                each,
                here.get(each.pk),
                self._offer(each, here.get(each.pk), held.get(each.pk)),
                barred.get(each.pk),
                played.get(each.pk),
                held.get(each.pk),
                lines.get(each.pk),
            )
            for each in players
        ]

    def _offer(
        self, player: Player | None, entry: Entry | None, ticket: Ticket | None = None
    ) -> Offer:
        if entry and entry.is_in:
            return Offer.IN
        if entry and self.event.max_rebuys != 0 and self.event.max_reentries == 0:
            return Offer.REBUY
        if player and self.full:
            if (own := self._place_in_the_queue(player)) is None:
                return Offer.QUEUE
            if not waiting.place_of(self.standings, own).called:
                return Offer.WAITING
        return Offer.RE_ENTRY if entry else Offer.TICKET if ticket else Offer.BUY_IN

    def _place_in_the_queue(self, player: Player) -> SignUp | None:
        for each in self._sign_ups:
            by_name = not each.player_id and directory.name_key(each.name) == player.name_key
            if each.queued and (by_name or each.player_id == player.pk):
                return each
        return None
