"""The cases that the Python clock and the JavaScript clock must both pass."""

import json
from pathlib import Path

_TABLE = json.loads(Path(__file__).with_name("clock_cases.json").read_text(encoding="utf-8"))

CASES = [case | {"levels": _TABLE["structures"][case["structure"]]} for case in _TABLE["cases"]]
