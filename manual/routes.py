"""The API's OpenAPI document, rearranged for reading."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from manual.pages import as_html
from tournaments.api import api
from tournaments.log.body import Body

PREFIX = "/api/v1"
DEEPEST = 3  # levels of objects inside objects

Schema = dict[str, Any]


class FieldRow(NamedTuple):
    path: str  # such as `levels[].seconds`
    kind: str
    is_required: bool
    default: str
    description: SafeString


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    details: Schema

    @property
    def id(self) -> str:
        return str(self.details["operationId"])

    @property
    def group(self) -> str:
        """The first word of its address, or for a tournament's route the first after the slug."""
        words = self.path.strip("/").split("/")
        is_inside = words[0] == "tournaments" and len(words) > 2
        return f"tournaments/…/{words[2].partition('.')[0]}" if is_inside else words[0]

    @property
    def first_sentence(self) -> SafeString:
        paragraph = " ".join(self._description.partition("\n\n")[0].split())
        return as_html(paragraph.partition(". ")[0].removesuffix(".") + ".")

    @property
    def notes(self) -> SafeString:
        return as_html(self._description)

    @property
    def parameters(self) -> list[FieldRow]:
        in_query = [given for given in self.details["parameters"] if given["in"] == "query"]
        return [_row(given["name"], given["schema"], given["required"]) for given in in_query]

    @property
    def takes_a_file(self) -> bool:
        return "application/json" not in self._request and bool(self._request)

    @property
    def body(self) -> list[FieldRow]:
        """The fields that every command takes come last."""
        return sorted(_rows_of_json(self._request), key=lambda row: row.path in Body.model_fields)

    @property
    def answers(self) -> list[tuple[str, list[FieldRow]]]:
        """Each successful status, with the fields of its JSON. A file has none."""
        return [
            (status, _rows_of_json(answer.get("content", {})))
            for status, answer in self.details["responses"].items()
            if status != "default"
        ]

    @property
    def _description(self) -> str:
        return str(self.details.get("description") or f"{self.details['summary'].capitalize()}.")

    @property
    def _request(self) -> Schema:
        return dict(self.details.get("requestBody", {}).get("content", {}))


@cache
def _document() -> Schema:
    return dict(json.loads(json.dumps(api.get_openapi_schema(), default=str)))


@cache
def all_routes() -> dict[str, Route]:
    routes = [
        Route(method.upper(), path.removeprefix(PREFIX), details)
        for path, methods in _document()["paths"].items()
        for method, details in methods.items()
    ]
    routes.sort(key=lambda route: (route.group, route.path))
    return {route.id: route for route in routes}


def _options(schema: Schema) -> list[Schema]:
    """The schemas that a value may follow, with references looked up."""
    if "$ref" in schema:
        return _options(_document()["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
    parts = schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf")
    return [option for part in parts for option in _options(part)] if parts else [schema]


def _rows_of_json(content: Schema) -> list[FieldRow]:
    return list(_rows(content.get("application/json", {}).get("schema", {})))


def _rows(schema: Schema, prefix: str = "", depth: int = 0) -> Iterator[FieldRow]:
    for option in _options(schema):
        if "items" in option:
            yield from _rows(option["items"], prefix.removesuffix(".") + "[].", depth)
        for name, field in option.get("properties", {}).items() if depth < DEEPEST else ():
            yield _row(prefix + name, field, name in option.get("required", ()))
            yield from _rows(field, f"{prefix}{name}.", depth + 1)


def _row(path: str, schema: Schema, is_required: bool) -> FieldRow:
    default = schema.get("default")
    shown = "" if default is None or isinstance(default, dict) else json.dumps(default)
    # A ruling's fact has its label on the screens as its title. Other titles only repeat the name.
    label = schema["title"] if "x-seldom" in schema else ""
    description = as_html(schema.get("description") or label)
    return FieldRow(path, _kind(schema), is_required, shown, description)


def _kind(schema: Schema) -> str:
    kinds: list[str] = []
    for option in _options(schema):
        if "enum" in option or "const" in option:
            kinds += map(json.dumps, option.get("enum") or [option["const"]])
        elif "items" in option:
            kinds.append(f"list of {_kind(option['items'])}")
        elif "minimum" in option and option.get("maximum", 10**9) < 10**9:
            kinds.append(f"{option['type']}, {option['minimum']:,} to {option['maximum']:,}")
        else:
            kinds.append(option.get("format") or option.get("type", "anything"))
    return " or ".join(dict.fromkeys(kinds))
