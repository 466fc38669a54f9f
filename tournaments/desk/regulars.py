"""Who played before, for ticking in at the door."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.db.models.functions import Coalesce, Least
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from accounts.actors import Actor
from common.failures import Missing
from players import bars, directory
from tournaments.models import Entry, Flight, Player, Ticket, Tournament
from tournaments.prizes import tickets
from tournaments.state.player_visibility import Visibility
from tournaments.state.standings import Standings

LAST_SEVERAL = "*"  # in place of a slug
DIRECTORY = "**"
SEVERAL = 5
MOST_EVENTS = 20
TOO_MANY_TO_TICK = 1000


@dataclass(frozen=True, slots=True)
class Regular:
    player: Player
    entry: Entry | None  # their latest in this flight
    barred: bool
    ticket: Ticket | None


@dataclass
class Regulars:
    standings: Standings
    actor: Actor
    asked: str = ""  # an earlier event's slug, or empty for the obvious one

    def __post_init__(self) -> None:
        self.event = self.standings.tournament

    def _earlier(self) -> QuerySet[Tournament]:
        """The latest first. A link for one tournament sees no more of the rest than the public."""
        named = Entry.objects.standing().filter(tournament=OuterRef("pk"), player__isnull=False)
        found = Tournament.objects.filter(Exists(named)).exclude(pk=self.event.pk)
        found = found.filter(public=True) if self.actor.scope else found
        # A night may be played ahead of its time.
        due = Coalesce("starts_at", "created_at")
        dated = found.annotate(played_at=Least(due, Coalesce("finished_at", due)))
        started = Exists(Flight.objects.filter(tournament=OuterRef("pk"), clock_started=True))
        played = dated.filter(Q(played_at__lte=self.standings.now) | started)
        return played.order_by("-played_at", "-id")

    @cached_property
    def _kin(self) -> list[Tournament]:
        """The nights of its recurring series, or of the same name."""
        series = Tournament.objects.filter(night__series__nights__tournament=self.event)
        same = Q(pk__in=series.values("pk")) | Q(name__iexact=self.event.name)
        return list(self._earlier().filter(same)[:SEVERAL])

    @cached_property
    def choices(self) -> list[Tournament]:
        """The obvious one first."""
        return list(dict.fromkeys([*self._kin, *self._earlier()[:MOST_EVENTS]]))

    @property
    def last_several(self) -> list[Tournament]:
        return self._kin if len(self._kin) > 1 else self.choices[:SEVERAL]

    @cached_property
    def sources(self) -> list[Tournament]:
        if self.asked == LAST_SEVERAL:
            return self.last_several
        if self.asked == DIRECTORY:
            return []
        if not self.asked:
            return self.choices[:1]
        if found := list(self._earlier().filter(slug=self.asked)):
            return found
        raise Missing(_("There is no such earlier event, or nobody played in it."))

    @property
    def _played(self) -> QuerySet[Entry]:
        return Entry.objects.standing().filter(tournament__in=self.sources, player__isnull=False)

    def _in_the_directory(self) -> QuerySet[Player]:
        """Less those whom tonight's entries added, who would move the rows."""
        theirs = Entry.objects.filter(player=OuterRef("pk"))
        first = theirs.filter(tournament=self.event, created_at__lte=OuterRef("created_at"))
        elsewhere = theirs.exclude(tournament=self.event)
        # One whose every entry was taken back was probably a slip of the keys.
        real = Exists(theirs.standing()) | ~Exists(elsewhere)
        return Visibility(self.actor).listable().filter(real, ~Exists(first))

    @property
    def players(self) -> QuerySet[Player]:
        """In alphabetical order."""
        if self.asked == DIRECTORY:
            return self._in_the_directory().order_by("search_key", "id")
        found = Player.objects.filter(pk__in=self._played.values("player"), erased_at=None)
        return found.order_by("search_key", "id")

    def directory_fits(self, most: int) -> bool:
        """Whether it has anybody, and few enough to list. A big one is not read to its end."""
        if self.standings.entries > TOO_MANY_TO_TICK:  # or it would read past each of them
            return False
        return 0 < self._in_the_directory()[: most + 1].count() <= most

    def like(self, typed: str) -> QuerySet[Player]:
        """From the whole directory, as at the desk. A whole name comes first."""
        if not (key := directory.searchable(typed)):
            return Player.objects.none()
        found = Player.objects.filter(directory.matching(typed, public=True))
        nearness = Case(
            When(search_key=f" {key}", then=0),
            When(search_key__startswith=f" {key} ", then=1),
            default=2,
        )
        return found.order_by(nearness, "search_key", "id")

    def others(self, listed: Sequence[Player], most: int) -> list[Player]:
        """The latest to enter who are not on the list, in the order that they came."""
        entered = self.event.field.standing().filter(player__isnull=False, player__erased_at=None)
        rest = entered.exclude(player__in=listed).select_related("player")
        latest = reversed(rest.order_by("-number")[:most])
        return list(dict.fromkeys(entry.player for entry in latest if entry.player))

    def described(self, players: Sequence[Player]) -> list[Regular]:
        own = self.event.field.standing().filter(player__in=players).with_seats().current_last()
        entries = {entry.player_id: entry for entry in own}
        barred = bars.of(players, self.event.date_at(self.standings.now))
        held = tickets.held_by(self.event, (each.pk for each in players))
        return [
            Regular(each, entries.get(each.pk), each.pk in barred, held.get(each.pk))
            for each in players
        ]
