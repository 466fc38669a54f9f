"""The house's floor plans: the list, who has each table now, and the editor."""

from itertools import zip_longest
from typing import Any

from django.contrib import messages
from django.db.models import Count, Sum
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.actors import Actor
from accounts.models import Role
from accounts.views.decorators import signed_in
from common import failures
from common.forms.edits import check_revision
from common.page_requests import caller_of_form
from common.revisions import Stale, revision_of
from common.transactions import reading
from engine.translation import gettext as _
from tables.models import FloorPlan
from tables.rules.layout import as_ranges
from tables.rules.room import SIZES
from tournaments.seating import floor_plans
from tournaments.seating.floor_plans import Layout

COLUMNS = ("numbers", "seats", "section")
SPARE_ROW = {"numbers": "", "seats": 9, "section": ""}


@signed_in
def every_plan(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(Role.FLOOR)
    plans = FloorPlan.objects.order_by("name").annotate(
        count=Count("tables"), seats=Sum("tables__seats"), in_use=Count("tables__holder")
    )
    return render(request, "tournaments/seating/plans.html", {"plans": plans})


@signed_in
def plan(request: HttpRequest, actor: Actor, plan_id: int) -> HttpResponse:
    actor.require(Role.FLOOR)
    with reading():
        floor_plan = floor_plans.find(plan_id)
        tables = floor_plans.tables_now(actor, floor_plan)
    sections: dict[str, list[floor_plans.TableNow]] = {}
    reserved: dict[tuple[str, str], list[int]] = {}  # table numbers, by flight's address and title
    for state in tables:
        sections.setdefault(state.table.section, []).append(state)
        if state.flight:
            reserved.setdefault((state.flight.address, state.title), []).append(state.table.number)
    rows = [state.table for state in tables]
    context = {
        "plan": floor_plan,
        "tables": tables,
        "seats": sum(row.seats for row in rows),
        "sections": list(sections.items()),
        "reservations": [
            (*flight, as_ranges(sorted(numbers))) for flight, numbers in reserved.items()
        ],
        "opens": as_ranges(row.number for row in sorted(rows, key=lambda row: row.opens)),
        "breaks": as_ranges(row.number for row in sorted(rows, key=lambda row: row.breaks)),
    }
    return render(request, "tournaments/seating/plan.html", context)


@signed_in
def edit(request: HttpRequest, actor: Actor, plan_id: int | None = None) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    floor_plan = None if plan_id is None else floor_plans.find(plan_id)
    typed = before = (floor_plans.layout_of(floor_plan) if floor_plan else Layout()).model_dump()
    fault, status, stale = "", 200, False
    if request.method == "POST":
        typed = _posted_layout(request.POST)
    if request.method == "POST" and "more" not in request.POST:  # "more" only adds empty rows
        try:
            layout = Layout.model_validate(typed)

            def save() -> dict[str, Any]:
                check_revision(request.POST, before, layout.model_dump(), _("this floor plan"))
                return {"id": floor_plans.save(actor, layout, plan_id).pk}

            saved = caller_of_form(request, actor).once(save)
            messages.success(request, _("Saved {plan}.").format(plan=layout.name))
            return redirect("floor-plan", saved["id"])
        except failures.EXPECTED as failure:
            fault, status = failures.sentence_for(failure), failures.status_of(failure)
            stale = isinstance(failure, Stale)
    context = {
        "plan": floor_plan,
        "typed": typed,
        "rows": typed["tables"] + [SPARE_ROW] * (2 if typed["tables"] else 4),
        "sizes": [str(size) for size in SIZES],
        "fault": fault,
        "stale": stale,
        "revision": revision_of(before),
    }
    return render(request, "tournaments/seating/edit.html", context, status=status)


@require_POST
@signed_in
def delete(request: HttpRequest, actor: Actor, plan_id: int) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    with failures.as_toast(request):
        deleted = caller_of_form(request, actor).once(
            lambda: {"name": floor_plans.delete(actor, plan_id).name}
        )
        messages.success(request, _("Deleted {plan}.").format(plan=deleted["name"]))
    return redirect("floor-plans")


def _posted_layout(form: QueryDict) -> dict[str, Any]:
    """The editor's inputs as typed, without its empty rows, in the shape of a Layout."""
    columns = zip_longest(*map(form.getlist, COLUMNS), fillvalue="")
    rows = [dict(zip(COLUMNS, row, strict=True)) for row in columns]
    texts = {name: form.get(name, "") for name in ("name", "opening_order", "breaking_order")}
    return texts | {"tables": [row for row in rows if (row["numbers"] + row["section"]).strip()]}
