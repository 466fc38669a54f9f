"""The real `shuffleup` command, with two more views for benchmarks to time.

Usage: python -m benchmarks.extra_views COMMAND...
"""

import django
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from shuffleup import cli


@csrf_exempt
def floor(request: HttpRequest) -> HttpResponse:
    """The least that a command could do: lock a row, write one and commit."""
    from accounts.models import Guess, User

    with transaction.atomic():
        User.objects.select_for_update().first()
        Guess.objects.create(counter="benchmark")
    return HttpResponse()


def sweep(request: HttpRequest) -> HttpResponse:
    from tournaments import tasks

    tasks.sweep()
    return HttpResponse()


if __name__ == "__main__":
    django.setup()
    from shuffleup import urls

    urls.urlpatterns[:0] = [path("api/v1/floor", floor), path("api/v1/sweep", sweep)]
    cli.main()
