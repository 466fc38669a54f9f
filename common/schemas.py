"""Building an API answer from a model instance or a dataclass."""

from typing import Any, TypeVar

from pydantic import BaseModel

Schema = TypeVar("Schema", bound=BaseModel)


def from_row(schema: type[Schema], row: object, **given: Any) -> Schema:
    """Fill the schema from the row's attributes of the same names, except for those `given`."""
    attributes = {name: getattr(row, name) for name in schema.model_fields if name not in given}
    return schema.model_validate(attributes | given)
