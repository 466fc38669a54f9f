"""The deal page: the three methods side by side, and the agreement that the players sign."""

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
    standings, proposed = visit.standings, deal_quotes.proposed_deal(visit.standings)
    made = standings.deals[-1] if standings.deals else None
    context: dict[str, Any] = {"deal": proposed or made, "methods": METHODS, "tab": "payouts"}
    context |= {"made": made, "made_id": str(made.pk) if made else ""}
    context["void"] = bool(proposed and deal_quotes.is_void(standings, proposed))
    context["all_agree"] = bool(
        proposed and all(share.consented_at for share in proposed.shares.all())
    )
    if proposed and not context["void"]:
        return visit.show("prizes/deal", **context)
    if reason := deal_quotes.why_no_deal(standings):
        return visit.show("prizes/deal", why_not=reason, **context)
    return visit.show(
        "prizes/deal", stacks=deal_quotes.stacks(standings), **_quote_context(visit), **context
    )


def _quote_context(visit: StaffVisit) -> dict[str, Any]:
    tournament, params = visit.tournament, visit.request.GET
    method = Method(params.get("method", "")) if params.get("method") in METHODS else Method.ICM
    usual_unit = deal_quotes.usual_unit(visit.standings)
    context = {
        "method": method,
        "usual_unit": usual_unit,
        "most_left": deals.most_to_leave(deal_quotes.prizes_left(visit.standings)),
    }
    try:
        left, unit = (
            money.read(params.get(name, "").strip() or "0", tournament.currency, tournament.locale)
            for name in ("left", "unit")
        )
        quote = deal_quotes.quote(visit.standings, left, unit or usual_unit, method)
    except Refused as refusal:
        return context | {"fault": str(refusal)}
    total = sum(player.amounts[method] for player in quote.players)
    columns = {quoted: METHODS[quoted] for quoted in quote.players[0].amounts}
    return context | {"quote": quote, "total": total, "columns": columns}
