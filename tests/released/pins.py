"""What a release promised: the facts that it stored, the API that it served, and its results.

`python -m tests.released.pins` adds this version's folder. A pin is never made again.
"""

import gzip
import json
import os
from importlib.metadata import version
from pathlib import Path

import django
from django.core.management import call_command
from pydantic.json_schema import models_json_schema

HERE = Path(__file__).parent
RELEASES = sorted(file.parent for file in HERE.glob("*/facts.json"))


def facts():
    """The JSON Schema of each kind."""
    from tournaments.log.facts import KINDS

    named, shared = models_json_schema([(fact, "validation") for fact in KINDS.values()])
    return {"kinds": {kind: named[fact, "validation"] for kind, fact in KINDS.items()}} | shared


def pinned_facts(release):
    return json.loads((release / "facts.json").read_bytes())


def pinned_api(release):
    return json.loads(gzip.decompress((release / "openapi.json.gz").read_bytes()))


def pinned_results(release):
    return json.loads((release / "results.json").read_bytes())


def pin(folder):
    from tests.access.routes import openapi
    from tests.released import every_fact

    call_command("migrate", verbosity=0)
    folder.mkdir()
    results = every_fact.build(lambda: call_command("backup", folder / "every-fact.shuffleup"))
    for name, content in {"facts.json": facts(), "results.json": results}.items():
        (folder / name).write_text(json.dumps(content, indent=1, sort_keys=True) + "\n")
    (folder / "openapi.json.gz").write_bytes(gzip.compress(json.dumps(openapi()).encode(), mtime=0))


if __name__ == "__main__":
    os.environ.pop("DATABASE_URL", None)
    os.environ.pop("REDIS_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # which has a scratch data folder
    django.setup()
    pin(HERE / version("shuffleup"))
