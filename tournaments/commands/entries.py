"""Buying in: one player, a roster, or a re-entry."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Role
from engine.refusal import Refused
from tables import plans
from tables.models import Occupant
from tournaments import directory
from tournaments.commands import bullets, counts, field, knockouts, stacks, till
from tournaments.commands.busts import bust_players
from tournaments.commands.facts import SeatingFact, things
from tournaments.commands.frame import command
from tournaments.commands.purchases import Purchase
from tournaments.commands.run import Run
from tournaments.commands.words import Words
from tournaments.files.players import RosterLine
from tournaments.models import (
    Account,
    ChipChange,
    ChipRow,
    Entry,
    Event,
    Player,
    Posting,
    SignUp,
)
from tournaments.standings import Standings


class PlayersEntered(SeatingFact):
    kind = "players_entered"
    entries: list[int]
    numbers: list[int]
    occupants: list[int]
    price_minor: int
    re_entry: bool
    unpaid: bool = False
    surrendered: int = 0  # chips
    sign_up: int | None = None

    def sentence(self, words: Words) -> str:
        if len(self.entries) > 1:
            said = _("{count:,} players entered").format(count=len(self.entries))
            return f"{said}: {words.entries(self.entries)}.{self.tables_opened()}"
        said = _("{name} re-entered") if self.re_entry else _("{name} entered")
        said += _(" for {price}") if self.price_minor else ""
        said += _(", not yet paid") if self.unpaid else ""
        said += _(", surrendering {chips:,} chips") if self.surrendered else ""
        seat = self.seats.moves[-1].to if self.seats.moves else None
        said += ": {seat}." if seat else "."
        name, price = words.entry(self.entries[0]), words.money(self.price_minor)
        return (
            said.format(name=name, price=price, seat=seat, chips=self.surrendered)
            + self.tables_opened()
        )

    def touched(self) -> set[str]:
        own = things("chips", self.entries) | things("player", self.numbers)
        own |= things("sign-up", filter(None, [self.sign_up]))
        return super().touched() | own | things("occupant", self.occupants)

    def undo(self, run: Run) -> None:
        super().undo(run)
        field.set_void(self.entries, True)
        SignUp.objects.filter(pk=self.sign_up or 0).update(entry=None)
        if self.re_entry:
            earlier = run.tournament.entries.standing().filter(number=self.numbers[0]).latest("id")
            run.tournament.penalties.filter(entry=self.entries[0]).update(entry=earlier)

    def answer(self, run: Run) -> dict[str, Any]:
        entry = run.entry(self.entries[0])
        seat = entry.seat
        return {
            "entered": len(self.entries),
            "id": entry.pk,
            "receipt": run.tournament.last_receipt,
            "player_name": entry.name,
            "table": seat.table if seat else None,
            "seat": seat.seat if seat else None,
        }


@command(Role.CASHIER)
def enter_player(
    run: Run,
    /,
    name: str = "",
    email: str = "",
    member_number: str = "",
    player_id: int | None = None,
    new_player: bool = False,
    sign_up: SignUp | None = None,
    **sale: Any,
) -> PlayersEntered:
    """Buy a player in, and seat them if the draw has been made. A busted player re-enters."""
    purchase, player = Purchase.of(run, **sale), None
    if player_id is not None:
        player = known_player(player_id)
    elif name:
        line = RosterLine(0, name, email=email, member_number=member_number)
        player = None if new_player else directory.who_is(line)
        player = player or directory.save(directory.new_player(line))
    elif purchase.ticket:
        player = purchase.ticket.won_by.player
    sign_up = sign_up or _sign_up_of(run, player)
    _check_in_time(run, sign_up)
    earlier = run.tournament.entries.with_seats().filter(player=player).last() if player else None
    if earlier is None:
        return admit(run, bullets.first_entries(run, [player]), purchase, sign_up=sign_up)
    return admit(run, [bullets.next_entry(run, earlier)], purchase, earlier.occupant, sign_up)


@command(Role.CASHIER)
def enter_roster(run: Run, /, lines: Sequence[RosterLine], **sale: Any) -> PlayersEntered:
    """Buy in everyone on a list who has not entered yet, or nobody."""
    check_open(run)
    players = [m.player for m in directory.match_roster(run.tournament, lines) if m.enters]
    if not players:
        raise Refused(_("Everyone on that list has entered already."))
    directory.add_all([player for player in players if player.pk is None])
    return admit(run, bullets.first_entries(run, players), Purchase.of(run, **sale))


@command(Role.CASHIER)
def re_enter(
    run: Run,
    /,
    entry_id: int,
    eliminated_by: Sequence[int] = (),
    surrendered: int | None = None,
    **sale: Any,
) -> Event:
    """Sell a new stack to a player who is out. One who is still in is busted first.

    With `surrendered`, they give up that many chips to do so, which leave play (TDA 2026 rule 9-B).
    """
    earlier, bust = run.entry(entry_id), None
    sign_up = _sign_up_of(run, earlier.player)
    _check_in_time(run, sign_up)
    given_up = _surrender(run, earlier, surrendered, eliminated_by)
    if earlier.is_in and earlier.flight_id == run.flight.pk:
        bust = bust_players.within(run, [entry_id], eliminated_by=eliminated_by)
    entry = bullets.next_entry(run, earlier)
    entered = admit(run, [entry], Purchase.of(run, **sale), earlier.occupant, sign_up)
    if given_up and not run.room.dealt:
        run.chips.append(ChipRow(entry=earlier, kind=ChipChange.FORFEIT, amount=-given_up))
    if given_up and (bounty := knockouts.head_of(run, earlier)):  # nobody has won it
        till.move(run, earlier, Posting.BOUNTY, Account.HEAD, Account.BOUNTIES, bounty)
        till.move(run, entry, Posting.BOUNTY, Account.BOUNTIES, Account.HEAD, bounty)
    return run.record(entered.model_copy(update={"surrendered": given_up}), caused_by=bust)


def _surrender(run: Run, entry: Entry, chips: int | None, eliminated_by: Sequence[int]) -> int:
    if chips is None:
        return 0
    if not entry.is_in or entry.flight_id != run.flight.pk or eliminated_by:
        raise Refused(_("Only a player who is still in has a stack to surrender."))
    chips = stacks.exact(run, entry) or chips
    counts.check_possible(run, entry, chips)
    return chips


@command(Role.CASHIER)
def add_bots(run: Run, count: int) -> PlayersEntered:
    """Fill seats in a practice game: one that is dealt, and has no buy-in."""
    check_open(run)
    if not run.room.dealt or run.tournament.entry_price:
        raise Refused(_("Bots play only in a dealt tournament that is free to enter."))
    bots = bullets.first_entries(run, [None] * count)
    for entry in bots:
        entry.bot = True
    return admit(run, bots, Purchase.of(run))


def check_open(run: Run) -> None:
    run.check_under_way()
    if not run.windows.registration:
        run.house_rule(_("Registration is closed."))


def _check_in_time(run: Run, sign_up: SignUp | None) -> None:
    if not (sign_up and sign_up.queued):  # an alternate was in time when they joined the queue
        check_open(run)


def _sign_up_of(run: Run, player: Player | None) -> SignUp | None:
    """Left on the list, it would go on holding a seat for someone who has one."""
    if player is None:
        return None
    for each in run.flight.sign_ups.waiting().filter(Q(player=player) | Q(player=None)):
        emails = {each.email.casefold(), player.email.casefold()} - {""}
        if each.player_id or (directory.name_key(each.name) == player.name_key and len(emails) < 2):
            return each
    return None


def known_player(player_id: int) -> Player:
    directory.check_not_erased(player := directory.hold(directory.find(player_id)))
    return player


def _check_room(run: Run, count: int, sign_up: SignUp | None) -> None:
    free = Standings(run.tournament, run.now).free_seats
    if free is None:
        return
    waiting = run.flight.sign_ups.alternates()
    ahead = (
        waiting.filter(queued__lt=sign_up.queued) if sign_up and sign_up.queued else waiting
    ).count()
    if count > free:
        said = _("The tournament is full at {cap:,} players. Add them as an alternate.")
        run.house_rule(said.format(cap=Standings(run.tournament, run.now).cap))
    elif count + ahead > free:
        run.house_rule(_("An alternate is waiting for that seat."))


def admit(
    run: Run,
    entries: list[Entry],
    purchase: Purchase,
    earlier: Occupant | None = None,
    sign_up: SignUp | None = None,
) -> PlayersEntered:
    _check_room(run, len(entries), sign_up)
    tournament = run.tournament
    for entry in entries:
        directory.check_not_erased(entry.player)
        entry.tournament, entry.created_at = tournament, run.now
    Entry.objects.bulk_create(entries)
    occupants = [field.successor(run, entry, earlier) for entry in entries]
    field.begin_stints(run, entries, occupants, [purchase.chips] * len(entries))
    for entry in entries:
        purchase.make(run, entry)
    if earlier:  # re-entering is no way out of a penalty
        tournament.penalties.filter(entry__stint__occupant=earlier, ended_at=None).update(
            entry=entries[0]
        )
    if sign_up:
        SignUp.objects.filter(pk=sign_up.pk).update(entry=entries[0])
    return PlayersEntered(
        entries=[entry.pk for entry in entries],
        numbers=[entry.number for entry in entries],
        occupants=[occupant.pk for occupant in occupants],
        seats=run.reseat(plans.arrivals(run.room, [each.guest for each in occupants], run.rng)),
        price_minor=purchase.total,
        unpaid=purchase.is_unpaid,
        sign_up=sign_up.pk if sign_up else None,
        re_entry=len(entries) == 1 and entries[0].bullet > 1,
    )
