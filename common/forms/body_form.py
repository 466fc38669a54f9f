"""The bridge from a Django form to the pydantic body that the API takes for the same change."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

import pydantic
from django import forms
from django.utils.text import capfirst

from common import failures
from common.validator_words import message_of

Body = TypeVar("Body", bound=pydantic.BaseModel)


class BodyForm(forms.Form, Generic[Body]):
    """A form whose values are validated as `schema`. Once the form is valid, `body` is the result.

    The form's fields draw the inputs and read what was typed. The schema has the last word on
    what is allowed, and each of its errors appears on the form's field of the same name.
    """

    schema: type[Body]
    body: Body

    def body_values(self) -> dict[str, Any]:
        """The input for the schema. Override this where its fields differ from the form's."""
        return dict(self.cleaned_data)

    def clean(self) -> None:
        if not self.errors:  # so that `body_values` can count on every field being in cleaned_data
            self.make_body()

    def make_body(self) -> None:
        with self.showing_failures():
            self.body = self.schema.model_validate(self.body_values())

    @contextmanager
    def showing_failures(self, field: str | None = None) -> Iterator[None]:
        """Stop the block at an expected failure, and add that to the form's errors.

        Put this around the reading of one field's text, or in a view around the change itself.
        With no `field`, a refusal appears at the top of the form.
        """
        try:
            yield
        except pydantic.ValidationError as failure:
            if message := failures.too_many_to_list(failure):
                self.add_error(field, message)
                return
            for error in failure.errors():
                name = field or str(next(iter(error["loc"]), ""))
                self.add_schema_error(name, message_of(error))
        except failures.EXPECTED as failure:
            self.add_error(field, failures.sentence_for(failure))

    def add_schema_error(self, name: str, message: str) -> None:
        """Show one of pydantic's messages, at the top if the form has no field of that name.

        A field keeps only its first error, since a list can repeat one for every item.
        """
        sentence = f"{capfirst(message).removesuffix('.')}."
        if name not in self.fields:
            if sentence not in self.non_field_errors():
                self.add_error(None, sentence)
        elif not self.has_error(name):
            self.add_error(name, sentence)
