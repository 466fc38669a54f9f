"""The last release, unpacked from git, to run beside today's code."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

RELEASE = "0372c99"


@contextmanager
def unpacked() -> Iterator[Path]:
    """Yield a folder with the release's code. It runs on today's virtual environment."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder)
