"""Finding each feature's commands, API routes and pages, so that no list of them is kept."""

from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from types import ModuleType

import tournaments


def load(part: str) -> list[ModuleType]:
    """Import `tournaments.FEATURE.part` wherever it exists, with its modules if it is a package."""
    folders = [module.name for module in iter_modules(tournaments.__path__) if module.ispkg]
    names = (f"tournaments.{folder}.{part}" for folder in folders)
    modules = [import_module(name) for name in names if find_spec(name)]
    for module in modules:
        for submodule in iter_modules(getattr(module, "__path__", ())):
            import_module(f"{module.__name__}.{submodule.name}")
    return modules
