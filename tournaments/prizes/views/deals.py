"""Making a deal: the three methods side by side, and the sheet that the players sign."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.models import Role
from common import money
from engine.refusal import Refused
from tournaments.prizes import deal_quotes
from tournaments.rules import deals
from tournaments.rules.deals import Method
from tournaments.web.visits import StaffVisit, staff_page

METHODS = {Method.ICM: _("ICM"), Method.CHIP_CHOP: _("Chip chop"), Method.EVEN: _("Even split")}


@staff_page(Role.FLOOR)
def deal(visit: StaffVisit) -> HttpResponse:
    standings, proposed = visit.standings, deal_quotes.on_the_table(visit.standings)
    made = standings.deals[-1] if standings.deals else None
    shown: dict[str, Any] = {"deal": proposed or made, "methods": METHODS, "tab": "payouts"}
    shown |= {"made": made, "made_id": str(made.pk) if made else ""}
    shown["void"] = bool(proposed and deal_quotes.is_void(standings, proposed))
    shown["all_agree"] = bool(proposed and all(each.consented_at for each in proposed.shares.all()))
    if proposed and not shown["void"]:
        return visit.show("prizes/deal", **shown)
    if reason := deal_quotes.why_not(standings):
        return visit.show("prizes/deal", why_not=reason, **shown)
    return visit.show(
        "prizes/deal", stacks=deal_quotes.stacks(standings), **_quoted(visit), **shown
    )


def _quoted(visit: StaffVisit) -> dict[str, Any]:
    event, asked = visit.tournament, visit.request.GET
    method = Method(asked.get("method", "")) if asked.get("method") in METHODS else Method.ICM
    usual_unit = deal_quotes.usual_unit(visit.standings)
    shown = {
        "method": method,
        "usual_unit": usual_unit,
        "most_left": deals.most_to_leave(deal_quotes.prizes_left(visit.standings)),
    }
    try:
        left, unit = (
            money.read(asked.get(name, "").strip() or "0", event.currency, event.locale)
            for name in ("left", "unit")
        )
        quote = deal_quotes.quote(visit.standings, left, unit := unit or usual_unit, method)
    except Refused as refusal:
        return shown | {"fault": str(refusal)}
    total = sum(each.amounts[method] for each in quote.players)
    columns = {each: METHODS[each] for each in quote.players[0].amounts}
    return shown | {"quote": quote, "total": total, "columns": columns}
