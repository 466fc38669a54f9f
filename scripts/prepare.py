"""Makes .venv and installs the project into it, unless that is done and still current.

`start`, `test` and their Windows twins run this first. Arguments name extras, such as `dev`.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def main(extras: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the check
        sys.exit(f"Shuffle Up needs Python 3.11 or newer. This is {sys.version.split()[0]}.")
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(recipe + bytes(ROOT)).hexdigest()
    stamp = VENV / "-".join(["installed", *extras])
    # With nothing to install there is no traffic, so the app starts without internet.
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing what Shuffle Up needs into .venv. This happens once.", flush=True)
    if not (PYTHON.exists() and _pip("--version", quiet=True)):
        try:
            venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError, SystemExit):
            sys.exit("Could not create .venv. On Debian or Ubuntu, install python3-venv first.")
    project = f".[{','.join(extras)}]" if extras else "."
    if not _pip("install", "--quiet", "--constraint", "constraints.txt", "--editable", project):
        sys.exit("The install failed. The first start needs an internet connection.")
    for path in (stamp, VENV / "installed"):  # an install with extras also serves `start`
        path.write_text(wanted)


def _pip(*arguments: str, quiet: bool = False) -> bool:
    command = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=quiet).returncode == 0


if __name__ == "__main__":
    main(sys.argv[1:])
