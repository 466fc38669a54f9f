"""A feature's `urls.py` lists pages of the whole site in `urlpatterns`, and pages of one
tournament in `tournament_patterns`.
"""

from django.urls import URLPattern, include, path

from tournaments import features


def _patterns_named(name: str) -> list[URLPattern]:
    return [pattern for urls in features.load("urls") for pattern in getattr(urls, name, ())]


tournament_patterns = _patterns_named("tournament_patterns")
urlpatterns = [
    *_patterns_named("urlpatterns"),
    path("t/<slug:slug>/", include(tournament_patterns)),
]
