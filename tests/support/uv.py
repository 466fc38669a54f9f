"""Running uv, which resolves and installs packages for other Pythons and systems."""

import subprocess

from uv import find_uv_bin

from tests.support import ROOT


def uv(*arguments):
    command = [find_uv_bin(), "--quiet", *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
