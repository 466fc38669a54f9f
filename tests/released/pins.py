"""What a release promised: the facts that it stored, and the API that it served.

`python -m tests.released.pins` adds this version's folder. A pin is never made again.
"""

import gzip
import json
import os
from importlib.metadata import version
from pathlib import Path

import django
from pydantic.json_schema import models_json_schema

HERE = Path(__file__).parent
RELEASES = sorted(file.parent for file in HERE.glob("*/facts.json"))


def facts():
    """The JSON Schema of each kind."""
    from tournaments.commands.facts import KINDS

    named, shared = models_json_schema([(fact, "validation") for fact in KINDS.values()])
    return {"kinds": {kind: named[fact, "validation"] for kind, fact in KINDS.items()}} | shared


def pinned_facts(release):
    return json.loads((release / "facts.json").read_bytes())


def pinned_api(release):
    return json.loads(gzip.decompress((release / "openapi.json.gz").read_bytes()))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.access.routes import openapi

    (folder := HERE / version("shuffleup")).mkdir()
    (folder / "facts.json").write_text(json.dumps(facts(), indent=1, sort_keys=True) + "\n")
    (folder / "openapi.json.gz").write_bytes(gzip.compress(json.dumps(openapi()).encode(), mtime=0))
