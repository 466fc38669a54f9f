"""What players' results add up to, over tournaments and imported nights."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from decimal import Decimal

from django.db.models import Count, Min, Q, QuerySet, Sum

from leagues import outcomes
from leagues.models import ImportedResult, Night
from leagues.rules.arithmetic import ZERO, hundredths
from tournaments.models import ResultLine
from tournaments.models.results import WHOLE_KNOCKOUT


@dataclass
class Money:
    """What a player has won and made, by currency."""

    won_minor: Counter[str] = field(default_factory=Counter)
    profit_minor: Counter[str] = field(default_factory=Counter)  # of nights whose cost is known


@dataclass
class Totals:
    nights: int = 0
    wins: int = 0
    cashes: int = 0
    best_place: int | None = None
    exact_knockouts: Decimal = ZERO
    money: Money = field(default_factory=Money)

    @property
    def knockouts(self) -> Decimal:
        return hundredths(self.exact_knockouts)

    def add_places(self, nights: int, wins: int, best: int | None, knockouts: Decimal) -> None:
        self.nights += nights
        self.wins += wins
        self.best_place = min(filter(None, (self.best_place, best)), default=None)
        self.exact_knockouts += knockouts

    def add_money(self, currency: str, cashes: int, won: int, paid: int | None) -> None:
        self.cashes += cashes
        if won:
            self.money.won_minor[currency] += won
        if paid is not None:
            self.money.profit_minor[currency] += won - paid


def by_player(
    lines: QuerySet[ResultLine], imported: QuerySet[ImportedResult], with_money: bool
) -> dict[int, Totals]:
    totals: dict[int, Totals] = defaultdict(Totals)
    sums = lines.values_list("player", "sheet__currency").annotate(
        nights=Count("id"),
        wins=Count("id", filter=Q(place=1)),
        best=Min("place"),
        shares=Sum("knockout_shares"),
        cashes=Count("id", filter=Q(won_minor__gt=0)),
        won=Sum("won_minor"),
        paid=Sum("paid_minor"),
    )
    for player, currency, nights, wins, best, shares, *money in sums.order_by(
        "player", "sheet__currency"
    ):
        totals[player].add_places(nights, wins, best, Decimal(shares) / WHOLE_KNOCKOUT)
        if with_money:
            totals[player].add_money(currency, *money)
    rows = outcomes.rows_by_night(imported)
    for night in Night.objects.filter(pk__in=imported.values("night")) if rows else ():
        for player, result in outcomes.of_imported(night, rows[night.pk]).results.items():
            totals[player].add_places(1, result.place == 1, result.place, result.knockouts)
            if with_money and night.currency:
                won = result.won_minor
                totals[player].add_money(night.currency, won > 0, won, result.paid_minor)
    return totals
