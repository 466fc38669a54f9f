"""The log, the undo sheet and the ledger."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from accounts.actors import names_of
from accounts.callers import Caller
from accounts.models import Role
from common import failures
from engine.translation import gettext as _
from engine.translation import ngettext
from tournaments.log import till
from tournaments.models import Account, Event, Method
from tournaments.rules.clock import face
from tournaments.rules.structure import from_json, row_name
from tournaments.state import listings
from tournaments.state.snapshots import snapshot
from tournaments.state.totals import cash_taken
from tournaments.undo.commands.undoing import UndoEvent, depends_on_play, undo_event
from tournaments.web.log_lines import log_lines
from tournaments.web.visits import StaffVisit, staff_page


@staff_page()
def log(visit: StaffVisit) -> HttpResponse:
    page = visit.page_of(listings.log(visit.tournament).order_by("-sequence"))
    return visit.show("undo/log", page=page, log=log_lines(visit, page))


@staff_page(*Role, writes=True)  # the dry run writes, and then rolls back
def undo_sheet(visit: StaffVisit, event_id: int) -> HttpResponse:
    only_own = {"link": visit.actor.link_id} if visit.actor.role is Role.DEALER else {}
    event = get_object_or_404(listings.log(visit.tournament), pk=event_id, **only_own)
    visit = visit.in_flight(event.flight_id)
    answers = (False, True) if not event.is_undone and depends_on_play(event) else (False,)
    outcomes = [_dry_run(visit, event, play_resumed) for play_resumed in answers]
    payments = (row for row in event.ledger.exclude(cashier="")[:10] if row.is_player_payment)
    others = {row.cashier for row in payments} - {visit.actor.ref}
    return visit.show(
        "undo/undo_sheet",
        line=log_lines(visit, [event])[0],
        outcomes=outcomes,
        other_cashier=next(iter(names_of(others).values()), None),
    )


@staff_page(Role.CASHIER)
def ledger(visit: StaffVisit) -> HttpResponse:
    rows = visit.tournament.ledger.select_related("event", "entry__player").order_by("-id")
    rows = rows.defer("event__data")  # an import's is large, and would be read for each of its rows
    balances = visit.standings.balances
    return visit.show(
        "undo/ledger",
        page=visit.page_of(rows),
        till=cash_taken(balances),
        fees=balances[Account.FEES],
        tab="cage",
    )


def _dry_run(visit: StaffVisit, event: Event, play_resumed: bool) -> dict[str, Any]:
    try:
        after = undo_event.dry_run(
            Caller(visit.actor),
            visit.tournament.address,
            UndoEvent(event_id=event.pk, play_resumed=play_resumed),
        )
    except failures.EXPECTED as failure:
        return {"play_resumed": play_resumed, "refusal": failures.sentence_for(failure)}
    effects = [*after["also"], *_differences(visit, snapshot(visit.standings), after)]
    return {
        "play_resumed": play_resumed,
        "effects": effects,
        "amount_minor": abs(after["refund_minor"]),
    }


def _differences(visit: StaffVisit, before: dict[str, Any], after: dict[str, Any]) -> Iterator[str]:
    """Describe what the undo would change, by comparing the state before and after a dry run."""
    money = visit.tournament.money
    if after["moved_back"]:
        yield ngettext(
            "One player returns to their old seat.",
            "{count} players return to their old seats.",
            after["moved_back"],
        ).format(count=after["moved_back"])
    for method, refund in after["refunds"].items():
        if refund < 0:
            paid = till.paid_in_words(money(-refund), method)
            yield _("Collect {payment} again.").format(payment=paid)
        else:
            message = _("Hand back {refund}.") if method == Method.CASH else _("Refund {refund}.")
            yield message.format(refund=till.refund_in_words({Method(method): refund}, money))
    for key, message, show in (
        ("players_left", _("Players left: {before} → {after}."), str),
        ("tables", _("Tables: {before} → {after}."), str),
        ("prize_pool_minor", _("Prize pool: {before} → {after}."), money),
    ):
        if before[key] != after[key]:
            yield message.format(before=show(before[key]), after=show(after[key]))
    was, clock = before["clock"], after["clock"]
    moved = abs(was["remaining_ms"] - clock["remaining_ms"]) > 2000
    if moved or (was["position"], was["running"]) != (clock["position"], clock["running"]):
        message = (
            _("The clock runs from {time}, {row}.")
            if clock["running"]
            else _("The clock stands at {time}, {row}.")
        )
        row = row_name(from_json(after["levels"]), clock["position"])
        yield message.format(time=face(clock["remaining_ms"]), row=row)
