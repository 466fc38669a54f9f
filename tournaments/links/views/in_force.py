"""The one page that lists every link in force."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from accounts import staff
from accounts.actors import Actor
from accounts.models import Role
from accounts.views.decorators import signed_in
from accounts.views.staff import redirect_back
from common import typed
from common.transactions import reading
from engine.translation import ngettext
from tournaments.links import queries
from tournaments.state.lookups import find
from tournaments.web.visits import StaffVisit, staff_page

TOURNAMENTS_A_PAGE = 10


@require_safe
@signed_in
def in_force(request: HttpRequest, actor: Actor) -> HttpResponse:
    """List the links. `?for=SLUG` narrows the page to one tournament."""
    actor.require(Role.FLOOR, scope=(address := request.GET.get("for", "")) or actor.scope)
    with reading():
        tournament = find(address) if address else None
        tournaments = [tournament] if tournament else queries.tournaments_with_links(actor)
        page = Paginator(tournaments, TOURNAMENTS_A_PAGE).get_page(request.GET.get("page"))
        context = {
            "only_tournament": tournament,
            "page": page,
            "house_links": [] if page.has_previous() else queries.for_no_tournament(actor),
            "sections": [queries.Links(listed, actor) for listed in page],
        }
        return render(request, "tournaments/links/links.html", context)


@require_POST
@staff_page(Role.FLOOR)
def revoke_dealers(visit: StaffVisit) -> HttpResponse:
    """Revoke the dealers' links that the page showed, but none that was made since."""
    newest = typed.whole_number(visit.request.POST.get("newest", "")) or 0
    shown = [
        link for link in queries.Links(visit.tournament, visit.actor).dealers if link.pk <= newest
    ]
    staff.revoke_links(visit.actor, shown)
    message = ngettext(
        "One dealer’s link is revoked.", "{count} dealers’ links are revoked.", len(shown)
    )
    messages.success(visit.request, message.format(count=len(shown)))
    return redirect_back(visit.request)
