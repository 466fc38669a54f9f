"""The staff page: accounts, links and API tokens."""

from typing import Any

from django.contrib import auth, messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import actors, staff
from accounts.actors import Actor
from accounts.forms import AccountForm, ChangeAccountForm, LinkForm
from accounts.models import Role, StaffLink, User
from accounts.views.decorators import LINK_REVOKED, signed_in
from engine.translation import gettext as _


@signed_in
def overview(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    form = AccountForm(request.POST or None, prefix="account")
    if form.is_valid():
        try:
            user = staff.create_account(**form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error.messages)
        else:
            messages.success(request, _("{name} can sign in now.").format(name=user.username))
            return redirect("staff")
    context = {
        "form": form,
        "link_form": LinkForm(),
        "accounts": User.objects.order_by("-is_active", "username"),
        "links": staff.links_for(actor).filter(scope=""),
    }
    return render(request, "accounts/staff.html", context)


@signed_in
def account(request: HttpRequest, actor: Actor, user_id: int) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    user = get_object_or_404(User, pk=user_id)
    token = ""
    form = ChangeAccountForm(initial={"role": user.role, "active": user.is_active})
    if "issue_token" in request.POST:
        token = staff.issue_token(user)
    elif "revoke_tokens" in request.POST:
        user.tokens.all().delete()
    elif request.POST and (form := ChangeAccountForm(request.POST)).is_valid():
        saved: dict[str, Any] = {"role": Role(user.role), "active": user.is_active}
        changes = {name: form.cleaned_data[name] for name in form.changed_data}
        try:
            staff.change_account(user, **saved | changes)
        except ValidationError as error:
            form.add_error(None, error.messages)
        else:
            if user.pk == actor.user_id:
                auth.update_session_auth_hash(request, user)
            messages.success(request, _("Saved {name}.").format(name=user.username))
            return redirect("staff")
    return render(request, "accounts/account.html", {"account": user, "form": form, "token": token})


@require_POST
@signed_in
def create_link(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = LinkForm(request.POST)
    try:
        if not form.is_valid():
            raise ValidationError(_("Say who the link is for, and choose a role."))
        staff.create_link(actor, **form.cleaned_data)
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
    return redirect_back(request)


@require_POST
@signed_in
def revoke_link(request: HttpRequest, actor: Actor, link_id: int) -> HttpResponse:
    link = get_object_or_404(StaffLink, pk=link_id)
    staff.revoke_links(actor, [link])
    messages.success(request, _("The link for {name} no longer works.").format(name=link.label))
    return redirect_back(request)


def redirect_back(request: HttpRequest) -> HttpResponse:
    """Redirect to the page that the form was on."""
    came_from = request.POST.get("next", "")
    is_ours = url_has_allowed_host_and_scheme(came_from, allowed_hosts=None)
    return HttpResponseRedirect(came_from) if is_ours else redirect("links")


@require_safe
@never_cache
def access(request: HttpRequest) -> HttpResponse:
    """A staff page requests this when it hears of a revoked link, and reloads if it is refused."""
    if actors.from_session(request):
        return HttpResponse(status=204)
    if actors.LINK_IN_SESSION in request.session:
        messages.error(request, LINK_REVOKED)  # a public page shows this after its reload
    return HttpResponse(status=403)
