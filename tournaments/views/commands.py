"""The pages' way to give a command: a form posted to do/<action>, answered with a toast.

A form with a `then` field goes on to that page, where `{id}` is whatever the command made.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, get_origin

from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.utils.encoding import iri_to_uri
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Role
from engine.refusal import Invalid
from tournaments import bodies, failures, progress
from tournaments.actions import ACTIONS, Action
from tournaments.commands.expected import AmountChanged
from tournaments.commands.run import Overrulable
from tournaments.commands.undo import may_undo, undo_event
from tournaments.models import Tournament
from tournaments.rules import money
from tournaments.views import floor_forms, typed
from tournaments.views.pages import StaffVisit, staff_page

PAGE_ACTIONS = ACTIONS | {"undo": Action(undo_event, bodies.UndoEvent)}


@require_POST
@staff_page(*Role)
def do(visit: StaffVisit, name: str) -> HttpResponse:
    action, form = PAGE_ACTIONS.get(name), visit.request.POST
    if action is None:
        raise Http404
    caller = replace(visit.caller, expected_prices=_expected_prices(form))
    try:
        typed_freely = _money(action, form, visit.tournament) | TYPED.get(name, _nothing)(form)
        body = action.body.model_validate(_values(action, form) | typed_freely)
        answer = action.perform(caller, visit.tournament.address, body)
    except failures.EXPECTED as failure:
        return refusal(visit, failure)
    event = visit.tournament.events.get(pk=answer["event_id"])
    undoable = may_undo(visit.actor, event)
    if (then := form.get("then", "")).startswith(_own_pages(visit)):
        messages.success(
            visit.request, answer["message"], str(answer["event_id"]) if undoable else ""
        )
        return HttpResponse(
            headers={"HX-Redirect": iri_to_uri(then.replace("{id}", str(answer.get("id"))))}
        )
    repeated = event.sequence <= visit.tournament.last_sequence  # as read before the command
    return visit.show("parts/answer", answer=answer, undoable=undoable, repeated=repeated)


def _own_pages(visit: StaffVisit) -> tuple[str, ...]:
    return tuple(each.get_absolute_url() for each in visit.tournament.per_flight())


def refusal(visit: StaffVisit, failure: Exception) -> HttpResponse:
    """The toast holds the same form again, if it can be overruled or sent at the new amount."""
    form = visit.request.POST.copy()
    amount = failure.amount_minor if isinstance(failure, AmountChanged) else None
    if amount is not None:
        form["expected_minor"] = str(amount)
    response = visit.show(
        "parts/refusal",
        status=failures.status_of(failure),
        message=failures.sentence_for(failure),
        overrulable=isinstance(failure, Overrulable),
        new_amount=amount,
        again=[(name, value) for name, values in form.lists() for value in values],
    )
    if amount is not None:
        response["X-New-Amount"] = amount  # so that the page and its sheet are drawn again
    return response


def _expected_prices(form: QueryDict) -> dict[str, int]:
    """Those that the `gives` tag adds to every sale."""
    given = {key: typed.whole(text) for key, text in typed.keyed("expected_price", form)}
    return {key: price for key, price in given.items() if price is not None}


def _values(action: Action, form: QueryDict) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, field in action.body.model_fields.items():
        if given := [value for value in form.getlist(name) if value.strip()]:
            values[name] = given if get_origin(field.annotation) is list else given[-1]
    return values


def _money(action: Action, form: QueryDict, event: Tournament) -> dict[str, Any]:
    """`x_minor` is typed in the tournament's locale as `x`, or for several, as `x-key`."""

    def read(text: str) -> int:
        return money.read(text, event.currency, event.locale)

    values: dict[str, Any] = {}
    for name, field in action.body.model_fields.items():
        if (stem := name.removesuffix("_minor")) == name:
            continue
        if text := form.get(stem, "").strip():
            several = get_origin(field.annotation) is list
            values[name] = (
                list(map(read, money.split_list(text, event.locale))) if several else read(text)
            )
        elif keyed := {key: read(text) for key, text in typed.keyed(stem, form)}:
            values[name] = keyed
    return values


def _nothing(form: QueryDict) -> dict[str, Any]:
    return {}


def _time_left(form: QueryDict) -> dict[str, Any]:
    return {"seconds": typed.seconds(form.get("time", ""))}


def _counts(form: QueryDict) -> dict[str, Any]:
    return {"counts": {entry: typed.chips(text) for entry, text in typed.keyed("count", form)}}


def _bags(form: QueryDict) -> dict[str, Any]:
    return {"bags": _counts(form)["counts"]}


def _stacks(form: QueryDict) -> dict[str, Any]:
    return {"stacks": dict(typed.keyed("stack", form)) or None}


def _names(form: QueryDict) -> dict[str, Any]:
    return {"names": dict(typed.keyed("name", form))}


def _adjustment(form: QueryDict) -> dict[str, Any]:
    return {"chips": typed.chips(form.get("amount", "")) * (-1 if "take" in form else 1)}


def _ticker(form: QueryDict) -> dict[str, Any]:
    return {"from_text": form.get("from_text")}  # which counts even if it is empty


def _break_order(form: QueryDict) -> dict[str, Any]:
    order = form.get("order", "")
    if re.search(r"[^0-9\s,;]", order):
        raise Invalid(_("List table numbers with commas between them, like 5, 3, 4."))
    return {"tables": re.findall(r"[0-9]+", order)}


# Fields that people type more freely than the API takes them.
TYPED: dict[str, Callable[[QueryDict], dict[str, Any]]] = {
    "clock/set": _time_left,
    "counts": _counts,
    "chips/adjust": _adjustment,
    "tables/start-scoring": _counts,
    "tables/break-order": _break_order,
    "rulings": floor_forms.ruling,
    "rulings/overrule": floor_forms.remedy,
    "penalties": partial(floor_forms.amounts, "amount"),
    "entries/re-enter": partial(floor_forms.amounts, "surrendered"),
    "entries/no-show": partial(floor_forms.amounts, "chips"),
    "entries/names": _names,
    "deals": _stacks,
    "ticker": _ticker,
    "bags": _bags,
    "bags/check": partial(floor_forms.amounts, "found"),
    "bags/rule": partial(floor_forms.amounts, "chips"),
    "chips/race": floor_forms.race,
    "chips/audit": partial(floor_forms.amounts, "counted"),
}


@staff_page(*Role)  # a dealer's command can wait behind an import too
def under_way(visit: StaffVisit) -> HttpResponse:
    return visit.show("parts/progress", stage=progress.of(visit.tournament.pk))
