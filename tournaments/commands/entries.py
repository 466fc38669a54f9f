"""Buying in: one player, a roster, a re-entry; and unregistering."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Max, OuterRef, Subquery
from django.utils.translation import gettext as _

from accounts.models import Role, new_secret
from engine.refusal import Refused
from tables import plans
from tables.models import Occupant
from tournaments import directory
from tournaments.commands import field, stacks, till
from tournaments.commands.busts import Departure, bust_players
from tournaments.commands.facts import SeatingFact, things
from tournaments.commands.frame import command
from tournaments.commands.run import Run
from tournaments.commands.words import Words
from tournaments.database import Missing
from tournaments.files.players import RosterLine
from tournaments.models import Entry, Event, Player, Sale, Stint

MOST_PLAYERS = 100_000
OUTLASTS_A_RE_ENTRY = ("fixed_table", "fixed_seat", "devices", "claimed_at", "sitting_out")


class PlayersEntered(SeatingFact):
    kind = "players_entered"
    entries: list[int]
    numbers: list[int]
    occupants: list[int]
    price_minor: int
    re_entry: bool

    def sentence(self, words: Words) -> str:
        if len(self.entries) > 1:
            said = _("{count:,} players entered").format(count=len(self.entries))
            return f"{said}: {words.entries(self.entries)}.{self.tables_opened()}"
        said = _("{name} re-entered") if self.re_entry else _("{name} entered")
        said += _(" for {price}") if self.price_minor else ""
        seat = self.seats.moves[-1].to if self.seats.moves else None
        said += ": {seat}." if seat else "."
        name, price = words.entry(self.entries[0]), words.money(self.price_minor)
        return said.format(name=name, price=price, seat=seat) + self.tables_opened()

    def touched(self) -> set[str]:
        own = things("chips", self.entries) | things("player", self.numbers)
        return super().touched() | own | things("occupant", self.occupants)

    def undo(self, run: Run) -> None:
        super().undo(run)
        field.set_void(self.entries, True)

    def answer(self, run: Run) -> dict[str, Any]:
        entry = run.entry(self.entries[0])
        seat = entry.seat
        return {
            "entered": len(self.entries),
            "id": entry.pk,
            "player_name": entry.name,
            "table": seat.table if seat else None,
            "seat": seat.seat if seat else None,
        }


class PlayerUnregistered(Departure):
    kind = "player_unregistered"
    refund_minor: int

    def sentence(self, words: Words) -> str:
        said = _("{name} unregistered")
        said += _(", with a refund of {refund}.") if self.refund_minor else "."
        return said.format(name=words.entries(self.entries), refund=words.money(self.refund_minor))

    def touched_besides_seats(self) -> set[str]:
        return super().touched_besides_seats() | things("chips", self.entries)

    def bring_back(self, run: Run) -> None:
        if playing := run.tournament.entries.still_in().filter(number__in=self.numbers).first():
            raise Refused(_("{name} is already in.").format(name=playing.label))
        field.set_void(self.entries, False)

    def answer(self, run: Run) -> dict[str, Any]:
        return {"refund_minor": self.refund_minor}


@command(Role.CASHIER)
def enter_player(
    run: Run,
    name: str = "",
    email: str = "",
    member_number: str = "",
    player_id: int | None = None,
    new_player: bool = False,
) -> PlayersEntered:
    """Buy a player in, and seat them if the draw has been made. A busted player re-enters."""
    _check_open(run)
    player = None
    if player_id is not None:
        player = Player.objects.filter(pk=player_id).first()
        if player is None:
            raise Missing(_("The directory has no player {id}.").format(id=player_id))
    elif name:
        line = RosterLine(0, name, email=email, member_number=member_number)
        player = None if new_player else directory.who_is(line)
        player = player or directory.save(directory.new_player(line))
    earlier = run.tournament.entries.with_seats().filter(player=player).last() if player else None
    if earlier is None:
        return _admit(run, _first_entries(run, [player]))
    return _admit(run, [_next_entry(run, earlier)], earlier.occupant)


@command(Role.CASHIER)
def enter_roster(run: Run, lines: Sequence[RosterLine]) -> PlayersEntered:
    """Buy in everyone on a list who has not entered yet, or nobody."""
    _check_open(run)
    players = [m.player for m in directory.match_roster(run.tournament, lines) if m.enters]
    if not players:
        raise Refused(_("Everyone on that list has entered already."))
    directory.add_all([player for player in players if player.pk is None])
    return _admit(run, _first_entries(run, players))


@command(Role.CASHIER)
def re_enter(run: Run, entry_id: int, eliminated_by: Sequence[int] = ()) -> Event:
    """Sell a new stack to a player who is out. One who is still in is busted first."""
    _check_open(run)
    earlier = run.entry(entry_id)
    bust = None
    if earlier.is_in:
        bust = bust_players.within(run, [entry_id], eliminated_by=eliminated_by)
    return run.record(_admit(run, [_next_entry(run, earlier)], earlier.occupant), caused_by=bust)


@command(Role.CASHIER)
def unregister_player(run: Run, entry_id: int) -> PlayerUnregistered:
    """Take a player out as if they had not entered, and refund everything they paid."""
    entry = run.entry_still_in(entry_id)
    if not run.windows.registration:
        run.house_rule(
            _("Registration is closed, and a refund now would change everyone's prizes.")
        )
    field.set_void([entry.pk], True)
    seats, refund = run.reseat(plans.departures([entry.occupant])), till.refund(run, entry)
    stacks.forfeit(run, entry)
    return PlayerUnregistered(
        entries=[entry.pk], numbers=[entry.number], seats=seats, refund_minor=refund
    )


@command(Role.CASHIER)
def add_bots(run: Run, count: int) -> PlayersEntered:
    """Fill seats in a practice game: one that is dealt, and has no buy-in."""
    _check_open(run)
    if not run.room.dealt or run.tournament.entry_price:
        raise Refused(_("Bots play only in a dealt tournament that is free to enter."))
    bots = _first_entries(run, [None] * count)
    for entry in bots:
        entry.bot = True
    return _admit(run, bots)


def _check_open(run: Run) -> None:
    if not run.windows.registration:
        run.house_rule(_("Registration is closed."))


def _first_entries(run: Run, players: Sequence[Player | None]) -> list[Entry]:
    entries = run.tournament.entries
    last = entries.aggregate(last=Max("number"))["last"] or 0
    if last + len(players) > MOST_PLAYERS:
        raise Refused(_("A tournament holds at most {most:,} players.").format(most=MOST_PLAYERS))
    # Someone who unregistered and comes back keeps their number, and so their link.
    returning = {entry.player_id: entry for entry in entries.filter(void=True).exclude(player=None)}
    made = []
    for player in players:
        if player and (earlier := returning.get(player.pk)):
            made.append(Entry(player=player, number=earlier.number, secret=earlier.secret))
        else:
            last += 1
            made.append(Entry(player=player, number=last, secret=new_secret()))
    return made


def _next_entry(run: Run, earlier: Entry) -> Entry:
    own = run.tournament.entries.standing().filter(number=earlier.number)
    if playing := own.still_in().with_seats().first():
        said = _("{name} is still in, at {seat}.") if playing.seat else _("{name} is already in.")
        raise Refused(said.format(name=playing.label, seat=playing.seat))
    run.check_not_disqualified(earlier)
    used, most = own.count(), run.tournament.max_reentries
    if most == 0 and used:
        run.house_rule(
            _("{name} is out, and this event has no re-entry.").format(name=earlier.label)
        )
    elif most is not None and used > most:
        run.house_rule(
            _("{name} has reached the re-entry limit of {most}.").format(
                name=earlier.label, most=most
            )
        )
    return Entry(
        player=earlier.player,
        number=earlier.number,
        secret=earlier.secret,
        bot=earlier.bot,
        bullet=used + 1,
    )


def _admit(run: Run, entries: list[Entry], earlier: Occupant | None = None) -> PlayersEntered:
    tournament = run.tournament
    for entry in entries:
        entry.tournament, entry.created_at = tournament, run.now
    Entry.objects.bulk_create(entries)
    kept = {name: getattr(earlier, name) for name in OUTLASTS_A_RE_ENTRY} if earlier else {}
    occupants = Occupant.objects.bulk_create(
        Occupant(room=run.room, **{"sitting_out": not entry.bot} | kept) for entry in entries
    )
    Stint.objects.bulk_create(
        Stint(
            entry=entry,
            flight=run.flight,
            occupant=occupant,
            number=entry.number,
            starting_stack=tournament.starting_chips,
        )
        for entry, occupant in zip(entries, occupants, strict=True)
    )
    own_stint = Subquery(Stint.objects.filter(entry=OuterRef("pk")).values("pk"))
    tournament.entries.filter(pk__gte=entries[0].pk).update(stint=own_stint)
    for entry in entries:
        chips, buy_in = tournament.starting_chips, tournament.buy_in_minor
        till.sell(run, entry, Sale.BUY_IN, chips, buy_in, tournament.fee_minor)
    return PlayersEntered(
        entries=[entry.pk for entry in entries],
        numbers=[entry.number for entry in entries],
        occupants=[occupant.pk for occupant in occupants],
        seats=run.reseat(plans.arrivals(run.room, [each.guest for each in occupants], run.rng)),
        price_minor=tournament.entry_price,
        re_entry=entries[0].bullet > 1,
    )
