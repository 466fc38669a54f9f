"""Which browsers want to hear of what, in one flight."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.functional import cached_property

from accounts.models import Role
from tournaments.alerts.push import Browser
from tournaments.models import Pass, SignUp, Subscription, Tournament

COLUMNS = ("endpoint", "p256dh", "auth", "language")


@dataclass
class Listeners:
    """Each kind is read only when there is news for it."""

    tournament: Tournament

    def __post_init__(self) -> None:
        self._by_page = Subscription.objects.filter(flight__tournament=self.tournament)
        self._by_pass = Subscription.objects.filter(player_pass__in=Pass.objects.in_force())

    @cached_property
    def _by_number(self) -> dict[int, set[Browser]]:
        entered = Q(player_pass__player__entries__tournament=self.tournament)
        rows = [
            *self._by_page.exclude(number=None).values_list("number", *COLUMNS),
            *self._by_page.filter(sign_up__entry__void=False, sign_up__vouched=True).values_list(
                "sign_up__entry__number", *COLUMNS
            ),
            *self._by_pass.filter(entered).values_list(
                "player_pass__player__entries__number", *COLUMNS
            ),
        ]
        by_number = defaultdict(set)
        for number, *browser in rows:
            by_number[number].add(Browser(*browser))
        return by_number

    def of_players(self, numbers: Iterable[int]) -> set[Browser]:
        return {browser for number in numbers for browser in self._by_number.get(number, ())}

    def of_sign_up(self, sign_up: SignUp) -> set[Browser]:
        own = _browsers(self._by_page.filter(sign_up=sign_up))
        if sign_up.player_id is None:
            return own
        entries = self.tournament.entries.valid().filter(player=sign_up.player_id)
        by_pass = _browsers(self._by_pass.filter(player_pass__player=sign_up.player_id))
        return own | by_pass | self.of_players(entries.values_list("number", flat=True))

    @cached_property
    def _stars(self) -> list[tuple[list[int], str, str, str, str]]:
        return list(self._by_page.exclude(stars=[]).values_list("stars", *COLUMNS))

    def who_starred(self, number: int) -> set[Browser]:
        return {Browser(*row[1:]) for row in self._stars if number in row[0]}

    @cached_property
    def floor(self) -> list[Subscription]:
        """Those who are working this flight's floor, and still may."""
        roles = (Role.FLOOR, Role.DIRECTOR)
        may = Q(user__is_active=True, user__role__in=roles)
        may |= Q(link__isnull=False, link__revoked_at=None)
        return list(self._by_page.filter(may, flight=self.tournament.flight))

    def of_the_floor(self, tables: Iterable[int]) -> set[Browser]:
        sections = {"", *(self.tournament.flight.room.sections.get(table) for table in tables)}
        nearby = (row for row in self.floor if row.section in sections)
        return {Browser(row.endpoint, row.p256dh, row.auth, row.language) for row in nearby}


def _browsers(rows: QuerySet[Subscription]) -> set[Browser]:
    return {Browser(*row) for row in rows.values_list(*COLUMNS)}
