"""A director's pages: a new league, its settings, its scoring and its bonus points."""

from decimal import Decimal
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts.actors import Actor
from accounts.models import Role
from accounts.views.decorators import signed_in
from engine.translation import gettext as _
from engine.translation import sentences
from leagues import changes
from leagues.changes import get_or_missing
from leagues.models import Bonus, Season
from leagues.rules import formula, next_night, scoring
from leagues.views import forms
from leagues.views.pages import Done, SeasonVisit, attempt, director_page
from tournaments.setup.views import browser_locale


@signed_in
def new_league(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    form = forms.NewLeagueForm(request.POST or None)

    def create() -> Done:
        season = changes.create_league(form.body, browser_locale.guess(request)).seasons.get()
        return reverse("season-scoring", args=[season.pk]), _("Now choose how it is scored.")

    return attempt(request, actor, create, form) or render(
        request, "leagues/new.html", {"form": form}, status=422 if form.errors else 200
    )


@director_page
def settings(visit: SeasonVisit) -> HttpResponse:
    league, here = visit.season.league, visit.request.path
    last = league.seasons.newest()
    season_form = forms.SeasonForm(
        visit.posted("season"), prefix="season", initial=vars(visit.season)
    )
    league_form = forms.LeagueForm(visit.posted("league"), prefix="league", initial=vars(league))
    suggested = {"name": next_night.next_season(last.name)}
    next_form = forms.NextSeasonForm(visit.posted("next"), prefix="next", initial=suggested)

    def save_season(season: Season) -> Done:
        saved, message = changes.change_season(season, season_form.body), _("Saved.")
        if saved.finished and (names := _unplayed_names(saved)):
            template = _(
                "Still to be played, and in this season until the next one starts: {names}."
            )
            message += " " + template.format(names=names)
        return here, message

    def save_league(season: Season) -> Done:
        changes.change_league(season.league, league_form.body)
        return here, _("Saved.")

    def start(season: Season) -> Done:
        new = changes.start_season(season.league, next_form.body)
        message = _("{name} has begun.").format(name=new.name)
        if new.nights.exists():
            message = sentences(
                message, _("The nights that are still to be played count towards it.")
            )
        return reverse("season-nights", args=[new.pk]), message

    def remove_season(season: Season) -> Done:
        changes.remove_season(season)
        return league.get_absolute_url(), _("The season was deleted.")

    def remove_league(season: Season) -> Done:
        changes.remove_league(season.league)
        return reverse("leagues"), _("The league was deleted.")

    done = (
        visit.attempt(save_season, season_form)
        or visit.attempt(save_league, league_form)
        or visit.attempt(start, next_form)
        or (visit.posted("remove-season") and visit.attempt(remove_season))
        or (visit.posted("remove-league") and visit.attempt(remove_league))
    )
    return done or visit.show(
        "settings", season_form=season_form, league_form=league_form, next_form=next_form, last=last
    )


@director_page
def scoring_rules(visit: SeasonVisit) -> HttpResponse:
    posted = visit.request.POST or None
    form, trial = forms.ScoringForm(visit.season, posted), forms.TrialForm(posted)
    preview = _preview(form["formula"].value() or "", trial)
    if "preview" in visit.request.POST:
        return visit.show("parts/sample", **preview)

    def save(season: Season) -> Done:
        changes.change_season(season, form.body)
        page = "season" if season.nights.exists() else "season-nights"
        return visit.address(page), _("The scoring was saved. It applies to the whole season.")

    return visit.attempt(save, form) or visit.show(
        "scoring", form=form, trial=trial, presets=scoring.PRESETS.values(), **preview
    )


@director_page
def bonuses(visit: SeasonVisit, bonus_id: int | None = None) -> HttpResponse:
    def find() -> Bonus:
        season = visit.season
        return get_or_missing(season.bonuses.all(), bonus_id) if bonus_id else Bonus(season=season)

    form = forms.BonusForm(visit.season, visit.posted("save"), initial=vars(find()))
    back = visit.address("season-bonuses")

    def save(season: Season) -> Done:
        changes.save_bonus(find(), form.body)
        return back, _("Saved.")

    def remove(season: Season) -> Done:
        find().delete()
        return back, _("Those points were removed.")

    removing = bonus_id and visit.posted("remove")
    if done := visit.attempt(remove) if removing else visit.attempt(save, form):
        return done
    if bonus_id:
        return visit.show("edit", form=form, title=_("Bonus points"), back=back, removable=True)
    return visit.show("bonuses", form=form)


def _unplayed_names(season: Season) -> str:
    nights = changes.coming_nights(season).filter(tournament__archived=False)
    return ", ".join(nights.values_list("tournament__name", flat=True))


def _preview(text: str, trial: forms.TrialForm) -> dict[str, Any]:
    """The points that a formula would give for some sample places and field sizes."""
    try:
        formula.read(text)
    except formula.BadFormula as fault:
        return {"message": str(fault)}
    entries = trial.value_or_default("entries")
    rest = trial.value_or_default("buy_in"), Decimal(trial.value_or_default("knockouts"))
    fields = sorted({*scoring.SAMPLE_FIELDS, entries})
    sample = [
        (place, [scoring.sample(text, place, n, *rest) if place <= n else None for n in fields])
        for place in scoring.sample_places(fields[-1])
    ]
    faults = [score.fault for _place, row in sample for score in row if score and score.fault]
    return {"fields": fields, "sample": sample, "warnings": scoring.weak_spots(text) or faults[:1]}
