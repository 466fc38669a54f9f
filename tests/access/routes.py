"""Every route that the app has, as Django and ninja list them, and a request that each can read."""

import json
import re
from functools import cache
from urllib.parse import urlencode

from django.urls import get_resolver

from shuffleup.urls import api
from tests.support.api import LEVELS
from tests.tournaments.branding.samples import picture, wav
from tournaments.log.runner import COMMANDS

API = "/api/v1"


@cache
def openapi():
    return json.loads(json.dumps(api.get_openapi_schema(), default=str))


def operations():
    """From the routers, since a route can be left out of the OpenAPI."""
    for route, pattern in _patterns(get_resolver().url_patterns):
        if route.startswith(API):
            path = re.sub(r"<(\w+)>", r"{\1}", route)
            view = api_view_of(pattern)
            for method in view or ["GET"]:
                yield method, path


def api_view_of(pattern):
    """The methods of a ninja route, or None for anything else."""
    held = [cell.cell_contents for cell in getattr(pattern.callback, "__closure__", None) or ()]
    views = [each for each in held if hasattr(each, "operations")]
    return [method for view in views for each in view.operations for method in each.methods]


def pages():
    for route, _pattern in _patterns(get_resolver().url_patterns):
        if route.endswith("/do/<name>"):
            yield from (route.replace("<name>", name) for name in COMMANDS)
        elif not route.startswith(API):
            yield route


def names():
    return {pattern.name for _route, pattern in _patterns(get_resolver().url_patterns)}


def _patterns(patterns, before="/"):
    for each in patterns:
        route = before + plainly(each.pattern)
        if hasattr(each, "url_patterns"):
            yield from _patterns(each.url_patterns, route)
        else:
            yield route, each


def plainly(pattern):
    """With each part as <name>, whether it was a path or a regular expression."""
    text = re.sub(r"\(\?P(<\w+>)[^)]*\)", r"\1", str(pattern))
    text = re.sub(r"<\w+:", "<", text)
    return re.sub(r"\[(\w)\w\]", r"\1", re.sub(r"[\^$\\]|/\?", "", text))


def described(method, path):
    return openapi()["paths"].get(path, {}).get(method.lower(), {})


def body_schema(method, path):
    content = described(method, path).get("requestBody", {}).get("content", {})
    schema = content.get("application/json", {}).get("schema", {})
    name = re.search(r"schemas/(\w+)", json.dumps(schema))
    return openapi()["components"]["schemas"][name[1]] if name else None


def samples(room):
    """A value for each field that some body needs."""
    ids, entry = room.ids, room.ids["entry_id"]
    ones = "table seat button count hand hand_number action_number place points street level"
    hundreds = "seconds chips amount_minor found to_chip pot big_blind entries pool_minor right"
    return (
        ids
        | dict.fromkeys(ones.split(), 1)
        | dict.fromkeys(hundreds.split(), 100)
        | dict.fromkeys(("name", "label", "title", "text", "reason", "decision", "price"), "Plain")
        | {"entry_ids": [entry], "eliminated_by": [entry]}
        | {"counts": {entry: 5000}, "bags": {entry: 5000}}
        | {"with_entry_id": entry, "duplicate_id": ids["other_id"], "question": "chips"}
        | {"levels": LEVELS, "mode": "automatic", "method": "even", "what": "out", "seats": 9}
        | {"kind": "warning", "counted_minor": {"cash": 0}, "proposal_id": "none", "chip": 25}
        | {"all_tie": True, "agrees": True, "do": "fold", "role": "cashier", "code": "CFHJKM"}
        | {"answer": "in"}
        | {"flight": ids["slug"], "tournament": ids["slug"], "password": "felt and chips"}
        | {"names": {entry: "Plain"}, "formula": "place", "stacks": [1], "prizes_minor": [1]}
    )


# What the OpenAPI cannot say is needed.
ALSO_NEEDED = {
    "/tables/{number}/act": "seat",
    "/busts": "entry_ids",
    "/rulings": "decision",
    "/replies": "name",
    "/entries/names": "names",
    "/clock/jump": "level",
    "/hand-for-hand/report": "table",
}


def needed(room, path):
    values, schema = room.samples, body_schema("POST", path) or {}
    if path.endswith("/invitations/mail"):
        return {"kind": "reminder"}
    also = next((names for end, names in ALSO_NEEDED.items() if path.endswith(end)), "")
    names = [*schema.get("required", ()), *also.split()]
    return {name: values.get(name) for name in names}


def content_for(room, path):
    if body_schema("POST", path):
        return json.dumps(needed(room, path)).encode()
    if "sounds" in path:
        return wav()
    return picture() if "looks" in path else b"Place,Name\n1,Wren Tarn"


def query_for(room, method, path):
    wanted = described(method, path).get("parameters", ())
    names = [each["name"] for each in wanted if each["in"] == "query" and each["required"]]
    return f"?{urlencode({name: room.samples[name] for name in names})}" if names else ""


def form_for(room, route):
    entry = room.ids["entry_id"]
    if "/do/" not in route:
        forms = {"/staff/links": {"label": "Plain", "role": "cashier"}}
        return forms.get(route, {"saved": room.ids["structure_id"]} if "library" in route else {})
    form = needed(room, route.replace("/t/<slug>/do", API + "/tournaments/{slug}"))
    typed = {
        f"counts-{entry}": 5000,
        f"bags-{entry}": 5000,
        f"names-{entry}": "Plain",
        "counted-cash": 0,
        "time": 5,
    }
    typed |= {"event_id": room.ids["event_id"]} | ({"amount": 1} if "adjust" in route else {})
    return {name: value for name, value in form.items() if not isinstance(value, dict)} | typed
