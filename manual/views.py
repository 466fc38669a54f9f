"""The manual's pages. They say nothing about this installation, so anyone may read them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.languages import only_in_english
from common.page_requests import query_of
from manual import pages, routes
from manual.search import search


@require_safe
@only_in_english
def contents(request: HttpRequest) -> HttpResponse:
    """With `q`, a search. With `for`, the way from a screen to its own section."""
    if query := query_of(request):
        return render(request, "manual/search.html", {"query": query, "results": search(query)})
    screen = request.GET.get("for")
    if section := next((part for part in pages.all_sections() if screen in part.screens), None):
        return redirect(section.address)
    return page(request, pages.CONTENTS)


@require_safe
@only_in_english
def page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in pages.all_pages():
        raise Http404
    return render(request, "manual/page.html", {"page": pages.all_pages()[name]})


@require_safe
@cache_control(public=True, max_age=3600)
def picture(request: HttpRequest, name: str) -> HttpResponse:
    path = pages.folder() / "images" / f"{name}.png"
    if path not in path.parent.iterdir():
        raise Http404
    return HttpResponse(path.read_bytes(), content_type="image/png")


@require_safe
@only_in_english
def every_route(request: HttpRequest) -> HttpResponse:
    words = (query := query_of(request)).lower().split()
    found = [
        route
        for route in routes.all_routes().values()
        if all(word in f"{route.path} {route.details.get('description')}".lower() for word in words)
    ]
    return render(request, "manual/routes.html", {"routes": found, "filter": query})


@require_safe
@only_in_english
def one_route(request: HttpRequest, name: str) -> HttpResponse:
    if name not in routes.all_routes():
        raise Http404
    return render(request, "manual/route.html", {"route": routes.all_routes()[name]})
