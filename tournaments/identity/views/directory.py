"""The player directory's pages."""

from collections import Counter
from collections.abc import Callable, Sequence

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_stubs_ext import StrOrPromise

from accounts.actors import Actor, names_of
from accounts.callers import Caller
from accounts.models import Role
from accounts.views.decorators import signed_in
from common import failures
from common.forms.body_form import BodyForm
from common.forms.edits import EditForm
from common.page_requests import caller_of_form, query_of
from common.transactions import reading
from players import bars, directory
from players.directory import PlayerDetails
from players.files.rosters import ROSTER, read_players
from tournaments.identity import barring, directory_files, duplicates, erasing, merging
from tournaments.identity.directory_files import DirectoryImport
from tournaments.models import Entry, Player
from tournaments.state.player_visibility import Visibility
from tournaments.web.imports import Importing, people_to_show


class PlayerForm(EditForm, BodyForm[PlayerDetails]):
    schema = PlayerDetails
    name = forms.CharField(label=_("Name"), max_length=100)
    nickname = forms.CharField(
        label=_("Nickname"),
        help_text=_("Shown beside the name on every screen, so it tells namesakes apart."),
        max_length=100,
        required=False,
    )
    member_number = forms.CharField(label=_("Member number"), max_length=40, required=False)
    email = forms.CharField(label=_("Email"), max_length=254, required=False)
    phone = forms.CharField(label=_("Phone"), max_length=40, required=False)
    country = forms.CharField(label=_("Country"), max_length=60, required=False)
    notes = forms.CharField(
        label=_("Notes for staff"),
        max_length=4000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


class BarForm(BodyForm[barring.BarTerms]):
    schema = barring.BarTerms
    reason = forms.CharField(
        label=_("Reason"), help_text=_("The desk sees this. The public never does."), max_length=300
    )
    until = forms.DateField(
        label=_("Last day"),
        help_text=_("Leave it empty to bar them until you lift it."),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )


@signed_in
def players(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(Role.CASHIER)
    return _directory_page(request)


@signed_in
def import_directory(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(Role.CASHIER)
    if request.method != "POST":
        return render(request, "tournaments/identity/import.html", {"base": "base.html"})
    importing = Importing(request, ROSTER)
    try:
        plan = DirectoryImport(read_players(grid := importing.open()), importing.matches)
        if importing.is_confirmed:
            message = _("New players: {players_added}. Details filled in for {players_updated}.")
            messages.success(request, message.format(**plan.store(importing.caller(actor))))
            return importing.done(redirect("directory"))
        plan.warn(grid.warnings)
    except failures.EXPECTED as failure:
        return importing.refusal(failure)
    context = {"importing": importing, "plan": plan, "people": people_to_show(plan.people)}
    context["warnings"] = grid.warnings.as_list()
    return render(request, "tournaments/identity/import_preview.html", context)


@signed_in
def export_directory(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    return directory_files.export()


@signed_in
def find_duplicate(request: HttpRequest, actor: Actor, player_id: int) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    return _directory_page(request, merging=directory.find(player_id))


@signed_in
def player(request: HttpRequest, actor: Actor, player_id: int | None = None) -> HttpResponse:
    # A staff link for one tournament may edit only the players who have entered that tournament.
    visibility = Visibility(actor)
    entrant = player_id and not visibility.hidden([Player(pk=player_id)])
    actor.require(Role.CASHIER, scope=actor.scope if entrant else "")
    person = Player() if player_id is None else get_object_or_404(Player, pk=player_id)
    form = PlayerForm(request.POST or None, initial=directory.details_of(person))
    if form.is_valid():
        with form.showing_failures():
            saved = caller_of_form(request, actor).once(
                lambda: {"id": directory.save(person, **dict(form.body)).pk}
            )
            person = directory.find(saved["id"])
            messages.success(request, _("Saved {name}.").format(name=person.name))
            if alike := visibility.bar(bars.lookalikes([person])[0]):
                template = _("Check that this is somebody else. {bar}")
                messages.error(request, template.format(bar=alike.sentence))
            return redirect("players", actor.scope) if actor.scope else redirect("directory")
    bar = bars.by_player([person]).get(person.pk)
    context = {"form": form, "player": person, "bar": bar}
    context["barred_by"] = names_of([bar.made_by])[bar.made_by] if bar else ""
    status = 422 if form.errors else 200
    return render(request, "tournaments/identity/player.html", context, status=status)


@signed_in
def bar(request: HttpRequest, actor: Actor, player_id: int) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    person = directory.find(player_id)
    current_bar = bars.by_player([person]).get(person.pk)
    initial = {"reason": current_bar.reason, "until": current_bar.until} if current_bar else {}
    form = BarForm(request.POST or None, initial=initial)
    if form.is_valid():
        with form.showing_failures():
            caller_of_form(request, actor).once(
                lambda: {"bar": barring.bar(actor, person, form.body).pk}
            )
            messages.success(request, _("{name} is barred.").format(name=person.label))
            return redirect("directory-player", player_id)
    playing = person.entries.still_in().filter(tournament__finished_at=None)
    context = {"form": form, "player": person, "bar": current_bar}
    context["playing"] = playing.values_list("tournament__name", flat=True)
    return render(request, "tournaments/identity/bar.html", context)


@require_POST
@signed_in
def lift_bar(request: HttpRequest, actor: Actor, player_id: int) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    person = directory.find(player_id)
    with failures.as_toast(request):
        caller_of_form(request, actor).once(lambda: {"lifted": barring.lift(actor, person).pk})
        messages.success(request, _("{name} is no longer barred.").format(name=person.label))
    return redirect("directory-player", player_id)


@signed_in
def likely_duplicates(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    with reading():
        page = Paginator(duplicates.likely_pairs(), 50).get_page(request.GET.get("page"))
        context = {"page": page, "pairs": duplicates.with_players(list(page))}
    return render(request, "tournaments/identity/duplicates.html", context)


@signed_in
def merge(request: HttpRequest, actor: Actor, player_id: int, other_id: int) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    if player_id == other_id:
        return redirect("directory-merge-with", player_id)
    take = [name for name in directory.DETAILS if request.POST.get(name) == "duplicate"]

    def do_merge(caller: Caller) -> Player:
        return merging.merge(caller, directory.find(player_id), directory.find(other_id), take)

    if _run_if_confirmed(request, actor, do_merge, _("Merged. They are now one player, {name}.")):
        return redirect("directory-player", player_id)
    with reading():
        both = get_object_or_404(Player, pk=player_id), get_object_or_404(Player, pk=other_id)
        _count_tournaments(both)
        plan = merging.Merge(*both, take)
        details = [
            (
                name,
                PlayerForm.base_fields[name].label,
                value,
                *(getattr(person, name) for person in both),
            )
            for name, value in plan.details.items()
            if value
        ]
        context = {"plan": plan, "players": both, "details": details}
        return render(request, "tournaments/identity/merge.html", context, status=_status(request))


@signed_in
def erase(request: HttpRequest, actor: Actor, player_id: int) -> HttpResponse:
    actor.require(Role.DIRECTOR)
    person = directory.find(player_id)
    keep = request.GET.getlist("keep")
    template = _("Erased. Their results now say {name}.")
    if request.method == "POST":
        found = erasing.search(person, keep)
        if _run_if_confirmed(request, actor, lambda caller: erasing.erase(caller, found), template):
            return redirect("directory")
    with reading():
        plan = erasing.Erasure(person := directory.find(player_id), keep)
        context = {
            "player": person,
            "obstacles": plan.obstacles,
            "words": [(word, word in keep) for word in plan.doubtful_words],
            "warnings": plan.warnings,
        }
        return render(request, "tournaments/identity/erase.html", context, status=_status(request))


def _directory_page(request: HttpRequest, merging: Player | None = None) -> HttpResponse:
    query = query_of(request)
    matches = directory.search(query).exclude(pk=merging.pk if merging else 0)
    if only_barred := "barred" in request.GET:
        matches = matches.filter(pk__in=bars.in_force().values("player"))
    page = Paginator(matches, 50).get_page(request.GET.get("page"))
    _count_tournaments(list(page))
    context = {"page": page, "query": query, "merging": merging, "only_barred": only_barred}
    return render(
        request, "tournaments/identity/directory.html", {"bars": bars.by_player(page), **context}
    )


def _count_tournaments(players: Sequence[Player]) -> None:
    """Give each player a `tournament_count`, which includes imported nights."""
    entered = Entry.objects.valid().filter(player__in=players).values_list("player")
    imported = Player.objects.filter(pk__in=[player.pk for player in players]).values_list("pk")
    counts = Counter(dict(entered.annotate(Count("tournament", distinct=True))))
    counts.update(dict(imported.annotate(Count("imported_results__night", distinct=True))))
    for player in players:
        vars(player)["tournament_count"] = counts[player.pk]


def _run_if_confirmed(
    request: HttpRequest, actor: Actor, work: Callable[[Caller], Player], template: StrOrPromise
) -> bool:
    """Make a change that cannot be undone, if its box was ticked. Returns whether it was made."""
    if request.method != "POST":
        return False
    if "confirmed" not in request.POST:
        messages.error(request, _("Nothing was done. Tick the box to confirm."))
        return False
    caller = caller_of_form(request, actor)
    with failures.as_toast(request):
        answer = caller.once(lambda: {"id": work(caller).pk})
        messages.success(request, template.format(name=directory.find(answer["id"]).label))
        return True
    return False


def _status(request: HttpRequest) -> int:
    """A change that succeeds redirects, so a POST that draws a page was refused."""
    return 409 if request.method == "POST" else 200
