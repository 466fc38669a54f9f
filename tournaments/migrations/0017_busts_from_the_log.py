"""Make a record of every bust from the log. No place, knockout or ledger row changes."""

from collections import defaultdict
from copy import copy
from typing import Any

from django.db import migrations

TERMS = ("bounty_kind", "bounty_paid_percent", "bounty_unit_minor")
KINDS = (
    *("settings_changed", "players_busted", "player_reinstated", "bust_reordered", "rebuy"),
    *("knockout_credited", "players_entered", "penalty_given", "day_opened"),
)


class Replay:
    """Goes through one tournament's events that still stand."""

    def __init__(self, apps: Any, tournament: Any) -> None:
        self.apps, self.tournament = apps, tournament
        events = tournament.events.filter(kind__in=KINDS, undone_by=None)
        events = events.exclude(kind="players_entered", caused_by=None)
        self.events = list(events.order_by("sequence"))
        self.by_id = {event.pk: event for event in self.events}
        self.followed_by = {event.caused_by_id: event.kind for event in self.events}
        self.entries = tournament.entries.select_related("stint").in_bulk()
        self.hands = dict(tournament.flights.values_list("pk", "hand_for_hand"))
        self.terms = {name: getattr(tournament, name) for name in TERMS}
        for event in reversed(self.events):
            if event.kind == "settings_changed":
                self.terms |= event.data["before"]
        self.rows: list[Any] = []
        self.final: dict[int, Any] = {}  # by entry
        # Each row that has no place now, the row that came just before it, and whether they tied.
        self.neighbours: list[tuple[Any, Any, bool]] = []

    def write(self) -> None:
        for event in self.events:
            if step := getattr(self, event.kind, None):
                step(event, event.data)
        named = defaultdict(list)
        knockouts = self.apps.get_model("tournaments", "Knockout").objects
        for row in knockouts.filter(entry__tournament=self.tournament).order_by("id"):
            named[row.entry_id].append(row.by_id)
        for pk, row in self.final.items():
            row.eliminated_by, row.at = named[pk], self.entries[pk].busted_at
        self.put_in_order()
        self.apps.get_model("tournaments", "Bust").objects.bulk_create(self.rows, batch_size=500)

    def put_in_order(self) -> None:
        for pk, row in self.final.items():
            row.key = (self.entries[pk].bust_order, *(row.unit if row.synced_hand else (0, 0)))
        for row, before, tied in reversed(self.neighbours):
            row.key = before.key if before else (0,)
            if not (tied and before):
                row.key += row.unit
        orders = {key: n for n, key in enumerate(sorted({row.key for row in self.rows}), 1)}
        for row in self.rows:
            row.order = orders[row.key]
        shared = {row.key[0]: row.order for row in sorted(self.final.values(), key=lambda r: r.key)}
        out = [self.entries[pk] for pk in self.final]
        for entry in out:
            entry.bust_order = shared[entry.bust_order]
        self.tournament.entries.bulk_update(out, ["bust_order"], batch_size=500)

    def add(self, event: Any, entry: int, index: int, **values: Any) -> None:
        progressive = self.terms["bounty_kind"] == "progressive"
        row = self.apps.get_model("tournaments", "Bust")(
            tournament=self.tournament,
            entry_id=entry,
            at=event.at,
            paid_percent=self.terms["bounty_paid_percent"] if progressive else 100,
            unit_minor=self.terms["bounty_unit_minor"],
            recorded_in=event.sequence,
            made_in=event.sequence,
            **{"flight_id": event.flight_id} | values,
        )
        row.unit = (event.sequence, index)
        self.rows.append(row)
        self.final[entry] = row

    def amend(self, event: Any, row: Any, **changes: Any) -> Any:
        amended = copy(row)
        for name, value in (changes | {"made_in": event.sequence, "ended_in": None}).items():
            setattr(amended, name, value)
        self.rows.append(amended)
        return amended

    def end(self, event: Any, entry: int, named: list[int] | None = None) -> Any:
        row = self.final.pop(entry)
        row.ended_in = event.sequence
        if named is not None and set(named) != set(row.eliminated_by):  # it was won pot by pot
            row.eliminated_by = named
        return row

    def settings_changed(self, event: Any, data: Any) -> None:
        self.terms |= data["after"]

    def players_busted(self, event: Any, data: Any) -> None:
        hand = self.hands[event.flight_id]
        apart = (
            data["place"] or data.get("late") or self.followed_by.get(event.pk) == "penalty_given"
        )
        in_hand = hand and event.sequence > hand["began"] and not apart
        synced = {"synced_hand": hand["began"], "all_tie": hand["all_tie"]} if in_hand else {}
        tables = [move["origin"]["table"] for move in data["seats"]["moves"] if move["origin"]]
        for index, entry in enumerate(data["entries"]):
            self.add(
                event,
                entry,
                0 if data["tied"] else index,
                eliminated_by=data["eliminated_by"],
                table=tables[index] if index < len(tables) else None,
                hand_number=data.get("hand"),
                **synced,
            )

    def player_reinstated(self, event: Any, data: Any) -> None:
        row = self.end(event, data["entry"], data["eliminated_by"])
        was = (self.final.get(data["was"]["after"]), data["was"]["tied"])
        self.neighbours.append((row, *was))
        # A bounty that nobody had won was carried into the rebuy, as if there had been no bust.
        carried = self.tournament.bounty_minor and not row.eliminated_by
        if self.followed_by.get(event.pk) == "rebuy" and not carried:
            self.neighbours.append((self.amend(event, row, back_in=event.sequence), *was))

    def bust_reordered(self, event: Any, data: Any) -> None:
        row = self.end(event, data["entry"])
        self.neighbours.append((row, self.final.get(data["was"]["after"]), data["was"]["tied"]))
        self.final[data["entry"]] = self.amend(event, row, synced_hand=None)

    def knockout_credited(self, event: Any, data: Any) -> None:
        row = self.end(event, data["entry"], data["before"])
        self.final[data["entry"]] = self.amend(event, row, eliminated_by=data["after"])
        self.neighbours.append((row, self.final[data["entry"]], True))

    def players_entered(self, event: Any, data: Any) -> None:
        bust = self.by_id.get(event.caused_by_id)
        if data.get("surrendered") and bust:
            self.final[bust.data["entries"][0]].heir_id = data["entries"][0]

    def day_opened(self, event: Any, data: Any) -> None:
        playing = {self.entries[pk].number: pk for pk in data["entries"]}
        for index, pk in enumerate(data["second_bags"]):
            entry = self.entries[pk]
            self.add(
                event, pk, index, flight_id=entry.stint.flight_id, heir_id=playing[entry.number]
            )


def record_busts(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects
    played = tournaments.filter(events__kind__in=["players_busted", "day_opened"])
    for pk in list(played.values_list("pk", flat=True).distinct()):
        Replay(apps, tournaments.get(pk=pk)).write()


def write_knockouts(apps: Any, schema_editor: Any) -> None:
    knockout, busts = (apps.get_model("tournaments", name) for name in ("Knockout", "Bust"))
    knockout.objects.bulk_create(
        knockout(entry_id=bust.entry_id, by_id=by)
        for bust in busts.objects.filter(ended_in=None, back_in=None)
        for by in bust.eliminated_by
    )
    busts.objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0016_busts")]

    operations = [migrations.RunPython(record_busts, write_knockouts)]
