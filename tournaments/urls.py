"""A feature's `urls.py` lists pages of the whole site in `urlpatterns`, and pages of one
tournament in `tournament_patterns`.
"""

from django.urls import URLPattern, include, path

from tournaments import features


def _gathered(name: str) -> list[URLPattern]:
    return [pattern for urls in features.load("urls") for pattern in getattr(urls, name, ())]


tournament_patterns = _gathered("tournament_patterns")
urlpatterns = [*_gathered("urlpatterns"), path("t/<slug:slug>/", include(tournament_patterns))]
