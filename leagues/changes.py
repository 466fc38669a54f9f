"""Every change to a league except an import. Pages and routes run each through `run_once`."""

import secrets
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from django.db import models
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.actors import Actor
from accounts.callers import Caller
from accounts.models import Role
from common import bulk, transactions
from common.failures import Missing
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from leagues import bodies, rankings, recurring
from leagues.models import Bonus, Import, ImportedResult, League, Night, Season
from leagues.outcomes import fewest_entries
from leagues.rules import next_night
from leagues.rules.scoring import Scoring
from tournaments.identity import record_names
from tournaments.models import Alias, Player, Tournament
from tournaments.rules.terms import Terms
from tournaments.setup.commands.settings import create_tournament
from tournaments.state import defaults, lookups

Model = TypeVar("Model", bound=models.Model)


class NextNightSuggestion(NamedTuple):
    """What the next night would be if the director changed nothing."""

    original: Tournament
    name: str
    starts_at: datetime | None


def run_once(caller: Caller, work: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """Run a director's change in one transaction.

    The answer is stored for retries and outlives an erased player, so it must not name one.
    """
    caller.actor.require(Role.DIRECTOR)
    with transactions.refusing_when_busy():
        return caller.once(work)


def get_or_missing(rows: QuerySet[Model], pk: int) -> Model:
    """Return the row with this id, or raise Missing."""
    if row := rows.filter(pk=pk).first():
        return row
    raise Missing(
        _("There is no {kind} {id} here.").format(kind=record_names.one(rows.model), id=pk)
    )


def lock_season(season: Season) -> Season:
    """Lock the season's league until the transaction ends, and return the season read afresh.

    Every change to a season begins here.
    """
    _lock_league(season.league_id)
    rankings.note_change([season.pk])
    return get_or_missing(Season.objects.select_related("league"), season.pk)


def create_league(body: bodies.NewLeague, guessed: Mapping[str, str] | None = None) -> League:
    stem = lookups.slug_from(body.name) or "league"
    details = _regional_defaults(guessed) | body.given()
    details.pop("season", None)
    league, is_new = League.objects.get_or_create(slug=stem, defaults=details)
    if not is_new:
        league = League.objects.create(slug=f"{stem}-{secrets.token_hex(3)}", **details)
    name = body.season.name or _("Season 1")
    league.seasons.create(name=name, rules=body.season.applied_to(Scoring()))
    return league


def change_league(league: League, body: bodies.LeagueChange) -> League:
    return _update(_lock_league(league.pk), body.given())


def remove_league(league: League) -> None:
    """Delete a league and everything in it but its tournaments."""
    _lock_league(league.pk)
    rankings.note_change(league.seasons.values("pk"))  # so the worker stores no ranking meanwhile
    for batch in Import.objects.filter(season__league=league):
        remove_import(batch)
    league.delete()


def start_season(league: League, body: bodies.NextSeason) -> Season:
    last = _lock_league(league.pk).seasons.newest()
    name = body.name or next_night.next_season(last.name)
    _check_name_is_free(league.seasons.all(), name)
    if body.finish_last:
        _update(last, {"finished": True})
    season = league.seasons.create(name=name, rules=body.applied_to(last.scoring))
    _clear_finished_seasons(league)
    _add_open_nights(league)
    return season


def add_past_season(season: Season) -> None:
    """Save a season from another program, and its league if that is new.

    Of such seasons, only a league's newest stays open.
    """
    league = season.league
    if not league.pk:
        stem = lookups.slug_from(league.name) or "league"
        is_taken = League.objects.filter(slug=stem).exists()
        league.slug = f"{stem}-{secrets.token_hex(3)}" if is_taken else stem
        league.save()
    season.rules = season.scoring.model_dump(mode="json")
    season.save()
    older = league.seasons.exclude(began=None).exclude(pk=league.seasons.newest().pk)
    if older.filter(finished=False).update(finished=True):
        _clear_finished_seasons(league)


def change_season(season: Season, body: bodies.SeasonChange) -> Season:
    changes = {key: value for key, value in body.given().items() if key in ("name", "finished")}
    if body.name:
        _check_name_is_free(season.league.seasons.exclude(pk=season.pk), body.name)
    was_finished = season.finished
    _update(season, changes | {"rules": body.applied_to(season.scoring)})
    if season.finished and not was_finished:
        _clear_finished_seasons(season.league)
    elif was_finished and not season.finished:
        _add_open_nights(season.league)
    return Season.objects.get(pk=season.pk)


def coming_nights(season: Season) -> QuerySet[Night]:
    return season.nights.filter(tournament__in=recurring.still_to_play())


def remove_season(season: Season) -> None:
    if season.league.seasons.count() == 1:
        raise Refused(_("This is the league’s only season. Delete the league instead."))
    for batch in season.imports.all():
        remove_import(batch)
    newest = season.league.seasons.exclude(pk=season.pk).newest()
    if (
        season == season.league.seasons.newest()
    ):  # starting `season` moved these nights into it, so move them back
        _move_coming_nights(season, newest)
    season.delete()
    _clear_finished_seasons(newest.league)


def add_night(season: Season, body: bodies.NewNight) -> Night:
    tournament = lookups.find(body.tournament)
    if season.nights.filter(tournament=tournament).exists():
        raise Refused(_("{name} is in this season already.").format(name=tournament.name))
    night = season.nights.create(tournament=tournament, weight=body.weight)
    # If the tournament is a series' template, the nights that are already open join as well.
    for open_night in recurring.open_nights().filter(night__series__template=tournament):
        _join_league(season.league, open_night)
    return night


def join_template_leagues(template: Tournament, tournament: Tournament) -> None:
    """Add a recurring event's night to the current season of each league that has its template."""
    for league in _lock_leagues_of(template):
        _join_league(league, tournament)


def add_new_template(template: Tournament, copy: Tournament) -> None:
    """Put a series' new template in the old one's leagues, so that its nights still join them.

    The template joins each league's newest season even if that season has finished.
    """
    for league in _lock_leagues_of(template):
        league.seasons.newest().nights.create(tournament=copy)


def suggest_next_night(season: Season) -> NextNightSuggestion | None:
    """Suggest what follows the season's newest tournament or, in a new season, the league's."""
    nights = Night.objects.filter(season__league=season.league, season__lte=season.pk)
    with_tournaments = nights.exclude(tournament=None).select_related("tournament")
    with_tournaments = with_tournaments.order_by("season", "tournament")
    # A tournament archived unplayed is a template or was cancelled, so copy it as a last resort.
    last = with_tournaments.exclude(tournament__archived=True, tournament__finished_at=None).last()
    last = last or with_tournaments.last()
    if last is None or (original := last.tournament) is None:
        return None
    number, start = season.nights.count() + 1, original.starts_at
    name = next_night.next_night(original.name, number, restart=last.season_id != season.pk)
    if start:
        start = next_night.next_start(start.astimezone(original.zone), timezone.now())
    return NextNightSuggestion(original, name, start)


def create_next_night(season: Season, actor: Actor, body: bodies.NextNight) -> Night:
    if season.finished:
        message = _("{name} has finished. Create the night in the next season, or reopen this one.")
        raise Refused(message.format(name=season.name))
    if (suggestion := suggest_next_night(season)) is None:
        raise Refused(_("There is no night to copy yet. Add a tournament to the season first."))
    start = body.given().get("starts_at", suggestion.starts_at)
    changes = {"name": body.name or suggestion.name, "starts_at": start}
    terms = Terms.model_validate(dict(suggestion.original.terms_for_a_copy) | changes)
    series = recurring.series_of(season.league)
    if series and terms.starts_at and recurring.has_a_night_at(series, terms.starts_at):
        message = _(
            "The recurring event {name} has its own night then. Use that, or another start."
        )
        raise Refused(message.format(name=series.name))
    answer = create_tournament(
        Caller(actor), terms, suggestion.original.shared_levels, suggestion.original
    )
    return add_night(season, bodies.NewNight(tournament=answer["slug"], weight=body.weight))


def change_night(night: Night, body: bodies.NightChange) -> Night:
    if night.tournament_id and body.given().keys() - {"weight"}:
        raise Invalid(_("Only the weight can change here. The rest is the tournament’s own."))
    fewest = fewest_entries(list(night.results.values_list("place", flat=True)))
    if body.entries and body.entries < fewest:
        raise Invalid(_("Its results show at least {count} entries.").format(count=fewest))
    return _update(night, body.given())


def remove_night(night: Night) -> None:
    """Take a night out of its season. If it has a tournament, the tournament is kept."""
    batch = night.source
    if batch is None:
        night.delete()
    elif batch.nights.count() == 1:
        remove_import(batch)
    else:
        _remove_with_newcomers(night, batch)


def remove_import(batch: Import) -> None:
    _remove_with_newcomers(batch, batch)


def save_result(result: ImportedResult, body: bodies.ResultChange) -> ImportedResult:
    """Store a new result, or a correction to one."""
    if result.night.tournament_id:
        raise Refused(_("This night’s results are its tournament’s. Correct them there."))
    changes = _checked_changes(body)
    if all(changes.get(name, getattr(result, name)) is None for name in ("place", "points")):
        raise Invalid(_("A result needs a place or points."))
    return _update(result, changes)


def save_bonus(bonus: Bonus, body: bodies.BonusChange) -> Bonus:
    """Store a new bonus, or a correction to one."""
    changes = _checked_changes(body)
    if changes.get("points") == 0:
        raise Invalid(_("Give some points, or take some away with a minus sign."))
    return _update(bonus, changes)


def lock_every_league() -> list[League]:
    transactions.limit_lock_waits()
    return list(League.objects.select_for_update(no_key=True).order_by("id"))


def _lock_league(league_id: int) -> League:
    """Take this lock before touching any of the league's rows, or two changes can deadlock."""
    transactions.limit_lock_waits()
    return get_or_missing(League.objects.select_for_update(no_key=True), league_id)


def _lock_leagues_of(tournament: Tournament) -> QuerySet[League]:
    """Lock the tournament's leagues in order of id, leaving out any that is deleted meanwhile."""
    transactions.limit_lock_waits()
    leagues = League.objects.filter(pk__in=tournament.league_nights.values("season__league"))
    return leagues.select_for_update(no_key=True).order_by("id")


def _regional_defaults(guessed: Mapping[str, str] | None = None) -> dict[str, str]:
    """Return the currency and locale that a new tournament would get."""
    terms = defaults.regional_terms(guessed)
    return {"currency": terms.currency, "locale": terms.locale}


def _check_name_is_free(seasons: QuerySet[Season], name: str) -> None:
    if seasons.filter(name=name).exists():
        raise Refused(_("This league has a season called {name} already.").format(name=name))


def _clear_finished_seasons(league: League) -> None:
    """Move unplayed nights out of finished seasons, whose final standings they would change.

    If no season is open, remove only the nights that will join the next season by themselves.
    """
    newest = league.seasons.newest()
    for season in league.seasons.filter(finished=True):
        if newest.finished:
            recurring_nights = coming_nights(season).filter(
                tournament__in=_recurring_nights(league), weight=1
            )
            recurring_nights.filter(tournament__template_of=None).delete()
        else:
            _move_coming_nights(season, newest)


def _move_coming_nights(season: Season, to: Season) -> None:
    """Move a season's unplayed nights, dropping any whose tournament is in `to` already."""
    coming_nights(season).filter(tournament__league_nights__season=to).delete()
    coming_nights(season).update(season=to)


def _recurring_nights(league: League) -> QuerySet[Tournament]:
    """Return the nights of the recurring events whose templates are in the league."""
    templates = Night.objects.filter(season__league=league).values("tournament")
    return Tournament.objects.filter(night__series__template__in=templates)


def _add_open_nights(league: League) -> None:
    """Add the recurring nights that opened while the league had no unfinished season."""
    for tournament in _recurring_nights(league).filter(
        archived=False, pk__in=recurring.still_to_play()
    ):
        _join_league(league, tournament)


def _join_league(league: League, tournament: Tournament) -> None:
    """Add a tournament to the league's newest season if that is open and the league lacks it.

    The caller must have locked the league, or the season could finish before this is committed.
    """
    is_in_league = tournament.league_nights.filter(season__league=league).exists()
    if not is_in_league and not (season := league.seasons.newest()).finished:
        season.nights.create(tournament=tournament)


def _remove_with_newcomers(night_or_import: Night | Import, batch: Import) -> None:
    """Delete a night or an import, and the players that the import added if they are now unused."""
    newcomers = Player.objects.filter(created_at=batch.created_at, notes="")
    # Deleting somebody who was merged, renamed or erased would forget that.
    earlier_names = Alias.objects.exclude(digest__startswith=Alias.ID)
    newcomers = newcomers.exclude(pk__in=earlier_names.values("player"))
    listed = newcomers.filter(imported_results__night__source=batch).distinct()
    ids = list(listed.values_list("id", flat=True))
    night_or_import.delete()
    for chunk in bulk.batches(ids):
        unused = Player.objects.filter(pk__in=chunk)
        for relation in Player._meta.get_fields(include_hidden=True):
            if isinstance(relation, models.ManyToOneRel) and relation.related_model is not Alias:
                uses = relation.field.model._base_manager.filter(
                    **{relation.field.name: OuterRef("pk")}
                )
                unused = unused.exclude(Exists(uses))
        unused.delete()


def _checked_changes(body: bodies.Body) -> dict[str, Any]:
    """Return the fields that the body gives, having checked that its player exists."""
    changes = body.given()
    if "player_id" in changes:
        get_or_missing(Player.objects.all(), changes["player_id"])
    return changes


def _update(row: Model, changes: Mapping[str, Any]) -> Model:
    for name, value in changes.items():
        setattr(row, name, value)
    row.save(update_fields=changes.keys() if row.pk else None)
    return row
