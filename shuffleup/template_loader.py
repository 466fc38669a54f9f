"""Loads the project's templates without their indentation."""

import re

from django.template import Origin
from django.template.loaders import filesystem

INDENTATION = re.compile(r"^ +", re.MULTILINE)


class Loader(filesystem.Loader):
    """Indentation can be a third of a long list's bytes, and the built-in server sends pages raw.

    Line breaks stay, so a page looks the same and an error reports the right line.
    """

    def get_contents(self, origin: Origin) -> str:
        return INDENTATION.sub("", super().get_contents(origin))
