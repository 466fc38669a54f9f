"""The ways to sign in: a password, the set-up link and staff links."""

from typing import Any

from django.contrib import auth
from django.contrib.auth.views import LoginView
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from accounts import actors, guesses, setup, signing_in
from accounts.actors import Actor
from accounts.forms import SetupForm
from engine.translation import gettext as _


class SignIn(LoginView):
    template_name = "accounts/login.html"
    form_class = signing_in.SignInForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        name = form.fields["username"].to_python(request.POST.get("username")) or ""
        if signing_in.must_wait(request, name):
            return render(request, "accounts/locked_out.html", status=429)
        if not form.is_valid():
            signing_in.count_failure(request, name)
            return self.form_invalid(form)
        response = self.form_valid(form)
        signing_in.remember_browser(response, name)
        return response


@never_cache
def set_up(request: HttpRequest, code: str) -> HttpResponse:
    try:
        setup.check(code)
    except PermissionDenied:
        guesses.note_wrong_guess(request, code)
        raise
    form = SetupForm(request.POST or None)
    if form.is_valid():
        try:
            director = setup.create_first_director(code, **form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error.messages)
        else:
            auth.login(request, director, backend="django.contrib.auth.backends.ModelBackend")
            response = redirect("new-tournament")
            signing_in.remember_browser(response, director.username)
            return response
    return render(request, "accounts/setup.html", {"form": form})


@never_cache
def open_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Swaps the link for a cookie, so that the secret leaves the address bar."""
    link = actors.link_in_force(secret)
    if link is None:
        guesses.note_wrong_guess(request, secret)
        raise PermissionDenied(
            _("This link does not work any more. Ask the director for a new one.")
        )
    next_url = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(next_url, allowed_hosts=None):
        next_url = reverse("station", args=[link.scope]) if link.scope else reverse("lobby")
    present, wanted = actors.from_session(request), Actor.for_link(link)
    if present == wanted:
        return HttpResponseRedirect(next_url)
    if present and request.method != "POST":
        warning = (
            _("Switching signs {name} out on this device.")
            if present.user_id
            else _("To switch back later, you will need the link for {name} again.")
        )
        stay = reverse("station", args=[present.scope]) if present.scope else next_url
        return ask_to_switch(
            request, present.title, wanted.title, warning.format(name=present.name), stay
        )
    auth.logout(request)  # which also gives the session a new key
    request.session[actors.LINK_IN_SESSION] = link.secret
    return HttpResponseRedirect(next_url)


def ask_to_switch(
    request: HttpRequest, present: str, wanted: str, warning: str, stay: str
) -> HttpResponse:
    """Ask before a link replaces the device's role. Confirming posts to the link's address.

    A device has one role at a time, so that a tablet that is handed on keeps no earlier role.
    """
    context = {"present": present, "wanted": wanted, "warning": warning, "stay": stay}
    return render(request, "accounts/switch.html", context)
