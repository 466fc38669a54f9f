"""The OpenAPI description. Ninja's own lets one model overwrite another that has the same name."""

import re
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
    """Ninja's API with our OpenAPI description, and a limit on the errors that it will list."""

    def get_openapi_schema(
        self, *, path_prefix: str | None = None, path_params: dict[str, Any] | None = None
    ) -> OpenAPISchema:
        return _cached_description(self, path_prefix or self.get_root_path(path_params or {}))

    def validation_error_from_error_contexts(
        self, error_contexts: list["ValidationErrorContext[Any]"]
    ) -> ValidationError:
        for context in error_contexts:
            if message := failures.too_many_to_list(context.pydantic_validation_error):
                raise Invalid(message)
        return super().validation_error_from_error_contexts(error_contexts)


class Description(OpenAPISchema):
    """A second model of the same name gets a number after it: `Pool`, `Pool2`."""

    renamed: dict[str, str]

    def get_paths(self) -> dict[str, Any]:
        """Name each operation after its route. Ninja's names change whenever a module moves."""
        paths: dict[str, Any] = super().get_paths()
        for path, methods in paths.items():
            words = re.findall(r"[a-z0-9]+", path.removeprefix(self.path_prefix))
            for method, details in methods.items():
                methods[method] = details | {"operationId": "_".join([method, *words])}
        return paths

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
            schemas = self._with_new_names(definitions)
            names = {name: self._name_for(name, schema) for name, schema in schemas.items()}
            if names == self.renamed:
                break
            self.renamed = names
        self.schemas |= {
            self.renamed[k]: schema for k, schema in self._with_new_names(definitions).items()
        }

    def _name_for(self, name: str, schema: Any) -> str:
        names = chain([name], (f"{name}{number}" for number in count(2)))
        return next(
            candidate for candidate in names if self.schemas.get(candidate, schema) == schema
        )

    def _with_new_names(self, part: Any) -> Any:
        """A copy of part of the document, with each `$ref` pointing to the model's new name."""
        if isinstance(part, dict):
            return {key: self._with_new_names(value) for key, value in part.items()}
        if isinstance(part, list | tuple):
            return type(part)(map(self._with_new_names, part))
        if isinstance(part, str) and part.startswith("#/"):
            name = part.rpartition("/")[2]
            return REF_TEMPLATE.format(model=self.renamed.get(name, name))
        return part

    def _create_schema_from_model(self, *args: Any, **kwargs: Any) -> Any:
        self.renamed = {}
        return self._with_new_names(super()._create_schema_from_model(*args, **kwargs))

    def _extract_parameters(self, model: Any) -> Any:
        self.renamed = {}
        return self._with_new_names(super()._extract_parameters(model))


@cache  # anyone may ask for it, and it takes a second to make
def _cached_description(api: NinjaAPI, path_prefix: str) -> Description:
    return Description(api, path_prefix)
