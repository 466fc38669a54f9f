"""The step that every buy-in ends with, however it was sold: an entry, its stack and a seat."""

from collections.abc import Collection, Sequence
from typing import Any

from django.core.exceptions import PermissionDenied

from accounts.models import Role
from common import bulk
from engine.translation import all_of, ngettext, sentences
from engine.translation import gettext as _
from players import bars, directory
from tables import reseatings
from tables.models import Occupant
from tables.rules.room import Reseating
from tournaments.busts.commands import field
from tournaments.busts.commands.match_seats import seat_in_round
from tournaments.desk.commands import reentries
from tournaments.desk.commands.purchases import Purchase
from tournaments.log import till
from tournaments.log.facts import SeatingFact, touch_keys
from tournaments.log.run import Run
from tournaments.log.words import Words
from tournaments.models import Entry, Player, SignUp
from tournaments.state.standings import Standings
from tournaments.state.waiting import WaitingList


class PlayersEntered(SeatingFact):
    kind = "players_entered"
    is_later_step = True
    entries: list[int]
    numbers: list[int]
    occupants: list[int]
    price_minor: int
    re_entry: bool
    unpaid: bool = False
    surrendered: int = 0  # chips given up in order to re-enter
    sign_up: int | None = None
    more_sign_ups: list[int] = []  # that a roster used up
    bonus: int = 0  # chips that each entry got for being on time
    turned_away: int = 0  # how many of a roster's players were left out as barred
    method: till.Payment | None = None
    tickets: int = 0  # how many of the entries a ticket paid for
    due_minor: int = 0  # the total that tickets did not cover

    def sentence(self, words: Words) -> str:
        left_out = ngettext(
            "One was left out as barred.", "{count:,} were left out as barred.", self.turned_away
        )
        return sentences(
            self._several_entered(words) if self.entries[1:] else self._one_entered(words),
            self.bonus and _("That includes {chips:,} bonus chips.").format(chips=self.bonus),
            self.surrendered
            and _("They surrendered {chips:,} chips.").format(chips=self.surrendered),
            self.tables_opened(),
            self.turned_away and left_out.format(count=self.turned_away),
        )

    def _one_entered(self, words: Words) -> str:
        seat = self.seats.moves[-1].to if self.seats.moves else None
        message = {
            (False, False, False): _("{name} entered."),
            (False, False, True): _("{name} entered: {seat}."),
            (False, True, False): _("{name} entered for {payment}."),
            (False, True, True): _("{name} entered for {payment}: {seat}."),
            (True, False, False): _("{name} re-entered."),
            (True, False, True): _("{name} re-entered: {seat}."),
            (True, True, False): _("{name} re-entered for {payment}."),
            (True, True, True): _("{name} re-entered for {payment}: {seat}."),
        }[bool(self.re_entry), bool(self.price_minor), bool(seat)]
        name = words.entry(self.entries[0])
        return message.format(name=name, payment=self._payment_of_one(words), seat=seat)

    def _payment_of_one(self, words: Words) -> str:
        price = words.money(self.price_minor)
        if self.tickets and self.due_minor:
            message = _("{price}, by ticket and {rest}")
            return message.format(price=price, rest=self._amount_due(words))
        if self.tickets:
            return _("{price}, by ticket").format(price=price)
        if self.unpaid:
            return _("{price}, not yet paid").format(price=price)
        return till.paid_in_words(price, self.method) if self.method else price

    def _several_entered(self, words: Words) -> str:
        tickets = ngettext("one ticket", "{count:,} tickets", self.tickets)
        paid = [self._amount_due(words)] * bool(self.due_minor)
        paid += [tickets.format(count=self.tickets)] * bool(self.tickets)
        message = (
            _("{count:,} players entered for {payment}: {names}.")
            if paid
            else _("{count:,} players entered: {names}.")
        )
        names = words.entries(self.entries)
        return message.format(count=len(self.entries), payment=all_of(paid), names=names)

    def _amount_due(self, words: Words) -> str:
        return till.paid_in_words(words.money(self.due_minor), self.method or "cash")

    @property
    def _sign_ups(self) -> list[int]:
        return [self.sign_up, *self.more_sign_ups] if self.sign_up else []

    def touched(self) -> set[str]:
        touched = touch_keys("chips", self.entries) | touch_keys("player", self.numbers)
        touched |= touch_keys("sign-up", self._sign_ups)
        return super().touched() | touched | touch_keys("occupant", self.occupants)

    def check_may_undo(self, run: Run) -> None:
        # A refund after the close would shrink the pool and move everyone up a place.
        if not run.windows.registration and run.caller.actor.role is not Role.DIRECTOR:
            message = _("Only a director can undo an entry once registration has closed.")
            raise PermissionDenied(message)

    def undo(self, run: Run) -> None:
        super().undo(run)
        field.set_void(run, self.entries, True)
        SignUp.objects.filter(pk__in=self._sign_ups).update(entry=None)
        SignUp.objects.filter(pk__in=self._sign_ups, by_phone=True, at_desk=False).update(
            vouched=False
        )
        if self.re_entry:
            earlier = run.tournament.entries.valid().filter(number=self.numbers[0]).latest("id")
            run.tournament.penalties.filter(entry=self.entries[0]).update(entry=earlier)

    def answer(self, run: Run) -> dict[str, Any]:
        entry = run.in_hand[self.entries[0]]
        seat = {move.occupant: move.to for move in self.seats.moves}.get(self.occupants[0])
        return {
            "entered": len(self.entries),
            "id": entry.pk,
            "receipt": run.tournament.last_receipt,
            "player_name": entry.name,
            "table": seat.table if seat else None,
            "seat": seat.seat if seat else None,
            "method": self.method,
            "tickets": self.tickets,
            "due_minor": self.due_minor,
            "bonus_chips": self.bonus,
            "turned_away": self.turned_away,
            "warnings": _warnings_about(run, entry.player),
        }


def admit(
    run: Run,
    entries: list[Entry],
    purchase: Purchase,
    earlier: Occupant | None = None,
    sign_ups: Sequence[SignUp | None] = (),
) -> PlayersEntered:
    """Save and sell these new entries, and seat them if the draw has been made.

    `earlier` is the occupant of the player's previous entry, if this is a re-entry. `sign_ups` has
    the sign-up that each entry uses up, if it has one.
    """
    used = {sign_up.pk: index for index, sign_up in enumerate(sign_ups) if sign_up}
    _check_seats_are_free(run, entries, used)
    sign_up = sign_ups[0] if len(sign_ups) == 1 else None
    tournament = run.tournament
    chips_bought = purchase.chips
    purchase = purchase.with_any_bonus(run, reentries.is_first_here(run, entries[0]), sign_up)
    for entry in entries:
        directory.check_not_erased(entry.player)
        entry.tournament, entry.created_at = tournament, run.now
    run.progress.step(_("Making the entries"))
    bulk.insert(Entry, entries)
    tournament.entry_count += len(entries)
    tournament.players_left += len(entries)
    run.in_hand |= {entry.pk: entry for entry in entries}
    occupants = [field.new_occupant(run, entry, earlier) for entry in entries]
    field.begin_stints(run, entries, occupants, [purchase.chips] * len(entries))
    run.progress.step(_("Taking the buy-ins"))
    sales = purchase.for_each(run, entries)
    for entry, sale in zip(entries, sales, strict=True):
        sale.sell(run, entry)
    due = sum(sale.due for sale in sales)
    if earlier:  # a penalty that is still running follows the player to the new entry
        tournament.penalties.filter(entry__stint__occupant=earlier, ended_at=None).update(
            entry=entries[0]
        )
    bulk.set_values(SignUp, ["entry"], ((entries[index].pk, pk) for pk, index in used.items()))
    return PlayersEntered(
        entries=[entry.pk for entry in entries],
        numbers=[entry.number for entry in entries],
        occupants=[occupant.pk for occupant in occupants],
        seats=_seat(run, occupants),
        bonus=purchase.chips - chips_bought,
        price_minor=purchase.total,
        unpaid=purchase.method == "later" and due > 0,
        method=purchase.method,
        tickets=sum(sale.ticket is not None for sale in sales),
        due_minor=due,
        sign_up=next(iter(used), None),
        more_sign_ups=list(used)[1:],
        re_entry=len(entries) == 1 and entries[0].bullet > 1,
    )


def _check_seats_are_free(run: Run, entries: list[Entry], sign_up_ids: Collection[int]) -> None:
    standings, count = Standings(run.tournament, run.now), len(entries)
    if (free := standings.free_seats) is None:
        return
    if count > free:
        message = _("The tournament is full at {cap:,} players. Add them as an alternate.")
        run.refuse_unless_overruled(message.format(cap=standings.cap))
        return
    waiting = WaitingList(standings)
    line, here = waiting.line, {*sign_up_ids, *waiting.counted_by_head}
    others = [pk for pk, (_position, has_seat) in line.items() if has_seat and pk not in here]
    if run.tournament.head_count and entries[0].player is None:
        arriving = [pk for pk in others if line[pk][0] is None][:count]  # taken to be these heads
        others = [pk for pk in others if pk not in arriving]
    if count + len(others) > free:
        run.refuse_unless_overruled(
            _("An alternate is waiting for that seat.")
            if line[others[-1]][0]
            else _(
                "That seat is held for a reply. Check them in by name, or take them off the list."
            )
        )


def _seat(run: Run, occupants: Sequence[Occupant]) -> Reseating:
    if run.room.has_rounds:
        return seat_in_round(run, occupants)
    plan = (
        reseatings.first_draw
        if run.room.drawn and run.flight.keeps_printed_seats
        else reseatings.arrivals
    )
    return run.reseat(plan(run.room, [occupant.guest for occupant in occupants], run.rng))


def _warnings_about(run: Run, player: Player | None) -> list[str]:
    day = run.tournament.date_at(run.now)
    if player and run.anyone_is_barred and bars.lookalikes([player], day)[0]:
        return [_("A barred player has the same name or member number.")]
    return []
