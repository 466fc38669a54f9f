"""The tabs of the staff pages. Those that a tournament has no use for yet are kept under More."""

from datetime import timedelta
from typing import Any, NamedTuple

from django import template
from django.template import Context

from accounts.models import Role
from engine.translation import gettext as _
from tournaments.models import Use

register = template.Library()

BIG_ROOM = 5  # tables, from which a host needs somebody else on the floor


class Tab(NamedTuple):
    name: str  # of its page's URL
    label: str
    badge: int = 0


@register.simple_tag(takes_context=True)
def staff_tabs(context: Context) -> dict[str, list[Tab]]:
    """The tabs that this actor may open: those `in_use`, and `more`."""
    tournament, state, may = context["tournament"], context["state"], context["may"]
    role = context["actor"].role
    is_formal = not tournament.is_informal or bool(tournament.flight.room.floor_plan_id)
    has_results = state["players_left"] < state["entries"] or state["status"] == "finished"
    start = tournament.scheduled_at
    is_days_away = start and start - context["standings"].now > timedelta(hours=12)
    calls = len(context["board"].calls) if may["floor"] else 0
    # For each tab: who may open it, and whether it is in use. A role's own page always is.
    tabs: list[tuple[Tab, Any, Any]] = [
        (Tab("console", _("Console")), may["director"], True),
        (Tab("player", _("My seat")), context["own_entry"](), True),
        (
            Tab("floor", _("Floor"), calls + context["room"].due if may["floor"] else 0),
            may["floor"],
            role is Role.FLOOR or is_formal or calls or state["tables"] >= BIG_ROOM,
        ),
        (
            Tab("desk", _("Registration")),
            may["cashier"],
            role is Role.CASHIER or not tournament.head_count or tournament.self_registration,
        ),
        (
            Tab("invite", _("Invite")),
            may["cashier"],
            not state["clock"]["started"] and (tournament.self_registration or is_days_away),
        ),
        (Tab("players", _("Players")), True, True),
        (Tab("seating", _("Seating")), may["floor"], is_formal or state["tables"] > 1),
        (Tab("structure", _("Structure")), may["director"], True),
        (Tab("payouts", _("Payouts")), may["director"], is_formal or state["prize_pool_minor"]),
        (Tab("flights", _("Flights")), may["director"], tournament.has_flights),
        (Tab("tables", _("Tables")), context["has_hands"], True),
        (Tab("places", _("Results")), True, has_results),
        (Tab("cage", _("Cage")), may["cashier"], role is Role.CASHIER or is_formal),
        (
            Tab("record", _("Rulings")),
            may["floor"],
            role is Role.FLOOR or tournament.uses(Use.RULINGS),
        ),
        (Tab("log", _("Log")), True, is_formal or role is not Role.DIRECTOR),
        (Tab("share", _("Screens")), may["director"], True),
        (Tab("settings", _("Settings")), may["director"], True),
    ]
    here = (context["request"].resolver_match.url_name, context.get("tab"))
    allowed = [(tab, in_use or tab.name in here) for tab, may_open, in_use in tabs if may_open]
    return {
        "in_use": [tab for tab, in_use in allowed if in_use],
        "more": [tab for tab, in_use in allowed if not in_use],
    }
