"""The chips on the tables, beside those that the ledger says are in play."""

from datetime import datetime

from django.db.models import Count, Min, Q, QuerySet, Sum
from django.db.models.functions import Coalesce
from pydantic import BaseModel, Field, computed_field

from tables.models import Occupant
from tournaments.models import Tournament
from tournaments.state import totals

NO_COUNT = Q(chips=None, stack=None)


class TableCount(BaseModel):
    table: int | None = Field(description="Null for players with no seat")
    players: int
    uncounted: int
    chips: int
    oldest_at: datetime | None = Field(description="Its oldest count that is not exact")


class Totals(BaseModel):
    issued: int
    issued_by_kind: dict[str, int]
    counted: int = Field(
        description="Exact stacks where hands are tracked, and else the last counts"
    )
    uncounted: int = Field(description="Players with no count")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def difference(self) -> int:
        return self.counted - self.issued


class Audit(Totals):
    tables: list[TableCount]


def audit_of(tournament: Tournament) -> Audit:
    return Audit(**dict(totals_of(tournament)), tables=table_counts(tournament))


def totals_of(tournament: Tournament) -> Totals:
    kinds = totals.chips_by_kind(tournament)
    sums = _stacks(tournament).aggregate(
        counted=Sum(Coalesce("chips", "stack"), default=0), uncounted=Count("id", filter=NO_COUNT)
    )
    return Totals(
        issued=sum(kinds.values()),
        issued_by_kind={kind: chips for kind, chips in kinds.items() if chips},
        **sums,
    )


def table_counts(tournament: Tournament, only: Q | None = None) -> list[TableCount]:
    """Sum the counts at each table, for all occupants or for those that match `only`."""
    counts = (
        _stacks(tournament)
        .filter(only or Q())
        .values("table__number")
        .annotate(
            players=Count("id"),
            uncounted=Count("id", filter=NO_COUNT),
            total=Sum(Coalesce("chips", "stack")),
            oldest_at=Min("counted_at", filter=Q(chips=None)),
        )
    )
    return [
        TableCount.model_validate(
            {**row, "table": row["table__number"], "chips": row["total"] or 0}
        )
        for row in counts.order_by("table__number")
    ]


def _stacks(tournament: Tournament) -> QuerySet[Occupant]:
    return tournament.flight.room.occupants.filter(stint__live=True)
