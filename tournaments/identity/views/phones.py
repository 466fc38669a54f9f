"""The page on which staff give or revoke a player's pass, and note their agreement to mail."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.actors import Actor
from accounts.models import Role
from accounts.views.decorators import signed_in
from common import failures
from common.page_requests import caller_of_form
from engine.translation import gettext as _
from players import directory
from tournaments.identity import access, consent
from tournaments.models import Player


@signed_in
def player_pass(request: HttpRequest, actor: Actor, player_id: int) -> HttpResponse:
    actor.require(Role.CASHIER)
    player = directory.find(player_id)
    if request.method == "POST":
        with failures.as_toast(request):
            caller = caller_of_form(request, actor)
            if message := caller.unless_repeated(lambda: _change(request, actor, player)):
                messages.success(request, message)
        return redirect("directory-pass", player_id)
    context = {
        "player": player,
        "given": player.passes.filter(entry=None).first(),
        "consent": consent.of(player),
        "mail_is_on": settings.MAIL_IS_ON,
    }
    return render(request, "tournaments/identity/pass.html", context)


def _change(request: HttpRequest, actor: Actor, player: Player) -> str:
    """Returns a message, if the page will not show what happened."""
    match request.POST.get("do"):
        case "give":
            access.give_pass(player)
        case "revoke":
            access.revoke_passes(caller_of_form(request, actor), player)
            return _("No phone is known as {name} now.").format(name=player.label)
        case "mail" | "no-mail" as choice:
            consent.change(player, agrees=choice == "mail")
    return ""
