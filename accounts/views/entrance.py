"""The ways in that need no password: the set-up link and staff links."""

from django.contrib import auth
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import actors, setup
from accounts.forms import SetupForm


@never_cache
def set_up(request: HttpRequest, code: str) -> HttpResponse:
    setup.check(code)
    form = SetupForm(request.POST or None)
    if form.is_valid():
        try:
            director = setup.create_first_director(code, **form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error.messages)
        else:
            auth.login(request, director, backend="django.contrib.auth.backends.ModelBackend")
            return redirect("new-tournament")
    return render(request, "accounts/setup.html", {"form": form})


@never_cache
def open_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Swaps the link for a cookie, so that the secret leaves the address bar."""
    link = actors.live_link(secret)
    if link is None:
        raise PermissionDenied(
            _("This link does not work any more. Ask the director for a new one.")
        )
    # A director who tries out a link stays signed in as themself.
    if not request.user.is_authenticated:
        request.session.cycle_key()
        request.session[actors.LINK_IN_SESSION] = link.secret
    if url_has_allowed_host_and_scheme(onward := request.GET.get("next", ""), allowed_hosts=None):
        return HttpResponseRedirect(onward)
    return redirect("station", link.scope) if link.scope else redirect("lobby")
