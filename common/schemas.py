from typing import Any, TypeVar

from pydantic import BaseModel

Schema = TypeVar("Schema", bound=BaseModel)


def from_row(schema: type[Schema], row: object, **given: Any) -> Schema:
    """An answer whose fields are the row's own, but for those that are given."""
    own = {name: getattr(row, name) for name in schema.model_fields if name not in given}
    return schema.model_validate(own | given)
