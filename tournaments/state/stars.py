"""The players whom a viewer has starred. The browser keeps their numbers in a cookie."""

import re

from django.http import HttpRequest

from tournaments.models import Tournament

MOST = 20


def cookie_name(tournament: Tournament) -> str:
    return f"shuffleup_stars_{tournament.pk}"


def of(request: HttpRequest, tournament: Tournament) -> list[int]:
    numbers = re.findall(r"[0-9]{1,6}", request.COOKIES.get(cookie_name(tournament), ""))
    return list(map(int, numbers[-MOST:]))
