"""The decorator for pages that only staff may open."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts import actors, languages
from engine.translation import gettext as _

View = Callable[..., HttpResponse]
LINK_REVOKED = gettext_lazy("Your link has been revoked. Ask the director for a new one.")


def signed_in(view: View) -> View:
    """Pass the actor to the view as its second argument, or send a stranger to sign in."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        if actor := actors.from_session(request):
            languages.for_staff(request)
            return view(request, actor, **route)
        if actors.LINK_IN_SESSION in request.session:
            raise PermissionDenied(LINK_REVOKED)
        if request.method != "GET" or "HX-Request" in request.headers:
            raise PermissionDenied(_("You are signed out. Reload the page and sign in."))
        return redirect_to_login(request.get_full_path())

    return guarded
