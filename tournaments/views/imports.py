"""Importing players, a structure or payouts. One form is posted to preview, and then to confirm."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from accounts.callers import Caller
from accounts.models import Role
from tournaments import failures, rosters
from tournaments.bodies import Body, Paying
from tournaments.cage import tickets
from tournaments.commands.entries import enter_roster
from tournaments.commands.expected import AmountChanged
from tournaments.commands.frame import Answer
from tournaments.commands.payouts import set_payouts
from tournaments.commands.structure import set_structure
from tournaments.files.payout_tables import read_payouts
from tournaments.files.players import read_players
from tournaments.files.structures import read_structure
from tournaments.rules import structure
from tournaments.rules.payouts import Mode
from tournaments.views import typed
from tournaments.views.pages import StaffVisit, file_or_text, staff_page
from tournaments.views.structure import structure_table

MOST_PREVIEWED = 200


@staff_page(Role.CASHIER)
def import_players(visit: StaffVisit) -> HttpResponse:
    if visit.request.method != "POST":
        return visit.show("import_players", tab="players")
    try:
        data = _offered(visit)
        roster, form = read_players(data), visit.request.POST
        sale: dict[str, Any] = Paying.model_validate(
            {k: form[k] for k in ("price", "method") if k in form}
        ).arguments() | {"use_tickets": True}
        if "confirm" in visit.request.POST:
            caller = Caller.of(visit.request, visit.actor, data + repr(sale).encode())
            caller = Body(expected_minor=typed.whole(form.get("expected_minor", ""))).sign(caller)
            try:
                address = visit.tournament.address
                return _leave(visit, enter_roster(caller, address, roster.players, **sale))
            except AmountChanged as changed:  # the preview is shown again, as it now stands
                roster.warnings.insert(0, str(changed))
        matches = rosters.preview(visit.tournament, roster.players, visit.actor)
    except failures.EXPECTED as failure:
        return _unreadable(visit, failure)
    entering = sum(match.enters for match in matches)
    price = visit.tournament.price_of("buy_in", sale["price"])
    held = tickets.held_by(visit.tournament, (m.player.pk for m in matches if m.enters))
    cost = price.total if price else 0
    return visit.show(
        "parts/players_preview",
        tickets=held if cost else {},
        matches=matches[:MOST_PREVIEWED],
        not_shown=max(0, len(matches) - MOST_PREVIEWED),
        entering=entering,
        skipped=len(matches) - entering,
        turned_away=[match for match in matches if match.is_turned_away][:MOST_PREVIEWED],
        cost=entering * cost - sum(min(cost, ticket.value_minor) for ticket in held.values()),
        warnings=roster.warnings,
    )


@staff_page(Role.DIRECTOR)
def import_structure(visit: StaffVisit) -> HttpResponse:
    if visit.request.method != "POST":
        return visit.show("import_structure", tab="structure")
    form = visit.request.POST
    try:
        data = _offered(visit)
        sheet = read_structure(data)
        level, pause = typed.seconds(form.get("minutes", "")), typed.seconds(form.get("break", ""))
        levels = [
            replace(row, seconds=row.seconds or (pause if row.is_break else level))
            for row in sheet.levels
        ]
        if "confirm" in form:
            caller = Caller.of(visit.request, visit.actor, data + b"%d %d" % (level, pause))
            return _leave(visit, set_structure(caller, visit.tournament.address, levels))
    except failures.EXPECTED as failure:
        return _unreadable(visit, failure)
    # The reader judged the levels by an ordinary set of chips, and this event may have its own.
    by_the_reader = structure.warnings(sheet.levels)
    warnings = [said for said in sheet.warnings if said not in by_the_reader]
    return visit.show(
        "parts/structure_preview",
        **structure_table(levels),
        levels=sum(not row.is_break for row in levels),
        warnings=warnings + structure.warnings(levels, visit.tournament.chip_values),
    )


@staff_page(Role.DIRECTOR)
def import_payouts(visit: StaffVisit) -> HttpResponse:
    if visit.request.method != "POST":
        return visit.show("cage/import_payouts", tab="payouts")
    try:
        data = _offered(visit)
        sheet = read_payouts(data)
        if "confirm" in visit.request.POST:
            caller = Body(reason=visit.request.POST.get("reason", "")).sign(
                Caller.of(visit.request, visit.actor, data)
            )
            return _leave(
                visit,
                set_payouts(caller, visit.tournament.address, Mode.TABLE, table=sheet.table),
                "payouts",
            )
    except failures.EXPECTED as failure:
        return _unreadable(visit, failure)
    return visit.show("cage/payouts_preview", table=sheet.table, warnings=sheet.warnings)


def _offered(visit: StaffVisit) -> bytes:
    return file_or_text(visit.request, _("Paste some text or choose a file."))


def _leave(visit: StaffVisit, answer: Answer, page: str = "station") -> HttpResponse:
    return HttpResponseClientRedirect(visit.done(answer, page)["Location"])


def _unreadable(visit: StaffVisit, failure: Exception) -> HttpResponse:
    message = failures.sentence_for(failure)
    return visit.show("parts/unreadable", status=failures.status_of(failure), message=message)
