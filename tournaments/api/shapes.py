from typing import Any, TypeVar

from pydantic import BaseModel

Shape = TypeVar("Shape", bound=BaseModel)


def shaped(shape: type[Shape], row: object, **given: Any) -> Shape:
    """An answer whose fields are the row's own, but for those that are given."""
    own = {name: getattr(row, name) for name in shape.model_fields if name not in given}
    return shape.model_validate(own | given)
