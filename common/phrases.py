"""States that carry their words as parts, so that one frame serves every language."""

from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, SkipValidation, model_validator

from engine.translation import Phrase

Worded = Annotated[str, SkipValidation]  # validation would turn a Phrase into plain text


class WithPhrases(BaseModel):
    phrases: dict[str, Any] = Field(
        default={},
        description="For each field that is in words, by its dotted path: the English `message` "
        "and the `values` that it was made from. Screens word it from these in their own language",
    )

    @model_validator(mode="after")
    def _collect_phrases(self) -> Self:
        self.phrases = self.phrases or dict(_phrases_in(self, ""))
        return self


def _phrases_in(holder: BaseModel | list[Any], path: str) -> Iterator[tuple[str, Any]]:
    for name, value in enumerate(holder) if isinstance(holder, list) else vars(holder).items():
        if type(value) is Phrase:
            yield f"{path}{name}", value.parts
        elif type(value) is list or hasattr(value, "__pydantic_fields_set__"):
            yield from _phrases_in(value, f"{path}{name}.")
