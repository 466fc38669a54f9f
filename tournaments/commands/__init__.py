"""Every write to a tournament, one file a subject. `frame` is what they all run inside."""

from importlib import import_module
from pkgutil import iter_modules

# The log can only be read once every kind of fact is defined.
for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
