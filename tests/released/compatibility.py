"""Lists the ways in which a JSON Schema or an OpenAPI document breaks an older one."""

from dataclasses import dataclass, replace
from functools import reduce
from math import inf

LOWER_LIMITS = ("minimum", "exclusiveMinimum", "ge", "minLength", "minItems", "minProperties")
UPPER_LIMITS = ("maximum", "exclusiveMaximum", "le", "maxLength", "maxItems", "maxProperties")


def fact_breaks(old, new):
    stored = Comparison(old, new, is_read=True, is_written=True)
    for kind, schema in old["kinds"].items():
        if kind in new["kinds"]:
            yield from stored.breaks(kind, schema, new["kinds"][kind])
        else:
            yield f"{kind} is gone"


def api_breaks(old, new):
    for path, operations in old["paths"].items():
        for method, was in operations.items():
            route = f"{method.upper()} {path}"
            if now := new["paths"].get(path, {}).get(method):
                yield from Comparison(old, new, is_read=True).breaks(
                    route, _request(was), _request(now)
                )
                yield from Comparison(old, new, is_written=True).breaks(
                    route, _answers(was), _answers(now)
                )
                if now.get("security") and not was.get("security"):
                    yield f"{route} now needs a token"
            else:
                yield f"{route} is gone"


def _request(operation):
    """Its parameters and its body, as the fields of one object."""
    parts = {f"{each['in']}:{each['name']}": each for each in operation["parameters"]}
    if body := operation.get("requestBody"):
        parts["body"] = body | {"schema": _content(body)}
    return _object(
        {name: part["schema"] for name, part in parts.items()},
        required=[name for name, part in parts.items() if part.get("required")],
    )


def _answers(operation):
    return _object({status: _content(each) for status, each in operation["responses"].items()})


def _content(message):
    content = {kind: each.get("schema", {}) for kind, each in message.get("content", {}).items()}
    return (
        content["application/json"] if list(content) == ["application/json"] else _object(content)
    )


def _object(properties, required=()):
    return {"type": "object", "properties": properties, "required": required}


@dataclass
class Comparison:
    """Nothing may be removed or narrowed. Models are compared by shape, so they can be renamed."""

    old_document: dict
    new_document: dict
    is_read: bool = False  # by the app, which must not ask for more than it did
    is_written: bool = False  # by the app, which must not give less, or another type
    within: frozenset = frozenset()

    def breaks(self, where, old, new):
        olds, news = _choices(self.old_document, old), _choices(self.new_document, new)
        pair = (id(olds[0]), id(news[0]))
        if pair in self.within:  # a model that holds others of its kind
            return
        inner = replace(self, within=self.within | {pair})
        default = new.get("default")
        is_plain = isinstance(default, str | int | float)
        if self.is_read and is_plain and default != old.get("default", default):
            yield f"{where} has another default"
        if self.is_written and None not in _types(olds):
            for added in sorted(_types(news) - _types(olds), key=str):
                yield f"{where} can now be {added or 'anything'}"
        for was in olds:
            alike = [now for now in news if now.get("type") in (was.get("type"), None)]
            if alike:
                yield from min((list(inner._narrowed(where, was, now)) for now in alike), key=len)
            elif self.is_read or "type" in was:  # an answer that was undescribed may be described
                yield f"{where} can no longer be {was.get('type', 'anything')}"

    def _narrowed(self, where, old, new):
        if (values := _values(new)) and not set(_values(old) or [object()]) <= set(values):
            yield f"{where} has fewer values"
        for name in ("format", "pattern"):
            if name in new and new[name] != old.get(name):
                yield f"{where} has another {name}"
        if self.is_read:
            tighter = [n for n in LOWER_LIMITS if new.get(n, -inf) > old.get(n, -inf)]
            tighter += [n for n in UPPER_LIMITS if new.get(n, inf) < old.get(n, inf)]
            yield from (f"{where} has a tighter {name}" for name in tighter)
        yield from self._fields(where, old, new)
        for name, was in _contents(old).items():
            yield from self.breaks(f"{where}[{name}]", was, _contents(new).get(name, {}))

    def _fields(self, where, old, new):
        fields = new.get("properties", {})
        required, was_required = set(new.get("required", ())), set(old.get("required", ()))
        for name, was in old.get("properties", {}).items():
            if name not in fields:
                yield f"{where} {name} is gone"
                continue
            yield from self.breaks(f"{where} {name}", was, fields[name])
            if (
                self.is_written
                and name in was_required - required
                and "default" not in fields[name]
            ):
                yield f"{where} {name} may now be left out"
        if self.is_read:
            yield from (
                f"{where} {name} is now required" for name in sorted(required - was_required)
            )
            if new.get("additionalProperties") is False and old.get("additionalProperties", True):
                yield f"{where} now refuses other fields"


def _choices(document, schema):
    """The alternatives of a union, with references followed."""
    if reference := schema.get("$ref"):
        return _choices(document, reduce(dict.get, reference.split("/")[1:], document))
    parts = schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf")
    return [each for part in parts for each in _choices(document, part)] if parts else [schema]


def _types(choices):
    return {each.get("type") for each in choices}


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


def _contents(schema):
    """The schemas of a list's items, a tuple's places, or a map's keys and values."""
    parts = {
        "items": schema.get("items"),
        "keys": schema.get("propertyNames"),
        "values": next(
            iter(schema.get("patternProperties", {}).values()), schema.get("additionalProperties")
        ),
    } | dict(enumerate(schema.get("prefixItems", ())))
    return {name: part for name, part in parts.items() if isinstance(part, dict)}
