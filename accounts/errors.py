"""Error responses, in the form that the client can show: JSON, a toast or a page."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from engine.translation import gettext as _


def error(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    if "HX-Request" in request.headers:
        response = render(request, "components/refusal.html", {"message": message}, status=status)
        response["HX-Retarget"] = "#toasts"
        response["HX-Reswap"] = "innerHTML"
        return response
    return render(request, "error.html", {"message": message, "status": status}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error(request, 400, _("That request could not be read."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error(request, 403, str(exception) or _("Your role does not allow that."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error(request, 404, _("There is nothing here. The link may be mistyped or out of date."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error(request, 403, _("This page is out of date. Reload it and try again."))
