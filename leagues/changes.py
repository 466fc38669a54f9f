"""Every change to a league but an import. Pages and routes run each of them through `once`."""

import secrets
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from django.db import models
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.callers import Caller
from accounts.models import Role
from common import bulk, transactions
from common.failures import Missing
from engine.refusal import Invalid, Refused
from leagues import bodies, recurring
from leagues.models import Bonus, Import, ImportedResult, League, Night, Season
from leagues.outcomes import least_field
from leagues.rules import next_night
from leagues.rules.scoring import Scoring
from tournaments.models import Player, Tournament
from tournaments.rules.terms import Terms
from tournaments.setup.commands.settings import create_tournament
from tournaments.state import defaults, lookups

Stored = TypeVar("Stored", bound=models.Model)


class Sequel(NamedTuple):
    """What the next night would be."""

    original: Tournament
    name: str
    starts_at: datetime | None


def once(caller: Caller, work: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """For a director, in one transaction. The answer is kept for a retry, so it names no player."""
    caller.actor.require(Role.DIRECTOR)
    with transactions.refusing_when_busy():
        return caller.once(work)


def one_of(rows: QuerySet[Stored], pk: int) -> Stored:
    if found := rows.filter(pk=pk).first():
        return found
    kind = rows.model._meta.verbose_name
    raise Missing(_("There is no {kind} {id} here.").format(kind=kind, id=pk))


def hold(season: Season) -> Season:
    """The season as it now is. Changes to one league take turns until the transaction ends."""
    _hold_league(season.league_id)
    return one_of(Season.objects.select_related("league"), season.pk)


def _hold_league(league_id: int) -> League:
    """Before reading or writing any of its rows, or two changes can each wait for the other."""
    transactions.limit_lock_waits()
    return one_of(League.objects.select_for_update(no_key=True), league_id)


def room_habits(guessed: Mapping[str, str] | None = None) -> dict[str, str]:
    latest = defaults.habits(guessed)
    return {"currency": latest.currency, "locale": latest.locale}


def create_league(body: bodies.NewLeague, guessed: Mapping[str, str] | None = None) -> League:
    stem = lookups.slug_from(body.name) or "league"
    details = room_habits(guessed) | body.given()
    details.pop("season", None)
    league, is_new = League.objects.get_or_create(slug=stem, defaults=details)
    if not is_new:
        league = League.objects.create(slug=f"{stem}-{secrets.token_hex(3)}", **details)
    name = body.season.name or _("Season 1")
    league.seasons.create(name=name, rules=body.season.applied_to(Scoring()))
    return league


def change_league(league: League, body: bodies.LeagueChange) -> League:
    return _saved(_hold_league(league.pk), body.given())


def remove_league(league: League) -> None:
    """Its tournaments stay."""
    _hold_league(league.pk)
    for batch in Import.objects.filter(season__league=league):
        remove_import(batch)
    league.delete()


def start_season(league: League, body: bodies.NextSeason) -> Season:
    last = _hold_league(league.pk).seasons.latest("id")
    name = body.name or next_night.next_season(last.name)
    _check_name_is_free(league.seasons.all(), name)
    if body.finish_last:
        _saved(last, {"finished": True})
    season = league.seasons.create(name=name, rules=body.applied_to(last.scoring))
    _empty_finished_seasons(league)
    _gather_open_nights(league)
    return season


def change_season(season: Season, body: bodies.SeasonChange) -> Season:
    changes = {k: value for k, value in body.given().items() if k in ("name", "finished")}
    if body.name:
        _check_name_is_free(season.league.seasons.exclude(pk=season.pk), body.name)
    was_finished = season.finished
    _saved(season, changes | {"rules": body.applied_to(season.scoring)})
    if season.finished and not was_finished:
        _empty_finished_seasons(season.league)
    elif was_finished and not season.finished:
        _gather_open_nights(season.league)
    return Season.objects.get(pk=season.pk)


def coming_nights(season: Season) -> QuerySet[Night]:
    return season.nights.filter(tournament__in=recurring.still_to_play())


def _empty_finished_seasons(league: League) -> None:
    """Of their nights that are still to be played, which would change the final standings.

    With no season to move them to, only those that will join the next one by themselves go.
    """
    newest = league.seasons.latest("id")
    for season in league.seasons.filter(finished=True):
        if newest.finished:
            followers = coming_nights(season).filter(tournament__in=_followers(league), weight=1)
            followers.filter(tournament__template_of=None).delete()
        else:
            _move_coming_nights(season, newest)


def _move_coming_nights(season: Season, to: Season) -> None:
    coming_nights(season).filter(tournament__league_nights__season=to).delete()
    coming_nights(season).update(season=to)


def _followers(league: League) -> QuerySet[Tournament]:
    """The nights of recurring events whose templates are in the league."""
    templates = Night.objects.filter(season__league=league).values("tournament")
    return Tournament.objects.filter(night__series__template__in=templates)


def _gather_open_nights(league: League) -> None:
    """Those that opened while the league had no season for them."""
    for each in _followers(league).filter(archived=False, pk__in=recurring.still_to_play()):
        _join(league, each)


def _check_name_is_free(seasons: QuerySet[Season], name: str) -> None:
    if seasons.filter(name=name).exists():
        raise Refused(_("This league has a season called {name} already.").format(name=name))


def remove_season(season: Season) -> None:
    if season.league.seasons.count() == 1:
        raise Refused(_("This is the league’s only season. Delete the league instead."))
    for batch in season.imports.all():
        remove_import(batch)
    newest = season.league.seasons.exclude(pk=season.pk).latest("id")
    if newest.pk < season.pk:  # it may have been started by mistake, and taken these over
        _move_coming_nights(season, newest)
    season.delete()
    _empty_finished_seasons(newest.league)


def add_night(season: Season, body: bodies.NewNight) -> Night:
    tournament = lookups.find(body.tournament)
    if season.nights.filter(tournament=tournament).exists():
        raise Refused(_("{name} is in this season already.").format(name=tournament.name))
    night = season.nights.create(tournament=tournament, weight=body.weight)
    # If it is a template, these opened too soon to follow it in.
    for each in recurring.open_nights().filter(night__series__template=tournament):
        _join(season.league, each)
    return night


def follow(template: Tournament, night: Tournament) -> None:
    """A recurring event's night joins the current season of each of its template's leagues."""
    for league in _leagues_of(template):
        _join(league, night)


def take_over(template: Tournament, copy: Tournament) -> None:
    """A series' new template leads its nights into the same leagues, finished season or not."""
    for league in _leagues_of(template):
        league.seasons.latest("id").nights.create(tournament=copy)


def _leagues_of(tournament: Tournament) -> QuerySet[League]:
    """Each is held, in order of id. One that is deleted meanwhile is left out."""
    transactions.limit_lock_waits()
    leagues = League.objects.filter(pk__in=tournament.league_nights.values("season__league"))
    return leagues.select_for_update(no_key=True).order_by("id")


def _join(league: League, night: Tournament) -> None:
    """The league must be held, or the season could finish before this is committed."""
    counted = night.league_nights.filter(season__league=league).exists()
    if not counted and not (season := league.seasons.latest("id")).finished:
        season.nights.create(tournament=night)


def sequel(season: Season) -> Sequel | None:
    """It follows the season's newest tournament or, in a new season, the league's."""
    nights = Night.objects.filter(season__league=season.league, season__lte=season.pk)
    played = nights.exclude(tournament=None).select_related("tournament")
    played = played.order_by("season", "tournament")
    # One that was archived unplayed is a template or was cancelled, so it is the last resort.
    last = played.exclude(tournament__archived=True, tournament__finished_at=None).last()
    last = last or played.last()
    if last is None or (original := last.tournament) is None:
        return None
    number, start = season.nights.count() + 1, original.starts_at
    name = next_night.next_night(original.name, number, anew=last.season_id != season.pk)
    if start:
        start = next_night.next_start(start.astimezone(original.zone), timezone.now())
    return Sequel(original, name, start)


def create_next_night(season: Season, actor: Actor, body: bodies.NextNight) -> Night:
    if season.finished:
        said = _("{name} has finished. Create the night in the next season, or reopen this one.")
        raise Refused(said.format(name=season.name))
    if (last := sequel(season)) is None:
        raise Refused(_("There is no night to copy yet. Add a tournament to the season first."))
    start = body.given().get("starts_at", last.starts_at)
    changes = {"name": body.name or last.name, "starts_at": start}
    terms = Terms.model_validate(dict(last.original.terms_for_a_copy) | changes)
    series = recurring.series_of(season.league)
    if series and terms.starts_at and recurring.has_a_night_at(series, terms.starts_at):
        said = _("The recurring event {name} has its own night then. Use that, or another start.")
        raise Refused(said.format(name=series.name))
    answer = create_tournament(Caller(actor), terms, last.original.shared_levels, last.original)
    return add_night(season, bodies.NewNight(tournament=answer["slug"], weight=body.weight))


def change_night(night: Night, body: bodies.NightChange) -> Night:
    if night.tournament_id and body.given().keys() - {"weight"}:
        raise Invalid(_("Only the weight can change here. The rest is the tournament’s own."))
    least = least_field(list(night.results.values_list("place", flat=True)))
    if body.entries and body.entries < least:
        raise Invalid(_("Its results show at least {count} entries.").format(count=least))
    return _saved(night, body.given())


def remove_night(night: Night) -> None:
    """A tournament only leaves the season."""
    batch = night.source
    if batch is None:
        night.delete()
    elif batch.nights.count() == 1:
        remove_import(batch)
    else:
        _remove_with_newcomers(night, batch)


def remove_import(batch: Import) -> None:
    _remove_with_newcomers(batch, batch)


def _remove_with_newcomers(doomed: Night | Import, batch: Import) -> None:
    """Those whom the import added to the directory go too, unless anything else knows of them."""
    newcomers = Player.objects.filter(created_at=batch.created_at, notes="")
    listed = newcomers.filter(imported_results__night__source=batch).distinct()
    ids = list(listed.values_list("id", flat=True))
    doomed.delete()
    for some in bulk.batches(ids):
        unused = Player.objects.filter(pk__in=some)
        for link in Player._meta.get_fields(include_hidden=True):
            if isinstance(link, models.ManyToOneRel):
                uses = link.field.model._base_manager.filter(**{link.field.name: OuterRef("pk")})
                unused = unused.exclude(Exists(uses))
        unused.delete()


def save_result(result: ImportedResult, body: bodies.ResultChange) -> ImportedResult:
    """A new one, or a correction."""
    if result.night.tournament_id:
        raise Refused(_("This night’s results are its tournament’s. Correct them there."))
    changes = _with_a_real_player(body)
    if all(changes.get(name, getattr(result, name)) is None for name in ("place", "points")):
        raise Invalid(_("A result needs a place or points."))
    return _saved(result, changes)


def save_bonus(bonus: Bonus, body: bodies.BonusChange) -> Bonus:
    """A new one, or a correction."""
    changes = _with_a_real_player(body)
    if changes.get("points") == 0:
        raise Invalid(_("Give some points, or take some away with a minus sign."))
    return _saved(bonus, changes)


def _with_a_real_player(body: bodies.Body) -> dict[str, Any]:
    changes = body.given()
    if "player_id" in changes:
        one_of(Player.objects.all(), changes["player_id"])
    return changes


def _saved(row: Stored, changes: Mapping[str, Any]) -> Stored:
    for name, value in changes.items():
        setattr(row, name, value)
    row.save(update_fields=changes.keys() if row.pk else None)
    return row
