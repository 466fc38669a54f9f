"""The chips on the tables, beside those that the ledger says are in play."""

from datetime import datetime

from django.db.models import Count, Min, Q, Sum
from django.db.models.functions import Coalesce
from pydantic import BaseModel, Field, computed_field

from tournaments import totals
from tournaments.models import Tournament


class TableCount(BaseModel):
    table: int | None = Field(description="Null for players with no seat")
    players: int
    uncounted: int
    chips: int
    oldest_at: datetime | None = Field(description="Its oldest count that is not exact")


class Audit(BaseModel):
    issued: int
    issued_by_kind: dict[str, int]
    counted: int = Field(
        description="Exact stacks where hands are tracked, and else the last counts"
    )
    uncounted: int = Field(description="Players with no count")
    tables: list[TableCount]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def difference(self) -> int:
        return self.counted - self.issued


def audit_of(tournament: Tournament) -> Audit:
    kinds = totals.chips_by_kind(tournament)
    stacks = tournament.flight.room.occupants.filter(stint__live=True).values("table__number")
    counts = stacks.annotate(
        players=Count("id"),
        uncounted=Count("id", filter=Q(chips=None, stack=None)),
        total=Sum(Coalesce("chips", "stack")),
        oldest_at=Min("counted_at", filter=Q(chips=None)),
    )
    tables = [
        TableCount.model_validate(
            {**row, "table": row["table__number"], "chips": row["total"] or 0}
        )
        for row in counts.order_by("table__number")
    ]
    return Audit(
        issued=sum(kinds.values()),
        issued_by_kind={kind: chips for kind, chips in kinds.items() if chips},
        counted=sum(each.chips for each in tables),
        uncounted=sum(each.uncounted for each in tables),
        tables=tables,
    )
