"""What a viewer may see of leagues, and of the tournaments in them."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import Http404

from accounts.actors import Actor
from accounts.models import STAFF
from engine.translation import gettext as _
from leagues.models import League, Season
from tournaments.models import Tournament


@dataclass(frozen=True, slots=True)
class Viewer:
    """Whoever is looking at a league. With no actor, that is the public."""

    actor: Actor | None = None

    @property
    def is_staff(self) -> bool:
        """A link for one tournament or one table sees leagues as the public does."""
        return bool(self.actor and self.actor.may(*STAFF))

    def works_at(self, tournament: Tournament) -> bool:
        return bool(self.actor and self.actor.may(*STAFF, scope=tournament.slug))

    def sees(self, tournament: Tournament) -> bool:
        return tournament.public or self.works_at(tournament)

    def leagues(self) -> QuerySet[League]:
        return League.objects.all() if self.is_staff else League.objects.filter(public=True)

    def seasons(self) -> QuerySet[Season]:
        return Season.objects.filter(league__in=self.leagues()).select_related("league")

    def league(self, slug: str) -> League:
        # PostgreSQL raises an error on a NUL character, so do not look up a slug that has one.
        if slug.isprintable() and (league := self.leagues().filter(slug=slug).first()):
            return league
        raise Http404(_("There is no such league."))

    def season(self, season_id: int) -> Season:
        if season := self.seasons().filter(pk=season_id).first():
            return season
        raise Http404(_("There is no such season."))


PUBLIC = Viewer()
