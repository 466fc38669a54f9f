"""Every link that opens a tournament to somebody, as far as a member of staff may see them."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.functional import cached_property

from accounts import staff
from accounts.actors import Actor
from accounts.models import Role, StaffLink, tournament_slug_of
from tournaments.models import Tournament
from tournaments.state import audience


@dataclass
class Links:
    """One tournament's links that this actor may see."""

    tournament: Tournament
    actor: Actor

    @cached_property
    def given(self) -> list[StaffLink]:
        """The links given to staff and dealers, in all flights."""
        return list(staff.links_for(self.actor).within(self.tournament.slug))

    @property
    def staff(self) -> list[StaffLink]:
        return [link for link in self.given if link.table is None]

    @property
    def dealers(self) -> list[StaffLink]:
        return [link for link in self.given if link.table is not None]

    @cached_property
    def dealers_tables(self) -> list[tuple[StaffLink, str, bool]]:
        """Each dealer's link, its flight if there are several, and whether its table is open."""
        flights = self.tournament.all_flights
        names = {flight.address: flight.label for flight in flights if len(flights) > 1}
        open_tables = {
            (flight.address, number)
            for flight in (flights if self.dealers else ())
            for number in flight.room.tables.filter(size__gt=0).values_list("number", flat=True)
        }
        return [
            (link, names.get(link.scope, ""), (link.scope, link.table) in open_tables)
            for link in self.dealers
        ]

    @property
    def newest_dealer_id(self) -> int:
        return max(link.pk for link in self.dealers)

    @property
    def unlisted_path(self) -> str | None:
        shown = not self.tournament.public and self.actor.role is Role.DIRECTOR
        return audience.invitation(self.tournament) if shown else None

    @property
    def room_code_path(self) -> str | None:
        return audience.room_invitation(self.tournament) if self.tournament.room_code else None

    @property
    def players(self) -> int:
        """How many players have a private link."""
        return self.tournament.entries.valid().filter(bot=False, bullet=1).count()


def tournaments_with_links(actor: Actor) -> QuerySet[Tournament]:
    """Return the tournaments with a shared link or a staff link, the newest first.

    Players' private links do not count, since every tournament has those.
    """
    scopes = staff.links_for(actor).order_by().values_list("scope", flat=True).distinct()
    shared = (
        Q(room_code=True) | Q(public=False) if actor.role is Role.DIRECTOR else Q(room_code=True)
    )
    tournaments = Tournament.objects.filter(
        shared | Q(slug__in=set(map(tournament_slug_of, scopes)))
    )
    return (
        tournaments.filter(slug=actor.tournament_slug) if actor.scope else tournaments
    ).order_by("-id")


def for_no_tournament(actor: Actor) -> list[StaffLink]:
    """Return the staff links for the whole venue, and any whose tournament does not exist yet."""
    links = staff.links_for(actor)
    scopes = set(links.order_by().values_list("scope", flat=True).distinct())
    slugs = Tournament.objects.filter(slug__in=set(map(tournament_slug_of, scopes))).values_list(
        "slug"
    )
    known = {slug for (slug,) in slugs}
    return list(
        links.filter(
            scope__in=[scope for scope in scopes if tournament_slug_of(scope) not in known]
        )
    )
