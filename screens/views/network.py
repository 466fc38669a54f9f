"""The form on Share that chooses the network for QR codes."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.actors import Actor
from accounts.models import Role
from accounts.views.decorators import signed_in
from accounts.views.staff import redirect_back
from common.failures import as_toast
from screens import network


@require_POST
@signed_in
def choose(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    with as_toast(request):
        messages.success(request, network.choose(actor, request.POST.get("address", "")))
    return redirect_back(request)
