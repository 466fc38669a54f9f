"""Buying in: one player, a roster, a re-entry, or bots."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from accounts.models import Role
from common.field_types import NOT_BOOL, Chips, Email, Id, Name, ShortText
from engine.refusal import Refused
from engine.translation import gettext as _
from players import directory, matching
from players.files.rosters import RosterLine
from tournaments.busts.commands import knockouts
from tournaments.busts.commands.recording import Busts, bust_players
from tournaments.chips.commands import counts
from tournaments.clock.commands.registration import check_open
from tournaments.desk import rosters, sign_up_matching
from tournaments.desk.commands import reentries
from tournaments.desk.commands.admissions import PlayersEntered, admit
from tournaments.desk.commands.barred import check_not_barred
from tournaments.desk.commands.purchases import Purchase, find_ticket
from tournaments.log import stacks
from tournaments.log.body import Body, OneEntry, Selling, Winners
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.models import ChipChange, ChipRow, Entry, Event, SignUp
from tournaments.prizes import tickets
from tournaments.seating.commands.seats import draw_seats
from tournaments.seating.commands.tables import AnyTable, open_table
from tournaments.state.lookups import find_entry


class NewEntry(Selling):
    name: Name | None = Field(default=None, description="Without one, a numbered placeholder")
    email: Email = ""
    member_number: ShortText = ""
    player_id: Id | None = Field(default=None, description="From the directory, in place of a name")
    new_player: bool = Field(default=False, description="A new person, even if the name is known")
    card: Name = Field(default="", description="A member's card as scanned, in place of a name")
    first_entry: bool = Field(default=False, description="Refuse a player who would re-enter")


@command("entries", Role.CASHIER, creates=True)
def enter_player(run: Run, body: NewEntry, sign_up: SignUp | None = None) -> PlayersEntered:
    """Buy a player in, and seat them if the draw has been made.

    Say who by `name`, `player_id` or `card`. With none of those, the entry is a numbered
    placeholder. An unknown card gets 404, and one that players share gets 409.

    A player who is out re-enters, if the event allows it. With `first_entry` or `card`, a re-entry
    is refused instead, since a card may be scanned twice by accident. The sale takes the player off
    the list of sign-ups and alternates.

    With neither `method` nor `ticket`, the player's own ticket pays, if they hold one for this
    event. A ticket's code sent as `name` is taken as `ticket`.

    The answer adds the entry's `id`, `table` and `seat`, its `receipt` number and `method`, how
    many `tickets` paid, the `due_minor` that no ticket covered, the on-time `bonus_chips`, and
    `warnings`.
    """
    name, ticket = body.name or "", body.ticket
    player = None
    if not ticket and tickets.with_code(name):  # a ticket's code was typed in the name field
        ticket, name = name, ""
    if body.player_id is not None or body.card:
        player = directory.lock_for_entry(
            directory.holder(body.card).pk if body.player_id is None else body.player_id
        )
    elif name:
        line = RosterLine(0, name, email=body.email, member_number=body.member_number)
        if body.new_player:  # the cashier says that any namesake, even a barred one, is not them
            player = directory.save(directory.new_player(line))
        else:
            player = directory.known_or_new(line)
    elif ticket:
        player = find_ticket(ticket).won_by.player
    check_not_barred(run, player)
    is_new = player is None or player.pk is None
    if player and is_new:
        directory.save(player)
    if player and (body.card or body.first_entry):
        reentries.check_first_here(run, player)
    purchase = Purchase.of(run, body.model_copy(update={"ticket": ticket}))
    sign_up = sign_up or sign_up_matching.of_player(run.flight, player)
    _check_in_time(run, sign_up)
    _draw_if_needed(run)
    ids = (
        () if is_new else run.tournament.entries.filter(player=player).values_list("pk", flat=True)
    )
    if not ids:
        return admit(run, reentries.new_entries(run, [player]), purchase, sign_ups=[sign_up])
    earlier = find_entry(run.tournament, max(ids))
    return admit(run, [reentries.next_entry(run, earlier)], purchase, earlier.occupant, [sign_up])


@command(None, Role.CASHIER)
def enter_roster(
    run: Run,
    sale: Selling,
    lines: Sequence[RosterLine],
    use_tickets: bool = False,
    chosen: Mapping[str, int] | None = None,
) -> PlayersEntered:
    """Buy in everyone on a list who has not entered yet and is not barred. It is all or nothing."""
    check_open(run)
    run.progress.expect(len(lines), steps=6)
    run.progress.step(_("Looking up the names"))
    chosen = rosters.choices_open_to(run.caller.actor, chosen or {})
    matches = rosters.match(run.tournament, lines, chosen, lock=True)
    matching.check_decided(rosters.people_in(matches).values())
    players = [match.player for match in matches if match.enters]
    turned_away = sum(match.is_turned_away for match in matches)
    if not players:
        if turned_away:
            raise Refused(_("Everyone on that list has entered already, or is barred."))
        raise Refused(_("Everyone on that list has entered already."))
    run.progress.step(_("Adding new players to the directory"))
    matching.save(rosters.people_in([match for match in matches if match.enters]))
    entered = admit(
        run,
        reentries.first_entries(run, players),
        Purchase.of(run, sale, use_tickets),
        sign_ups=sign_up_matching.of_players(run.flight, players),
    )
    run.amount_minor = entered.due_minor
    return entered.model_copy(update={"turned_away": turned_away})


class ReEntry(OneEntry, Selling):
    eliminated_by: Winners = []
    surrendered: Chips | None = Field(default=None, description="The stack given up to re-enter")


@command("entries/re-enter", Role.CASHIER, creates=True)
def re_enter(run: Run, body: ReEntry) -> Event:
    """Sell a new stack to a player who is out. A player who is still in is busted first.

    `surrendered` is the stack that they give up in order to re-enter. Those chips leave play (TDA
    2026 rule 9-B).

    It takes the player off the list of sign-ups and alternates. With neither `method` nor `ticket`,
    their own ticket pays, if they hold one for this event. The answer adds what `POST entries`
    adds.
    """
    earlier, bust = run.entry(body.entry_id), None
    check_not_barred(run, earlier.player)
    sign_up = sign_up_matching.of_player(run.flight, earlier.player)
    _check_in_time(run, sign_up)
    given_up = _chips_surrendered(run, earlier, body.surrendered, body.eliminated_by)
    if earlier.is_in and earlier.flight_id == run.flight.pk:
        bust = bust_players.as_step(
            run, Busts(entry_ids=[body.entry_id], eliminated_by=body.eliminated_by)
        )
    entry = reentries.next_entry(run, earlier)
    entered = admit(run, [entry], Purchase.of(run, body), earlier.occupant, [sign_up])
    if given_up and not run.room.dealt:
        run.chips.append(ChipRow(entry=earlier, kind=ChipChange.FORFEIT, amount=-given_up))
    if given_up:
        knockouts.transfer_bounty(run, earlier, entry)
    return run.record(entered.model_copy(update={"surrendered": given_up}), caused_by=bust)


class Bots(Body):
    count: Annotated[int, Field(ge=1, le=1000), NOT_BOOL]


@command("entries/bots", Role.CASHIER, creates=True)
def add_bots(run: Run, body: Bots) -> PlayersEntered:
    """Fill seats with bots. The tournament must be dealt by the app and free to enter."""
    check_open(run)
    if not run.room.dealt or run.tournament.entry_price:
        raise Refused(_("Bots play only in a dealt tournament that is free to enter."))
    bots = reentries.new_entries(run, [None] * body.count)
    for entry in bots:
        entry.bot = True
    return admit(run, bots, Purchase.of(run, Selling()))


def _chips_surrendered(
    run: Run, entry: Entry, chips: int | None, eliminated_by: Sequence[int]
) -> int:
    """Check a surrender, and return how many chips are given up."""
    if chips is None:
        return 0
    if not entry.is_in or entry.flight_id != run.flight.pk or eliminated_by:
        raise Refused(_("Only a player who is still in has a stack to surrender."))
    chips = stacks.exact_stack(run, entry) or chips
    counts.check_possible(run, entry, chips)
    return chips


def _check_in_time(run: Run, sign_up: SignUp | None) -> None:
    if not (sign_up and sign_up.at_desk):  # an alternate was in time when they joined the queue
        check_open(run)


def _draw_if_needed(run: Run) -> None:
    """Make the draw at the first sale, if players are seated as they buy in.

    The draw is logged as a separate event, so undoing that sale unseats nobody else.
    """
    if not run.flight.seats_at_purchase or run.room.drawn:
        return
    try:
        draw_seats.as_step(run)
    except Refused:  # too few have entered for the draw to open a table of its own
        open_table.as_step(run, AnyTable())
        # Opening a table by hand puts off proposals to break one. Nobody asked for that here.
        run.save_room(holding_tables=False)
        draw_seats.as_step(run)
