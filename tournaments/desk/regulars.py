"""Regulars: the players of earlier tournaments, listed for ticking in at the door."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.db.models.functions import Coalesce, Least
from django.utils.functional import cached_property

from accounts.actors import Actor
from common.failures import Missing
from engine.translation import gettext as _
from players import bars, directory
from tournaments.desk import customers
from tournaments.desk.customers import WaitingCustomer
from tournaments.models import Entry, Flight, Player, Ticket, Tournament
from tournaments.prizes import tickets
from tournaments.state.player_visibility import Visibility
from tournaments.state.standings import Standings
from tournaments.state.waiting import WaitingList

# A list of regulars comes from an earlier tournament, named by its slug, or from one of these.
LAST_SEVERAL = "*"
DIRECTORY = "**"

SEVERAL = 5  # tournaments
MOST_CHOICES = 20
TOO_MANY_TO_TICK = 1000  # entries


@dataclass(frozen=True, slots=True)
class Regular:
    player: Player
    entry: Entry | None  # their latest entry in this flight
    barred: bool
    ticket: Ticket | None


@dataclass(frozen=True, slots=True)
class Expected:
    """Somebody who has replied, as a row to check in."""

    listed: WaitingCustomer
    player: Player | None  # if it is clear who they are
    entry: Entry | None

    @property
    def search_key(self) -> str:
        return directory.searchable(self.listed.place.sign_up.name)

    def may_be_one_of(self, players: Sequence[Player]) -> bool:
        """Whether the name is unclear, as “Ada” is if Ada Ashby is a regular."""
        words = [f" {word}" for word in self.search_key.split()]
        alike = (all(word in player.search_key for word in words) for player in players)
        return self.player is None and any(alike)


@dataclass
class Regulars:
    standings: Standings
    actor: Actor
    source: str = ""  # a slug, LAST_SEVERAL, DIRECTORY, or empty for the default

    def __post_init__(self) -> None:
        self.tournament = self.standings.tournament

    def _earlier(self) -> QuerySet[Tournament]:
        """Tournaments that have been played with named players, the latest first.

        A staff link that is limited to one tournament sees only the public ones.
        """
        named_entries = Entry.objects.valid().filter(
            tournament=OuterRef("pk"), player__isnull=False
        )
        others = (
            Tournament.objects.for_a_menu()
            .filter(Exists(named_entries))
            .exclude(pk=self.tournament.pk)
        )
        others = others.filter(public=True) if self.actor.scope else others
        # A tournament can finish before its scheduled start, so take the earlier of the two.
        due = Coalesce("starts_at", "created_at")
        dated = others.annotate(played_at=Least(due, Coalesce("finished_at", due)))
        started = Exists(Flight.objects.filter(tournament=OuterRef("pk"), clock_started=True))
        played = dated.filter(Q(played_at__lte=self.standings.now) | started)
        return played.order_by("-played_at", "-id")

    @cached_property
    def related(self) -> list[Tournament]:
        """The latest tournaments of the same recurring event, or with the same name."""
        series = Tournament.objects.filter(night__series__nights__tournament=self.tournament)
        same = Q(pk__in=series.values("pk")) | Q(name__iexact=self.tournament.name)
        return list(self._earlier().filter(same)[:SEVERAL])

    @cached_property
    def choices(self) -> list[Tournament]:
        """The tournaments on offer as a source. The first is the default."""
        return list(dict.fromkeys([*self.related, *self._earlier()[:MOST_CHOICES]]))

    @property
    def last_several(self) -> list[Tournament]:
        return self.related if len(self.related) > 1 else self.choices[:SEVERAL]

    @cached_property
    def sources(self) -> list[Tournament]:
        if self.source == LAST_SEVERAL:
            return self.last_several
        if self.source == DIRECTORY:
            return []
        if not self.source:
            return self.choices[:1]
        if chosen := list(self._earlier().filter(slug=self.source)):
            return chosen
        raise Missing(_("There is no such earlier event, or nobody played in it."))

    @property
    def _played(self) -> QuerySet[Entry]:
        return Entry.objects.valid().filter(tournament__in=self.sources, player__isnull=False)

    def _in_the_directory(self) -> QuerySet[Player]:
        """The directory without the players whom this tournament's entries added.

        Otherwise the rows would shift under the cashier's finger with each new player.
        """
        entries = Entry.objects.filter(player=OuterRef("pk"))
        added_here = entries.filter(
            tournament=self.tournament, created_at__lte=OuterRef("created_at")
        )
        elsewhere = entries.exclude(tournament=self.tournament)
        # A player whose entries were all taken back was probably a typing mistake, so is left out.
        is_real = Exists(entries.valid()) | ~Exists(elsewhere)
        return Visibility(self.actor).listable().filter(is_real, ~Exists(added_here))

    @property
    def players(self) -> QuerySet[Player]:
        """In alphabetical order."""
        if self.source == DIRECTORY:
            return self._in_the_directory().order_by("search_key", "id")
        players = Player.objects.filter(pk__in=self._played.values("player"), erased_at=None)
        return players.order_by("search_key", "id")

    def directory_fits(self, most: int) -> bool:
        """Whether the directory has between 1 and `most` players. The count stops at `most`."""
        # In a big field, even that count would have to skip every player who was added tonight.
        if self.standings.entries > TOO_MANY_TO_TICK:
            return False
        return 0 < self._in_the_directory()[: most + 1].count() <= most

    def like(self, typed: str) -> QuerySet[Player]:
        """Search the whole directory by name. Exact matches come first."""
        if not (key := directory.searchable(typed)):
            return Player.objects.none()
        players = Player.objects.filter(directory.matching(typed, public=True))
        nearness = Case(
            When(search_key=f" {key}", then=0),
            When(search_key__startswith=f" {key} ", then=1),
            default=2,
        )
        return players.order_by(nearness, "search_key", "id")

    def others(self, listed: Sequence[Player], most: int) -> list[Player]:
        """The latest players to enter who are not in `listed`, in the order that they came."""
        entered = self.tournament.field.valid().filter(player__isnull=False, player__erased_at=None)
        rest = entered.exclude(player__in=listed).select_related("player")
        latest = reversed(rest.order_by("-number")[:most])
        return list(dict.fromkeys(entry.player for entry in latest if entry.player))

    def replies(self, most: int) -> list[Expected]:
        """In alphabetical order, with those who have been checked in, so that no row moves."""
        if not (everyone := WaitingList(self.standings).replies()):
            return []
        # Somebody who went out and is waiting to re-enter is listed only for that.
        listed_again = self.tournament.flight.sign_ups.open().exclude(player=None)
        again = set(listed_again.values_list("player", flat=True))
        places = [
            place
            for place in everyone
            if not (place.sign_up.entry and place.sign_up.entry.player_id in again)
        ][:most]
        sign_ups = [place.sign_up for place in places]
        entries = Entry.objects.with_seats().in_bulk([s.entry_id for s in sign_ups if s.entry_id])
        ids = [
            sign_up.entry.player_id if sign_up.entry else likely
            for sign_up, likely in zip(sign_ups, customers.player_ids_of(sign_ups), strict=True)
        ]
        players = Player.objects.in_bulk([pk for pk in ids if pk])
        listed = customers.waiting_customers(self.standings, self.actor, places)
        rows = [
            Expected(
                customer, players.get(pk or 0), entries.get(customer.place.sign_up.entry_id or 0)
            )
            for customer, pk in zip(listed, ids, strict=True)
        ]
        return sorted(rows, key=lambda row: row.search_key)

    def describe(self, players: Sequence[Player]) -> list[Regular]:
        here = self.tournament.field.valid().filter(player__in=players).with_seats().current_last()
        entries = {entry.player_id: entry for entry in here}
        barred = bars.by_player(players, self.tournament.date_at(self.standings.now))
        player_tickets = tickets.held_by(self.tournament, (player.pk for player in players))
        return [
            Regular(
                player, entries.get(player.pk), player.pk in barred, player_tickets.get(player.pk)
            )
            for player in players
        ]
