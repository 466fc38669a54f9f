"""Running a game by numbers alone: more entries, one more rebuy, one player out.

These commands never guess who is meant. They treat nameless players as interchangeable only while
their money and knockouts are the same. Money that must belong to somebody goes to a player whom the
command names.
"""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field, model_validator

from accounts.models import Role
from common.field_types import NOT_BOOL, Id, Name
from engine.refusal import Refused
from engine.translation import gettext as _
from tables.rules.room import MOST_SEATS
from tournaments.busts.commands import bounties, recording
from tournaments.busts.commands.bounties import Credit
from tournaments.busts.commands.recording import Busts
from tournaments.clock.commands import registration
from tournaments.desk.commands import entries, rebuys, reentries
from tournaments.desk.commands.admissions import admit
from tournaments.desk.commands.entries import ReEntry
from tournaments.desk.commands.purchases import Purchase
from tournaments.desk.commands.rebuys import Rebuy
from tournaments.identity.commands import names
from tournaments.identity.commands.names import MOST_AT_ONCE
from tournaments.log import till
from tournaments.log.body import BeforeRebuy, Body, OneEntry, Paying, Selling, Winners
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.models import Entry, Event
from tournaments.state.nameless import Nameless


class CountedSale(Paying):
    entry_id: Id | None = Field(default=None, description="A player who is out, and comes back")
    name: Name = Field(default="", description="Given to the buyer, who has none yet")


class HeadCount(CountedSale):
    count: Annotated[int, Field(ge=1, le=MOST_AT_ONCE), NOT_BOOL] = 1

    @model_validator(mode="after")
    def _one_re_entry(self) -> Self:
        if (self.name and not self.entry_id) or (self.entry_id and self.count > 1):
            raise ValueError(_("give a count, or else an entry_id and perhaps its name"))
        return self


@command("head-count/entries", Role.CASHIER, creates=True)
def count_heads(run: Run, body: HeadCount) -> Event:
    """Buy in this many players, whose names can be given later, or re-enter a player who is out.

    `count` buys in numbered placeholders. `entry_id` re-enters that player instead, and gives them
    the `name`, if one is sent.
    """
    if body.entry_id is None:
        registration.check_open(run)
        new_entries = reentries.first_entries(run, [None] * body.count)
        return run.record(
            admit(run, new_entries, Purchase.of(run, Selling(price=body.price, method=body.method)))
        )
    entry_id = _busted_entry(run, body.entry_id).pk
    return names.with_names(
        run,
        {entry_id: body.name} if body.name else {},
        lambda: entries.re_enter.as_step(
            run, ReEntry(entry_id=entry_id, price=body.price, method=body.method)
        ),
    )


@command("head-count/rebuy", Role.CASHIER)
def count_rebuy(run: Run, body: CountedSale) -> Event:
    """Sell a rebuy to somebody who has no name and no seat, or to a player who is out.

    A rebuy that is paid at once and includes no bounty is booked to no entry, unless its buyer has
    a `name` or the seats are drawn. One that is left owing needs `entry_id` or `name`.

    A `name` alone goes to a placeholder who has only bought in. Undoing the sale takes the name
    back. The answer adds the `receipt` number.
    """
    out = _busted_entry(run, body.entry_id) if body.entry_id else None
    is_known = bool(body.name or (out and (out.player or run.room.drawn)))
    if not (is_known or rebuys.needs_an_owner(run.tournament, body.price, body.method)):
        if out is None:
            _unseated(run)  # refuses if there is nobody whose rebuy it could be
        return rebuys.sell_counted_rebuy(run, body.price, body.method, out)
    if not (out or body.name) and till.paid_by(run, body.method) == "later":
        raise Refused(_("A rebuy that is not paid yet needs to say whose it is."))
    buyer = out.pk if out else _blank_entries(run, 1)[0] if body.name else _any_nameless(run)
    return names.with_names(
        run,
        {buyer: body.name} if body.name else {},
        lambda: rebuys.sell_rebuy.as_step(
            run, Rebuy(entry_id=buyer, price=body.price, method=body.method)
        ),
    )


class NamedWinners(Body):
    eliminated_by: Winners = []
    winner_names: list[Name] = Field(
        default=[], max_length=MOST_SEATS, description="Of winners who have no name yet"
    )


class CountedBust(NamedWinners):
    entry_id: Id | None = Field(default=None, description="Null for somebody with no name")
    someone_else: bool = Field(
        default=False, description="It is none of those who have more than a buy-in booked to them"
    )


@command("head-count/bust", Role.FLOOR, Role.CASHIER)
def count_bust(run: Run, body: CountedBust) -> Event:
    """Bust somebody who has no name and no seat.

    It is refused if such players differ in what they owe, their bounties or their knockouts. Then
    give an `entry_id`, or `someone_else` for one who has only bought in.

    Each of `winner_names` names a player with no name and no seat, who shares the knockout.
    """
    entry_id = body.entry_id
    if entry_id is None:
        entry_id = (
            _blank_entries(run, 1, body.eliminated_by)[0]
            if body.someone_else
            else _any_nameless(run)
        )
    winners = _blank_entries(run, len(body.winner_names), [entry_id, *body.eliminated_by])
    return names.with_names(
        run,
        dict(zip(winners, body.winner_names, strict=True)),
        lambda: recording.bust_players.as_step(
            run, Busts(entry_ids=[entry_id], eliminated_by=[*body.eliminated_by, *winners])
        ),
    )


class CountedKnockout(OneEntry, NamedWinners):
    before_rebuy: BeforeRebuy = None


@command("head-count/credit", Role.FLOOR, Role.CASHIER, after_finish=True)
def count_knockout(run: Run, body: CountedKnockout) -> Event:
    """Record who knocked a player out, as `busts/credit` does.

    Each of `winner_names` names a player with no name and no seat, who shares the knockout.
    """
    winners = _blank_entries(run, len(body.winner_names), [body.entry_id, *body.eliminated_by])
    return names.with_names(
        run,
        dict(zip(winners, body.winner_names, strict=True)),
        lambda: bounties.credit_knockout.as_step(
            run,
            Credit(
                entry_id=body.entry_id,
                eliminated_by=[*body.eliminated_by, *winners],
                before_rebuy=body.before_rebuy,
            ),
        ),
    )


def _busted_entry(run: Run, entry_id: int) -> Entry:
    entry = run.entry_here(entry_id)
    if entry.is_in:
        raise Refused(_("{name} is back in already.").format(name=entry.label))
    return entry


def _unseated(run: Run) -> Nameless:
    """The players still in who have no name and no seat. Refuses if there are none."""
    unseated = Nameless.unseated(run.tournament)
    if not unseated.among.exists():
        raise Refused(_("Everyone who is in has a name or a seat, so say who it is."))
    return unseated


def _any_nameless(run: Run) -> int:
    """The entry id of one nameless player, provided that it makes no difference which."""
    unseated = _unseated(run)
    if not unseated.are_all_alike:
        raise Refused(_("The players with no name differ in money or knockouts, so say who it is."))
    return min(unseated.records, key=lambda pk: unseated.records[pk].rebuys)


def _blank_entries(run: Run, count: int, excluding: Sequence[int] = ()) -> list[int]:
    """The ids of `count` nameless entries that have only bought in."""
    entry_ids = [pk for pk in _unseated(run).blank if pk not in excluding][:count] if count else []
    if len(entry_ids) < count:
        raise Refused(_("Nobody else is in without a name. Choose from the players listed."))
    return entry_ids
