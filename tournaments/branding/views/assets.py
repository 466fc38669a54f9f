"""A look's colours and files, as browsers fetch them."""

from dataclasses import asdict

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from tournaments.models import Upload
from tournaments.rules import colours

DAY, YEAR = 24 * 3600, 365 * 24 * 3600


@require_safe
@cache_control(public=True, max_age=DAY)
def stylesheet(request: HttpRequest, background: str, accent: str) -> HttpResponse:
    """A look's colours as CSS. The address holds them, so new colours are never cached stale."""
    palette = asdict(colours.palette(f"#{background}", f"#{accent}"))
    lines = (f"  --look-{name.replace('_', '-')}: {value};\n" for name, value in palette.items())
    return HttpResponse(f":root {{\n{''.join(lines)}}}\n", content_type="text/css")


@require_safe
@cache_control(public=True, max_age=YEAR, immutable=True)
def uploaded_file(request: HttpRequest, digest: str) -> HttpResponse:
    """A picture or sound. Its address is its hash, known only from a page that shows it."""
    file = Upload.objects.filter(digest=digest).first()
    if file is None:
        raise Http404
    return HttpResponse(bytes(file.content), content_type=file.content_type)
