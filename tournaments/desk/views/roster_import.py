"""The page that previews a roster and then enters everyone on it."""

from django.http import HttpResponse

from accounts.callers import Caller
from accounts.models import Role
from common import failures, typed
from players.files.rosters import read_players
from tournaments.desk import rosters
from tournaments.desk.commands.entries import enter_roster
from tournaments.log.body import Body, Selling
from tournaments.log.expected_amounts import AmountChanged
from tournaments.prizes import tickets
from tournaments.web.imports import redirect_when_done, show_unreadable, uploaded_or_pasted
from tournaments.web.visits import StaffVisit, staff_page

MOST_PREVIEWED = 200


@staff_page(Role.CASHIER)
def import_players(visit: StaffVisit) -> HttpResponse:
    if visit.request.method != "POST":
        return visit.show("desk/import_players", tab="players")
    try:
        data = uploaded_or_pasted(visit)
        roster, form = read_players(data), visit.request.POST
        sale = Selling.model_validate({k: form[k] for k in ("price", "method") if k in form})
        if "confirm" in visit.request.POST:
            caller = Caller.of(visit.request, visit.actor, data + repr(sale).encode())
            shown = Body(expected_minor=typed.whole_number(form.get("expected_minor", "")))
            caller = shown.amend_caller(caller)
            try:
                address = visit.tournament.address
                return redirect_when_done(
                    visit, enter_roster(caller, address, sale, roster.players, use_tickets=True)
                )
            except AmountChanged as changed:  # show the preview again, with the new amount
                roster.warnings.insert(0, str(changed))
        matches = rosters.preview(visit.tournament, roster.players, visit.actor)
    except failures.EXPECTED as failure:
        return show_unreadable(visit, failure)
    entering = sum(match.enters for match in matches)
    price = visit.tournament.price_of("buy_in", sale.price)
    player_tickets = tickets.held_by(visit.tournament, (m.player.pk for m in matches if m.enters))
    cost = price.total if price else 0
    return visit.show(
        "desk/players_preview",
        tickets=player_tickets if cost else {},
        matches=matches[:MOST_PREVIEWED],
        not_shown=max(0, len(matches) - MOST_PREVIEWED),
        entering=entering,
        skipped=len(matches) - entering,
        turned_away=[match for match in matches if match.is_turned_away][:MOST_PREVIEWED],
        cost=entering * cost
        - sum(min(cost, ticket.value_minor) for ticket in player_tickets.values()),
        warnings=roster.warnings,
    )
