"""Compiles the translations when a wheel is built."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":  # a clone compiles them as it starts
            catalogues = runpy.run_path(str(Path(self.root, "shuffleup", "catalogues.py")))
            catalogues["compile_changed"]()
