"""The OpenAPI description. Ninja's own lets a model replace any other that has the same name."""

from functools import cache
from itertools import chain, count
from typing import Any

from ninja import NinjaAPI
from ninja.errors import ValidationError, ValidationErrorContext
from ninja.openapi.schema import REF_TEMPLATE, OpenAPISchema
from ninja.operation import Operation

from common import failures
from engine.refusal import Invalid

FAILURE = {
    "type": "object",
    "properties": {"detail": {"type": "string"}},
    "required": ["detail"],
}


class DescribedApi(NinjaAPI):
    def get_openapi_schema(
        self, *, path_prefix: str | None = None, path_params: dict[str, Any] | None = None
    ) -> OpenAPISchema:
        return _described(self, path_prefix or self.get_root_path(path_params or {}))

    def validation_error_from_error_contexts(
        self, error_contexts: list["ValidationErrorContext[Any]"]
    ) -> ValidationError:
        for each in error_contexts:
            if said := failures.too_many_to_list(each.pydantic_validation_error):
                raise Invalid(said)
        return super().validation_error_from_error_contexts(error_contexts)


class Description(OpenAPISchema):
    """A second model of one name gets a number after it: `Pool`, `Pool2`."""

    renamed: dict[str, str]

    def operation_details(self, operation: Operation) -> dict[str, Any]:
        details = super().operation_details(operation)
        self.schemas["Failure"] = FAILURE
        schema = {"$ref": REF_TEMPLATE.format(model="Failure")}
        content = {"application/json": {"schema": schema}}
        details["responses"]["default"] = {"description": "What went wrong", "content": content}
        return details

    def add_schema_definitions(self, definitions: dict[str, Any]) -> None:
        # A new name changes whatever refers to it, which may then need a new name too.
        for _depth in definitions:
            shapes = self._follow(definitions)
            names = {name: self._name_for(name, shape) for name, shape in shapes.items()}
            if names == self.renamed:
                break
            self.renamed = names
        self.schemas |= {self.renamed[k]: shape for k, shape in self._follow(definitions).items()}

    def _name_for(self, name: str, shape: Any) -> str:
        names = chain([name], (f"{name}{number}" for number in count(2)))
        return next(each for each in names if self.schemas.get(each, shape) == shape)

    def _follow(self, part: Any) -> Any:
        """With its references changed to the new names."""
        if isinstance(part, dict):
            return {key: self._follow(value) for key, value in part.items()}
        if isinstance(part, list | tuple):
            return type(part)(map(self._follow, part))
        if isinstance(part, str) and part.startswith("#/"):
            name = part.rpartition("/")[2]
            return REF_TEMPLATE.format(model=self.renamed.get(name, name))
        return part

    def _create_schema_from_model(self, *args: Any, **kwargs: Any) -> Any:
        self.renamed = {}
        return self._follow(super()._create_schema_from_model(*args, **kwargs))

    def _extract_parameters(self, model: Any) -> Any:
        self.renamed = {}
        return self._follow(super()._extract_parameters(model))


@cache  # anyone may ask for it, and it takes a second to make
def _described(api: NinjaAPI, path_prefix: str) -> Description:
    return Description(api, path_prefix)
