"""The page that previews a roster and then enters everyone on it."""

from django.http import HttpResponse

from accounts.models import Role
from common import failures, typed
from players import matching
from players.files.rosters import ROSTER, read_players
from tournaments.desk import rosters
from tournaments.desk.commands.entries import enter_roster
from tournaments.desk.rosters import Verdict
from tournaments.log.body import Body, Selling
from tournaments.log.expected_amounts import AmountChanged
from tournaments.prizes import tickets
from tournaments.web.imports import MOST_PREVIEWED, Importing
from tournaments.web.visits import StaffVisit, staff_page


@staff_page(Role.CASHIER)
def import_players(visit: StaffVisit) -> HttpResponse:
    if visit.request.method != "POST":
        return visit.show("desk/import_players", tab="players")
    importing, form, warnings = Importing(visit.request, ROSTER), visit.request.POST, []
    try:
        lines = read_players(grid := importing.open())
        sale = Selling.model_validate({k: form[k] for k in ("price", "method") if k in form})
        if importing.is_confirmed:
            shown = Body(expected_minor=typed.whole_number(form.get("expected_minor", "")))
            caller, address = (
                shown.amend_caller(importing.caller(visit.actor)),
                visit.tournament.address,
            )
            try:
                answer = enter_roster(caller, address, sale, lines, True, importing.matches)
                return importing.done(visit.done(answer, "station"))
            except AmountChanged as changed:  # show the preview again, with the new amount
                warnings.append(str(changed))
        matches = rosters.preview(visit.tournament, lines, importing.matches, visit.actor)
    except failures.EXPECTED as failure:
        return importing.refusal(failure)
    matching.warn_of_earlier_names(rosters.people_in(matches).values(), grid.warnings)
    undecided = [match for match in matches if match.verdict is Verdict.AMBIGUOUS]
    # A row that waits for a choice, or has had one, is listed however long the roster is.
    listed = matches[:MOST_PREVIEWED] + [
        match
        for match in matches[MOST_PREVIEWED:]
        if match.person and (match.person.is_chosen or not match.person.player)
    ]
    entering = sum(match.enters for match in matches)
    price = visit.tournament.price_of("buy_in", sale.price)
    player_tickets = tickets.held_by(visit.tournament, (m.player.pk for m in matches if m.enters))
    cost = price.total if price else 0
    return visit.show(
        "desk/players_preview",
        tickets=player_tickets if cost else {},
        importing=importing,
        matches=listed,
        not_shown=len(matches) - len(listed),
        undecided=bool(undecided),
        entering=entering,
        skipped=len(matches) - entering - len(undecided),
        turned_away=[match for match in matches if match.is_turned_away][:MOST_PREVIEWED],
        cost=entering * cost
        - sum(min(cost, ticket.value_minor) for ticket in player_tickets.values()),
        warnings=warnings + grid.warnings.as_list(),
    )
