"""A good request with one bad value in it, for every field of the API and of every form.

Each test takes one slice of those requests. Four slices are run, or all with BAD_VALUES=all.
"""

import json
import os
import re
import traceback
from collections import Counter
from random import Random
from urllib.parse import quote, urlsplit

import pytest
from django.db import connection

from tests.access import routes
from tests.access.card_room import TEXT, no_trace
from tests.access.markup import Markup

SLICES = int(os.environ.get("BAD_VALUES_SLICES", 200))
TAKEN = os.environ.get("BAD_VALUES", "0 1 2 3")
slices = pytest.mark.parametrize(
    "part", range(SLICES) if TAKEN == "all" else [int(part) for part in TAKEN.split()]
)
pytestmark = [pytest.mark.slow, pytest.mark.postgresql]  # SQLite accepts NUL and any length

NUMBERS = [0, -1, 2**31, 2**63 - 1, 10**30]
WORDS = ["", "a\0b", "a\ud800b", "²", "9" * 5000, "NaN", "1e999999", "1e-99999999", TEXT]
DATES = ["0001-01-01", "9999-12-31", "0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00"]
TYPED = [str(each) for each in NUMBERS + WORDS if "\ud800" not in str(each)]
# What pages read from their address, besides the fields of their forms.
ASKED = """again archived back_to barred by caption chip choice code copy entries flight for from
look mode month next of overrules page player players preset q rebuy ruling seat section show
source table template to to_chip"""

SHOWN_ON = {
    r"/tournaments$|/new$|/settings|/flights?|/series": "/ /calendar /calendar.ics /display",
    r"/settings|/structure$|/payouts$|/flights?": "~/console ~/settings ~/rules ~/prizes ~/display",
    r"/series/": "/series/<series_id> /series/<series_id>/edit",
    r"/(seasons|leagues)/": "/seasons/<season_id>/ /seasons/<season_id>/standings.png",
    r"/looks/": "/looks/<look_id> ~/display",
}


def spoilt(schema, good):
    """Values like the good one but for one part. Those of the wrong type are for schemathesis."""
    if "$ref" in schema:
        schema = routes.openapi()["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    for choice in schema.get("anyOf", []) + schema.get("allOf", []):
        yield from spoilt(choice, good)
    yield from schema.get("enum", ())
    match schema.get("type") if "enum" not in schema else None:
        case "integer" | "number" as kind:
            yield from (int(schema[end]) for end in ("minimum", "maximum") if end in schema)
            yield from NUMBERS + ([1e-300, float("nan"), float("inf")] if kind == "number" else [])
        case "string" if "format" in schema:
            yield from DATES
        case "string" if ":" in schema.get("pattern", ""):
            yield from ("00:00", "23:59:59.999999", "24:00", "19:00+14:00")
        case "string":
            yield from (*WORDS, "ß" * schema.get("maxLength", 50))
        case "boolean":
            yield from (True, False)
        case "null":
            yield None
        case "array":
            first = good[0] if isinstance(good, list) else None
            yield from ([], [first, first])
            yield from ([each] for each in spoilt(schema.get("items", {}), first))
        case "object" if "properties" in schema:
            good = good if isinstance(good, dict) else dict.fromkeys(schema.get("required", ()), 1)
            for name, part in schema["properties"].items():
                if name not in ("reason", "overrule"):  # which all commands share
                    yield from (good | {name: v} for v in spoilt(part, good.get(name)))
        case "object":
            key, inner = (
                next(iter(good if isinstance(good, dict) else "1")),
                schema.get("additionalProperties"),
            )
            yield from ({}, *({each: 1} for each in NUMBERS + WORDS))
            yield from (
                {key: v} for v in (spoilt(inner, None) if isinstance(inner, dict) else WORDS)
            )


def in_paths(room, route):
    for part in re.findall(r"[{<](\w+)[}>]", route):
        for value in ("0", str(2**31), str(10**30), "a%00b", "%ED%A0%80", "%C2%B2", "a" * 300):
            yield room.address(route, **{part: value})


def api_requests(room):
    for method, path in routes.operations():
        address, query = room.address(path), routes.query_for(room, method, path)
        content = routes.content_for(room, path) if method == "POST" else b""
        yield from ((method, each + query, content) for each in in_paths(room, path))
        for asked in routes.described(method, path).get("parameters", ()):
            for value in TYPED + DATES[:2] if asked["in"] == "query" else ():
                yield method, f"{address}{query or '?'}&{asked['name']}={quote(value)}", content
        if schema := routes.body_schema(method, path):
            for body in spoilt(schema, routes.needed(room, path)):
                yield method, address, json.dumps(body).encode()


def page_requests(room, browser):
    seen = set()
    for route in routes.pages():
        if "/do/" in route or route == "/logout":
            continue
        yield from (("GET", each, {}) for each in in_paths(room, route))
        address = room.address(route)
        yield from (("GET", address, dict.fromkeys(ASKED.split(), value)) for value in TYPED)
        yield from (("POST", address, dict.fromkeys(ASKED.split(), value)) for value in TYPED[:7])
    for address, page in room.pages:
        for method, sent_to, fields in Markup(page.content.decode(errors="replace")).forms:
            sent_to = urlsplit(sent_to or address).path or address
            good = {name: value for name, value in fields.items() if value is not None}
            for name in fields.keys() - {"csrfmiddlewaretoken"}:
                kind = re.sub(r"[0-9]+", "", f"{sent_to} {name}")
                if kind not in seen and sent_to != "/logout":
                    seen.add(kind)
                    dates = [*DATES[:2], "9999-12-31T23:59", "0001-01-01T00:00"]
                    values = TYPED + (dates if re.search("date|_at|until", name) else [])
                    yield from ((method, sent_to, good | {name: value}) for value in values)


def showing(room, address):
    """A value that is accepted must not break the pages that show it."""
    kinds = [pages for pattern, pages in SHOWN_ON.items() if re.search(pattern, address)]
    return [room.address(page.replace("~", "/t/<slug>")) for page in " ".join(kinds).split()]


def faults_in(room, browser, requests, part, send):
    requests = sorted(requests, key=ascii)
    Random(0).shuffle(requests)
    faults = {}
    statuses = Counter()
    for request in requests[part::SLICES]:
        with no_trace(browser):
            responses = [send(*request)]
            if request[0] == "POST" and responses[0].status_code < 400:
                responses += [browser.get(page) for page in showing(room, request[1])]
            if connection.vendor == "postgresql":
                connection.check_constraints()  # as a commit would
        statuses[responses[0].status_code] += 1
        for response in (each for each in responses if each.status_code >= 500):
            _kind, fault, trace = response.exc_info
            ours = [at for at in traceback.extract_tb(trace) if "-packages" not in at.filename]
            where = f"{ours[-1].filename}:{ours[-1].lineno} {ascii(fault)[:90]}"
            faults.setdefault(where, re.sub("9{40,}", "999…", ascii(request))[:600])
    assert statuses[200] > statuses[401] + statuses[403], statuses  # or it never got inside
    return "\n".join(f"{where}\n    {request}" for where, request in faults.items())


@slices
def test_no_value_in_the_api_is_a_server_error(room, part):
    browser, api = room.viewer("house director")

    def send(method, address, content):
        return api.generic(method, address, content, "application/json")

    faults = faults_in(room, browser, api_requests(room), part, send)
    assert not faults, faults


@slices
def test_no_value_in_a_form_or_an_address_is_a_server_error(room, part):
    browser, _api = room.viewer("house director")

    def send(method, address, fields):
        return (browser.get if method == "GET" else browser.post)(address, fields)

    faults = faults_in(room, browser, page_requests(room, browser), part, send)
    assert not faults, faults
