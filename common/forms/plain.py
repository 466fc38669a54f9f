"""Reading a plain form, which has no Django form behind it, into the fields of a pydantic body."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, get_args, get_origin

from django.http import QueryDict
from pydantic import BaseModel

from common import money, typed
from common.field_types import IN_CHIPS


def values_for(
    body: type[BaseModel], form: QueryDict, currency: str, locale: str
) -> dict[str, Any]:
    """The input for `body`, with each text read as its field's type requires.

    An empty input is left out, so that its field takes its default.

    A list repeats its name, and a dict has an input `name-key` for each key. Money may be sent
    exactly as `x_minor`, or as it is typed in this locale as `x`.
    """
    read_money = partial(money.read, currency=currency, locale=locale)
    values: dict[str, Any] = {}
    for name, field in body.model_fields.items():
        parts = [*field.metadata, *_parts_of(field.annotation)]
        container = next((kind for kind in (list, dict) if kind in parts), None)
        values[name] = _read(form, name, container, typed.chips if IN_CHIPS in parts else str)
        if values[name] is None and container is dict and field.is_required():
            values[name] = {}  # so that the command can say in words what to fill in
        if (stem := name.removesuffix("_minor")) == name:
            continue
        if container is list and (text := form.get(stem, "").strip()):
            values[name] = [read_money(item) for item in money.split_list(text, locale)]
        elif (amount := _read(form, stem, container, read_money)) is not None:
            values[name] = amount
    return {name: value for name, value in values.items() if value is not None}


def _read(form: QueryDict, name: str, container: type | None, read: Callable[[str], Any]) -> Any:
    """Read one field's inputs, or return None if none of them was filled in."""
    if container is dict:
        return {key: read(text) for key, text in typed.keyed(name, form)} or None
    texts = [text for text in form.getlist(name) if text.strip()]
    if not texts:
        return None
    return [read(text) for text in texts] if container is list else read(texts[-1])


def _parts_of(annotation: Any) -> Iterator[Any]:
    """Every container, type and marker within an annotation, such as `dict` and `IN_CHIPS`."""
    yield get_origin(annotation)
    for argument in get_args(annotation):
        yield argument
        yield from _parts_of(argument)
