"""Loading and rendering the project's templates."""

import re
from typing import Any

from django.http import HttpRequest
from django.template import Origin
from django.template.backends import django as backend
from django.template.context import make_context
from django.template.loaders import filesystem
from django.utils.safestring import SafeString

INDENTATION = re.compile(r"^ +", re.MULTILINE)


class Loader(filesystem.Loader):
    """Indentation can be a third of a long list's bytes, and the built-in server sends pages raw.

    Line breaks stay, so a page looks the same and an error reports the right line.
    """

    def get_contents(self, origin: Origin) -> str:
        return INDENTATION.sub("", super().get_contents(origin))


class Template(backend.Template):
    def render(self, context: Any = None, request: HttpRequest | None = None) -> SafeString:
        """A bare number is for machines, as in an SVG path, so it never gets a decimal comma."""
        values = make_context(context, request)
        values.use_l10n = False
        return self.template.render(values)


class Templates(backend.DjangoTemplates):
    def get_template(self, template_name: str) -> Template:
        return Template(super().get_template(template_name).template, self)
