"""The step that every buy-in ends with, however it was sold: an entry, its stack and a seat."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Role
from common import bulk
from players import bars, directory
from tables import reseatings
from tables.models import Occupant
from tables.rules.room import Reseating
from tournaments.busts.commands import field
from tournaments.desk.commands import reentries
from tournaments.desk.commands.purchases import Purchase
from tournaments.log import till
from tournaments.log.facts import SeatingFact, touch_keys
from tournaments.log.run import Run
from tournaments.log.words import Words
from tournaments.models import Entry, Player, SignUp
from tournaments.state.standings import Standings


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
    bonus: int = 0  # chips that each entry got for being on time
    turned_away: int = 0  # how many of a roster's players were left out as barred
    method: till.Payment | None = None
    tickets: int = 0  # how many of the entries a ticket paid for
    due_minor: int = 0  # the total that tickets did not cover

    def sentence(self, words: Words) -> str:
        message = self._who_entered(words) + self.tables_opened()
        left_out = ngettext(
            " One was left out as barred.", " {count:,} were left out as barred.", self.turned_away
        )
        return message + left_out.format(count=self.turned_away) if self.turned_away else message

    def _who_entered(self, words: Words) -> str:
        bonus = _(", with {chips:,} bonus chips").format(chips=self.bonus) if self.bonus else ""
        if len(self.entries) > 1:
            message = _("{count:,} players entered").format(count=len(self.entries))
            return (
                f"{message}{self._payment_of_several(words)}{bonus}: {words.entries(self.entries)}."
            )
        message = _("{name} re-entered") if self.re_entry else _("{name} entered")
        message += _(" for {price}") + self._payment_of_one(words) if self.price_minor else ""
        message += bonus
        message += _(", surrendering {chips:,} chips") if self.surrendered else ""
        seat = self.seats.moves[-1].to if self.seats.moves else None
        message += ": {seat}." if seat else "."
        name, price = words.entry(self.entries[0]), words.money(self.price_minor)
        return message.format(name=name, price=price, seat=seat, chips=self.surrendered)

    def _payment_of_one(self, words: Words) -> str:
        if self.tickets:
            return _(", by ticket") + (
                _(" and") + self._amount_due(words) if self.due_minor else ""
            )
        if self.unpaid:
            return _(", not yet paid")
        return f" {till.paid_in_words(self.method)}" if self.method else ""

    def _payment_of_several(self, words: Words) -> str:
        message = _(" for") + self._amount_due(words) if self.due_minor else ""
        if not self.tickets:
            return message
        tickets = ngettext("one ticket", "{count:,} tickets", self.tickets)
        return (
            message + (_(" and ") if message else _(" for ")) + tickets.format(count=self.tickets)
        )

    def _amount_due(self, words: Words) -> str:
        return f" {words.money(self.due_minor)} {till.paid_in_words(self.method or 'cash')}"

    def touched(self) -> set[str]:
        touched = touch_keys("chips", self.entries) | touch_keys("player", self.numbers)
        touched |= touch_keys("sign-up", filter(None, [self.sign_up]))
        return super().touched() | touched | touch_keys("occupant", self.occupants)

    def check_may_undo(self, run: Run) -> None:
        # A refund after the close would shrink the pool and move everyone up a place.
        if not run.windows.registration and run.caller.actor.role is not Role.DIRECTOR:
            message = _("Only a director can undo an entry once registration has closed.")
            raise PermissionDenied(message)

    def undo(self, run: Run) -> None:
        super().undo(run)
        field.set_void(self.entries, True)
        SignUp.objects.filter(pk=self.sign_up or 0).update(entry=None)
        if self.re_entry:
            earlier = run.tournament.entries.valid().filter(number=self.numbers[0]).latest("id")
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
    sign_up: SignUp | None = None,
) -> PlayersEntered:
    """Save and sell these new entries, and seat them if the draw has been made.

    `earlier` is the occupant of the player's previous entry, if this is a re-entry.
    """
    _check_seats_are_free(run, len(entries), sign_up)
    tournament = run.tournament
    chips_bought = purchase.chips
    purchase = purchase.with_any_bonus(run, reentries.is_first_here(run, entries[0]), sign_up)
    for entry in entries:
        directory.check_not_erased(entry.player)
        entry.tournament, entry.created_at = tournament, run.now
    run.progress.step(_("Making the entries"))
    bulk.insert(Entry, entries)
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
    if sign_up:
        SignUp.objects.filter(pk=sign_up.pk).update(entry=entries[0])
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
        sign_up=sign_up.pk if sign_up else None,
        re_entry=len(entries) == 1 and entries[0].bullet > 1,
    )


def _check_seats_are_free(run: Run, count: int, sign_up: SignUp | None) -> None:
    standings = Standings(run.tournament, run.now)
    if (free := standings.free_seats) is None:
        return
    waiting = run.flight.sign_ups.alternates()
    ahead = (
        waiting.filter(queued__lt=sign_up.queued) if sign_up and sign_up.queued else waiting
    ).count()
    if count > free:
        message = _("The tournament is full at {cap:,} players. Add them as an alternate.")
        run.refuse_unless_overruled(message.format(cap=standings.cap))
    elif count + ahead > free:
        run.refuse_unless_overruled(_("An alternate is waiting for that seat."))


def _seat(run: Run, occupants: Sequence[Occupant]) -> Reseating:
    plan = (
        reseatings.first_draw
        if run.room.drawn and run.flight.keeps_printed_seats
        else reseatings.arrivals
    )
    return run.reseat(plan(run.room, [occupant.guest for occupant in occupants], run.rng))


def _warnings_about(run: Run, player: Player | None) -> list[str]:
    if player and bars.lookalikes([player], run.tournament.date_at(run.now))[0]:
        return [_("A barred player has the same name or member number.")]
    return []
