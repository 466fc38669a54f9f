"""The house's library of saved structures, as the editor's page uses it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from accounts.models import Role
from common import failures, typed
from common.field_types import one_line
from engine.translation import gettext as _
from tournaments.models import SavedStructure
from tournaments.rules import structure
from tournaments.setup.commands.structure import NewStructure, save_for_reuse, set_structure
from tournaments.web.visits import StaffVisit, staff_page


@require_POST
@staff_page(Role.DIRECTOR)
def library(visit: StaffVisit) -> HttpResponse:
    """Save this tournament's structure under a name, or use or delete a saved one."""
    visit.actor.require(Role.DIRECTOR)  # of the house: a link for one tournament is not enough
    caller, form, slug = visit.caller, visit.request.POST, visit.tournament.address
    with failures.as_toast(visit.request):
        if "name" in form:
            name = one_line(form.get("name", ""))[:100]
            save_for_reuse(visit.actor, name, visit.tournament.shared_levels)
            messages.success(visit.request, _("Saved as {name}.").format(name=name))
            return redirect("structure", slug)
        saved = get_object_or_404(SavedStructure, pk=typed.whole_number(form.get("saved", "")))
        if "delete" not in form:
            answer = set_structure(
                caller, slug, NewStructure.of(structure.from_json(saved.structure))
            )
            return visit.done(answer, "structure")
        saved.delete()
        messages.success(visit.request, _("Deleted {name}.").format(name=saved.name))
    return redirect("structure", slug)
