"""The pages' way to give a command: a form posted to do/<action>, answered with a toast.

A form with a `then` field goes on to that page, where `{id}` is whatever the command made.
"""

from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.utils.encoding import iri_to_uri
from django.views.decorators.http import require_POST

from accounts.models import Role
from common import failures, typed
from common.forms.plain import values_for
from tournaments.log.expected_amounts import AmountChanged
from tournaments.log.run import Overrulable
from tournaments.log.runner import COMMANDS
from tournaments.log.undone import may_undo
from tournaments.state import progress
from tournaments.web.visits import StaffVisit, staff_page


@require_POST
@staff_page(*Role)
def do(visit: StaffVisit, name: str) -> HttpResponse:
    command, form = COMMANDS.get(name), visit.request.POST
    if command is None:
        raise Http404
    caller = replace(visit.caller, expected_prices=_expected_prices(form))
    try:
        tournament = visit.tournament
        values = values_for(command.body, form, tournament.currency, tournament.locale)
        body = command.body.model_validate(values | command.body.from_form(form))
        answer = command.send(caller, tournament.address, body)
    except failures.EXPECTED as failure:
        return refusal(visit, failure)
    event = visit.tournament.events.get(pk=answer["event_id"])
    undoable = may_undo(visit.actor, event)
    if (then := form.get("then", "")).startswith(_tournament_addresses(visit)):
        messages.success(
            visit.request, answer["message"], str(answer["event_id"]) if undoable else ""
        )
        return HttpResponse(
            headers={"HX-Redirect": iri_to_uri(then.replace("{id}", str(answer.get("id"))))}
        )
    repeated = event.sequence <= visit.tournament.last_sequence  # read before the command ran
    return visit.show("web/answer", answer=answer, undoable=undoable, repeated=repeated)


def refusal(visit: StaffVisit, failure: Exception) -> HttpResponse:
    """A toast that says why. It can resend the form with an overrule or at the new amount."""
    form = visit.request.POST.copy()
    amount = failure.amount_minor if isinstance(failure, AmountChanged) else None
    if amount is not None:
        form["expected_minor"] = str(amount)
    response = visit.show(
        "web/refusal",
        status=failures.status_of(failure),
        message=failures.sentence_for(failure),
        overrulable=isinstance(failure, Overrulable),
        new_amount=amount,
        again=[(name, value) for name, values in form.lists() for value in values],
    )
    if amount is not None:
        response["X-New-Amount"] = amount  # so that the page and its sheet are drawn again
    return response


@staff_page(*Role)  # a dealer's command can wait behind an import too
def show_progress(visit: StaffVisit) -> HttpResponse:
    """How far a long command has got, for a page whose own command is waiting."""
    return visit.show("web/progress", stage=progress.of(visit.tournament.pk))


def _tournament_addresses(visit: StaffVisit) -> tuple[str, ...]:
    """Where `then` may lead: only to pages of this tournament's flights."""
    return tuple(flight.get_absolute_url() for flight in visit.tournament.per_flight())


def _expected_prices(form: QueryDict) -> dict[str, int]:
    """The prices that the page showed, which the `gives` tag adds to every sale."""
    given = {key: typed.whole_number(text) for key, text in typed.keyed("expected_price", form)}
    return {key: price for key, price in given.items() if price is not None}
