"""A season's nights: reading them, adding and correcting them, and a tournament's own page."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts.callers import Caller
from accounts.models import Role
from engine.translation import gettext as _
from engine.translation import sentences
from leagues import bodies, changes, recurring
from leagues.changes import get_or_missing
from leagues.models import ImportedResult, Night, Season
from leagues.views import forms
from leagues.views.pages import Done, SeasonVisit, attempt, director_page, public_page
from tournaments.setup.commands.settings import create_tournament
from tournaments.setup.views import settings
from tournaments.web.visits import StaffVisit, staff_page

MOST_COMING = 4


@public_page
def nights(visit: SeasonVisit) -> HttpResponse:
    is_director = visit.viewer.actor and visit.viewer.actor.runs_the_house
    return visit.show("nights", **(_forms_for_adding(visit) if is_director else {}))


@director_page
def new_night(visit: SeasonVisit) -> HttpResponse:
    """The New tournament page, for a tournament that joins this season as it is created."""

    def create(caller: Caller, *details: Any) -> dict[str, Any]:
        def work() -> dict[str, Any]:
            season = changes.lock_season(visit.season)
            slug = create_tournament(Caller(caller.actor), *details)["slug"]
            night = changes.add_night(season, bodies.NewNight(tournament=slug))
            return {"slug": slug, "message": _joined_message(night)}

        answer = changes.run_once(caller, work)
        messages.success(visit.request, answer["message"])
        return answer

    assert visit.viewer.actor is not None
    return settings.new_tournament_page(
        visit.request, visit.viewer.actor, create, "leagues/new_night.html", season=visit.season
    )


@director_page
def add_night(visit: SeasonVisit) -> HttpResponse:
    context = _forms_for_adding(visit)
    add_form, next_form = context["add_form"], context["next_form"]

    def add(season: Season) -> Done:
        return visit.address("season-nights"), _joined_message(
            changes.add_night(season, add_form.body)
        )

    def copy(season: Season) -> Done:
        assert visit.viewer.actor is not None
        night = changes.create_next_night(season, visit.viewer.actor, next_form.body)
        assert night.tournament is not None
        return reverse("console", args=[night.tournament.slug]), _joined_message(night)

    done = visit.attempt(add, add_form) or (next_form and visit.attempt(copy, next_form))
    return done or visit.show("nights", **context)


@public_page
def night(visit: SeasonVisit, night_id: int) -> HttpResponse:
    shown = next((scored for scored in visit.table.nights if scored.night.pk == night_id), None)
    if shown is None:
        raise Http404
    return visit.show("night", shown=shown, page=visit.page_of(visit.table.scores_on(shown), 200))


@director_page
def edit_night(visit: SeasonVisit, night_id: int) -> HttpResponse:
    night = get_or_missing(visit.season.nights.all(), night_id)
    form = forms.NightForm(visit.posted("save"), initial=vars(night))
    if night.source_id:
        form.add_imported_fields(night.currency, visit.season.league.locale)

    def save(season: Season) -> Done:
        changes.change_night(get_or_missing(season.nights.all(), night_id), form.body)
        return night.get_absolute_url(), _("Saved.")

    def remove(season: Season) -> Done:
        changes.remove_night(get_or_missing(season.nights.all(), night_id))
        return visit.address("season-nights"), _("That night no longer counts.")

    done = visit.attempt(remove) if visit.posted("remove") else visit.attempt(save, form)
    results = night.results.select_related("player").order_by("place", "-points", "id")
    return done or visit.show(
        "edit_night", night=night, form=form, page=visit.page_of(results, 200)
    )


@director_page
def edit_result(visit: SeasonVisit, night_id: int, result_id: int | None = None) -> HttpResponse:
    def find() -> ImportedResult:
        night = get_or_missing(visit.season.nights.exclude(source=None), night_id)
        return (
            get_or_missing(night.results.all(), result_id)
            if result_id
            else ImportedResult(night=night)
        )

    form = forms.ResultForm(visit.season, find(), visit.posted("save"))
    back = visit.address("season-edit-night", night_id)

    def save(season: Season) -> Done:
        changes.save_result(find(), form.body)
        return back, _("Saved.")

    def remove(season: Season) -> Done:
        find().delete()
        return back, _("The result was removed.")

    removing = result_id and visit.posted("remove")
    done = visit.attempt(remove) if removing else visit.attempt(save, form)
    title = _("Correct a result") if result_id else _("Add a result")
    return done or visit.show("edit", form=form, title=title, back=back, removable=result_id)


@staff_page(Role.DIRECTOR)
def of_a_tournament(visit: StaffVisit) -> HttpResponse:
    """The seasons that one tournament counts towards, and a form to add it to another."""
    request, tournament = visit.request, visit.tournament
    # A league spans tournaments, so a staff link for this one alone may not change it.
    visit.actor.require(Role.DIRECTOR)
    league_nights = tournament.league_nights.select_related("season__league").order_by("season")
    others = Season.objects.exclude(nights__tournament=tournament).select_related("league")
    seasons = list(others.order_by("finished", "-id"))
    form = forms.JoinSeasonForm(tournament, seasons, request.POST or None)

    def join() -> Done:
        season = changes.lock_season(
            get_or_missing(Season.objects.all(), form.cleaned_data["season"])
        )
        return request.path, _joined_message(changes.add_night(season, form.body))

    context = visit.context() | {
        "form": form,
        "nights": league_nights,
        "seasons": seasons,
        "tab": "settings",
    }
    return attempt(request, visit.actor, join, form) or render(
        request, "leagues/tournament.html", context, status=422 if form.errors else 200
    )


def _forms_for_adding(visit: SeasonVisit) -> dict[str, Any]:
    # A page that was drawn before the season finished can still post this form. Build the form
    # then too, so that it can show the refusal.
    is_open = not visit.season.finished or visit.posted("next")
    suggestion = changes.suggest_next_night(visit.season) if is_open else None
    series = recurring.series_of(visit.season.league)
    # A recurring event already has a night a week after the last, so suggest no start then.
    next_form = suggestion and forms.NextNightForm(
        suggestion.name,
        None if series else suggestion.starts_at,
        suggestion.original.zone,
        visit.posted("next"),
    )
    add_form = forms.AddNightForm(visit.season, visit.posted("add"))
    context = {"suggestion": suggestion, "next_form": next_form, "add_form": add_form}
    return context | (_series_context(visit.season, series) if series else {})


def _series_context(season: Season, series: recurring.Series) -> dict[str, Any]:
    """A recurring event's coming nights, each with the season of this league that it counts in."""
    coming = list(recurring.open_nights().filter(night__series=series.pk)[:MOST_COMING])
    counted = Night.objects.filter(season__league=season.league).select_related("season")
    seasons = {night.tournament_id: night.season for night in counted.filter(tournament__in=coming)}
    return {
        "series": series,
        "coming": [(tournament, seasons.get(tournament.pk)) for tournament in coming],
        "joins": counted.filter(tournament=series.template).exists(),
    }


def _joined_message(night: Night) -> str:
    message = _("It counts towards {season}.").format(season=night.season.title)
    followers = recurring.open_nights().filter(
        night__series__template=night.tournament, league_nights__season=night.season
    )
    if followers.exclude(league_nights=night).exists():
        message = sentences(message, _("So do the nights of its recurring event."))
    if night.tournament and not night.tournament.public and night.season.league.public:
        message = sentences(
            message,
            _("It is unlisted: the public will see its places, but not its name or prizes."),
        )
    return message
