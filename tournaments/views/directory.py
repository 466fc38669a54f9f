"""The player directory's pages."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.actors import Actor
from accounts.models import Role
from accounts.views.access import signed_in
from tournaments import directory, failures
from tournaments.bodies import PlayerDetails
from tournaments.models import Entry, Player
from tournaments.views.pages import query_of


class PlayerForm(forms.Form):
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
    notes = forms.CharField(
        label=_("Notes for staff"),
        max_length=4000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


@signed_in
def players(request: HttpRequest, actor: Actor) -> HttpResponse:
    actor.require(Role.CASHIER)
    query = query_of(request)
    events = Count("entries__tournament", filter=Q(entries__void=False), distinct=True)
    found = directory.search(query).annotate(events=events)
    page = Paginator(found, 50).get_page(request.GET.get("page"))
    return render(request, "tournaments/directory.html", {"page": page, "query": query})


@signed_in
def player(request: HttpRequest, actor: Actor, player_id: int | None = None) -> HttpResponse:
    # A link for one tournament may correct those who have entered it.
    entrant = Entry.objects.filter(player=player_id or 0, tournament__slug=actor.scope).exists()
    actor.require(Role.CASHIER, scope=actor.scope if entrant else "")
    person = Player() if player_id is None else get_object_or_404(Player, pk=player_id)
    initial = {name: getattr(person, name) for name in PlayerForm.base_fields}
    form = PlayerForm(request.POST or None, initial=initial)
    if form.is_valid():
        try:
            directory.save(person, **dict(PlayerDetails(**form.cleaned_data)))
        except failures.EXPECTED as failure:
            form.add_error(None, failures.sentence_for(failure))
        else:
            messages.success(request, _("Saved {name}.").format(name=person.name))
            return redirect("players", actor.scope) if actor.scope else redirect("directory")
    return render(request, "tournaments/directory_player.html", {"form": form, "player": person})
