"""The venue's floor plans: reading, saving and deleting them, and who is using their tables."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from pydantic import BaseModel, Field

from accounts.actors import Actor
from accounts.models import Role
from common import bulk, transactions
from common.failures import Missing
from common.field_types import NO_EXTRA_FIELDS, Name, ShortText
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from tables import availability
from tables.models import FloorPlan, PlanTable, Room
from tables.rules import layout
from tables.rules.layout import MOST_IN_A_PLAN, Block, PhysicalTable
from tournaments.models import Flight, Tournament
from tournaments.rules.table_fields import LONGEST_LIST, TableList, TableSize
from tournaments.state import rooms

DETAILS = ["seats", "section", "listed", "opens", "breaks"]


@dataclass(frozen=True, slots=True)
class TableNow:
    """A plan's table, and who has reserved it."""

    table: PlanTable
    flight: Flight | None
    title: str  # the flight's title, as this actor may see it


class TablesAlike(BaseModel):
    model_config = NO_EXTRA_FIELDS

    numbers: TableList = Field(examples=["101-140, 145"])
    seats: TableSize = 9
    section: ShortText = ""

    @property
    def block(self) -> Block:
        return Block(self.numbers, self.seats, self.section)


class Layout(BaseModel):
    """A floor plan. A change may leave out whatever stays as it is."""

    model_config = NO_EXTRA_FIELDS

    name: Name = ""
    tables: list[TablesAlike] = Field(default=[], max_length=MOST_IN_A_PLAN)
    opening_order: TableList = Field(default="", description="These first, then the rest as listed")
    breaking_order: TableList = Field(
        default="", description="These first, then the rest in the reverse of their opening"
    )


def find(plan_id: int) -> FloorPlan:
    return _or_missing(FloorPlan.objects.filter(pk=plan_id).first())


def layout_of(plan: FloorPlan) -> Layout:
    rows = plan.tables.order_by("listed").values_list("number", "seats", "section")
    blocks = layout.blocks_of(PhysicalTable(*row) for row in rows)
    return Layout.model_construct(
        name=plan.name,
        tables=[TablesAlike.model_construct(**asdict(block)) for block in blocks],
        opening_order=plan.opening_order,
        breaking_order=plan.breaking_order,
    )


def tables_now(actor: Actor, plan: FloorPlan) -> list[TableNow]:
    room_ids = availability.reservations(plan.pk)
    flights = rooms.flights_in(room_ids.values())
    users = {room: (flight, rooms.title_for(actor, flight)) for room, flight in flights.items()}
    return [
        TableNow(table, *users.get(room_ids.get(table.number, 0), (None, "")))
        for table in plan.tables.order_by("listed")
    ]


def save(actor: Actor, given: Layout, plan_id: int | None = None) -> FloorPlan:
    """Add or change a plan. An open table cannot be removed, and keeps its size until it closes."""
    actor.require(Role.DIRECTOR)
    with transactions.refusing_when_busy(), transaction.atomic():
        if plan_id is not None:
            _lock_tournaments_choosing_from(plan_id)
        plan = FloorPlan() if plan_id is None else _lock_plan(plan_id)
        changes = {name: getattr(given, name) for name in given.model_fields_set}
        new = layout_of(plan).model_copy(update=changes) if plan.pk else given
        if not new.name:
            raise Invalid(_("Give the floor plan a name."))
        listed = layout.tables_in(row.block for row in new.tables)
        opening = layout.in_order(new.opening_order, listed)
        breaking = layout.in_order(new.breaking_order, opening[::-1])
        plan.name, plan.opening_order = new.name, new.opening_order
        plan.breaking_order = new.breaking_order
        try:
            plan.save()
        except IntegrityError:
            message = _("There is a floor plan called {name} already.")
            raise Refused(message.format(name=new.name)) from None
        _follow_renamed_sections(plan, listed)
        _remove_all_but(actor, plan, {table.number for table in listed})
        _write_tables(plan, listed, opening, breaking)
    return plan


def delete(actor: Actor, plan_id: int) -> FloorPlan:
    actor.require(Role.DIRECTOR)
    with transactions.refusing_when_busy(), transaction.atomic():
        plan = _lock_plan(plan_id)
        unfinished = Flight.objects.filter(tournament__finished_at=None, tournament__archived=False)
        if flight := unfinished.filter(room__floor_plan=plan).first():
            message = _("{event} uses this floor plan. Archive it, or give it another, first.")
            raise Refused(message.format(event=flight.tournament.name))
        FloorPlan.objects.filter(pk=plan_id).delete()
    return plan


def _lock_plan(plan_id: int) -> FloorPlan:
    transactions.limit_lock_waits()
    return _or_missing(availability.lock_plan(plan_id))


def _rooms_choosing_from(plan_id: int) -> QuerySet[Room]:
    return Room.objects.filter(floor_plan=plan_id).exclude(use_tables="")


def _lock_tournaments_choosing_from(plan_id: int) -> None:
    """Lock the tournaments whose list of tables may have to be reworded.

    They are locked before the plan, which is the order that commands use.
    """
    transactions.limit_lock_waits()
    ids = Flight.objects.filter(room__in=_rooms_choosing_from(plan_id)).values("tournament")
    locked = Tournament.objects.select_for_update(no_key=True).filter(pk__in=ids)
    list(locked.order_by("id").values_list("pk"))


def _follow_renamed_sections(plan: FloorPlan, listed: list[PhysicalTable]) -> None:
    """Reword each room's list of tables if it names a section that has been renamed.

    Finished tournaments are included, since copies and recurring nights inherit their lists.
    """
    before, choosing = availability.plan_tables(plan.pk), _rooms_choosing_from(plan.pk)
    for text in set(choosing.values_list("use_tables", flat=True)):
        if (reworded := layout.after_renaming(text, before, listed)) == text:
            continue
        if len(reworded) > LONGEST_LIST:
            message = _("Some events use the tables “{tables}”. Change their settings first.")
            raise Refused(message.format(tables=text))
        choosing.filter(use_tables=text).update(use_tables=reworded)


def _or_missing(plan: FloorPlan | None) -> FloorPlan:
    if plan is None:
        raise Missing(_("There is no such floor plan. It may have been deleted."))
    return plan


def _remove_all_but(actor: Actor, plan: FloorPlan, numbers: set[int]) -> None:
    going = [use for use in tables_now(actor, plan) if use.table.number not in numbers]
    if reserved := next((use for use in going if use.flight), None):
        message = _(
            "Table {table} is in use by {event}. Break it before taking it out of the plan."
        )
        raise Refused(message.format(table=reserved.table.number, event=reserved.title))
    plan.tables.filter(pk__in=[use.table.pk for use in going]).delete()


def _write_tables(plan: FloorPlan, *orders: Iterable[PhysicalTable]) -> None:
    listed, opens, breaks = ({table: n for n, table in enumerate(order, 1)} for order in orders)
    ids = dict(plan.tables.values_list("number", "pk"))
    rows = [
        PlanTable(
            pk=ids.get(table.number),
            plan=plan,
            listed=position,
            opens=opens[table],
            breaks=breaks[table],
            **asdict(table),
        )
        for table, position in listed.items()
    ]
    bulk.update(PlanTable, [row for row in rows if row.pk], DETAILS)
    PlanTable.objects.bulk_create([row for row in rows if not row.pk])
