"""What was released still works. An addition passes these tests with no change to the pins."""

from copy import deepcopy

import pytest

from tests.access.routes import openapi
from tests.released import pins
from tests.released.compatibility import api_breaks, fact_breaks

each_release = pytest.mark.parametrize("release", pins.RELEASES, ids=lambda folder: folder.name)

# Breaks that were made on purpose. Each has its upgrade step in CHANGELOG.md.
ANNOUNCED = {
    "POST /api/v1/staff/accounts body now refuses other fields",
    "POST /api/v1/staff/accounts/{account_id} body now refuses other fields",
    "POST /api/v1/staff/links body now refuses other fields",
    "GET /api/v1/tournaments/{slug}/receipts 200 items[items] entry_id can now be null",
    "rebuy entry can now be null",
}


@each_release
def test_every_released_fact_keeps_its_kind_and_its_fields(release):
    assert sorted(set(fact_breaks(pins.pinned_facts(release), pins.facts())) - ANNOUNCED) == []


@each_release
def test_every_released_route_is_still_served(release):
    assert sorted(set(api_breaks(pins.pinned_api(release), openapi())) - ANNOUNCED) == []


def changed(document, path, value):
    """A copy, with the value at this path replaced, or for None, removed."""
    part = copy = deepcopy(document)
    *parents, last = path.split()
    for name in parents:
        part = part[name]
    if value is None:
        del part[last]
    else:
        part[last] = value
    return copy


@pytest.mark.parametrize(
    ("path", "value", "found"),
    [
        ("kinds rebuy", None, "rebuy is gone"),
        ("$defs PlayersBusted properties tied", None, "players_busted tied is gone"),
        ("$defs SeatAddress properties seat", {"type": "string"}, "seat can now be string"),
        ("$defs Move properties to", None, "players_busted seats moves[items] to is gone"),
        ("$defs FloatMoved required", ["amount_minor", "why"], "float_moved why is now required"),
        ("$defs Mode enum", ["automatic"], "mode has fewer values"),
        ("$defs FloatMoved properties why", {"type": "string", "default": ""}, None),
        ("kinds another", {"type": "object"}, None),
    ],
)
def test_a_changed_fact_is_noticed(path, value, found):
    old = pins.pinned_facts(pins.RELEASES[0])
    breaks = "\n".join(fact_breaks(old, changed(old, path, value)))
    assert found in breaks if found else not breaks


ENTRIES = "paths /api/v1/tournaments/{slug}/entries"
NEW_ENTRY, ENTRY = "components schemas NewEntry", "components schemas EntryOut"


@pytest.mark.parametrize(
    ("path", "value", "found"),
    [
        (f"{ENTRIES} post", None, "entries is gone"),
        (f"{ENTRIES} post responses 201", None, "entries 201 is gone"),
        (f"{ENTRIES} post requestBody required", True, "entries body is now required"),
        (f"{ENTRIES} get parameters", [], "query:limit is gone"),
        (f"{NEW_ENTRY} properties card", None, "body card is gone"),
        (f"{NEW_ENTRY} required", ["name"], "body name is now required"),
        (f"{NEW_ENTRY} properties name", {"type": "string"}, "name can no longer be null"),
        (f"{NEW_ENTRY} properties card maxLength", 3, "card has a tighter maxLength"),
        (f"{NEW_ENTRY} properties new_player default", True, "new_player has another default"),
        (f"{ENTRY} properties place", None, "200 items[items] place is gone"),
        (f"{ENTRY} properties id", {"type": "string"}, "id can now be string"),
        (f"{ENTRY} required", [], "id may now be left out"),
        (f"{NEW_ENTRY} properties another", {"type": "string"}, None),
        (f"{NEW_ENTRY} properties card maxLength", 10_000, None),
        (f"{ENTRY} properties another", {"type": "string"}, None),
        (f"{ENTRIES} post responses 200", {"description": "OK"}, None),
    ],
)
def test_a_changed_route_is_noticed(path, value, found):
    whole = pins.pinned_api(pins.RELEASES[0])
    route = ENTRIES.split()[1]
    old = whole | {"paths": {route: whole["paths"][route]}}
    breaks = "\n".join(api_breaks(old, changed(old, path, value)))
    assert found in breaks if found else not breaks
