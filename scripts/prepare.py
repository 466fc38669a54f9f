"""Makes .venv and installs the project into it, unless that is done and still current.

`start`, `test` and their Windows twins run this first. Arguments name extras, such as `dev`.
"""

import hashlib
import os
import platform
import re
import subprocess
import sys
import sysconfig
import venv
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
FAILED_ON = VENV / "failed-on"  # the version of Python, if the last install failed

# What pip prints, and what it means. With no network it also reports missing packages, so the
# first match wins.
CAUSES = {
    r"No space left|not enough space": "The disk is full. Make room, and try again.",
    r"CERTIFICATE_VERIFY_FAILED|SSLError": (
        "The package index's certificate was refused. Check this computer's date. On a public "
        "Wi-Fi, sign in to it first."
    ),
    r"connection broken by|ConnectionError|ProxyError|timed out": (
        "The package index cannot be reached. The first start needs an internet connection."
    ),
    r"Permission denied|Access is denied|Read-only file system": (
        "A file could not be written. Close any other Shuffle Up, or move this folder to your own."
    ),
    r"No matching distribution|no matching distributions|ResolutionImpossible": (
        "A library that is named above has no ready-made build for Python {python} on {system}, "
        "or your package index lacks it. Use a 64-bit Python from 3.11 to 3.15."
    ),
}


def main(extras: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the check
        sys.exit(f"Shuffle Up needs Python 3.11 or newer. This is {sys.version.split()[0]}.")
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(recipe + bytes(ROOT)).hexdigest()
    stamp = VENV / "-".join(["installed", *extras])
    # With nothing to install there is no traffic, so the app starts without internet.
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing what Shuffle Up needs into .venv. This takes a minute, once.", flush=True)
    # After a failed install, the user may have come back with another Python.
    is_another_python = FAILED_ON.exists() and FAILED_ON.read_text() != sys.version
    if is_another_python or not PYTHON.exists() or _pip("--version"):
        try:
            venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        except PermissionError:
            sys.exit(f"Cannot write to {ROOT}. Move it to a folder of your own.")
        except OSError as error:
            sys.exit(f"Could not create .venv: {error}")
        except (subprocess.CalledProcessError, SystemExit):
            sys.exit("Could not create .venv. On Debian or Ubuntu, install python3-venv first.")
    project = f".[{','.join(extras)}]" if extras else "."
    # A host has no compiler, so a missing wheel should fail at once and by name.
    options = ["--constraint", "constraints.txt", *([] if extras else ["--only-binary", ":all:"])]
    errors = _pip("install", *options, "--editable", project)
    if errors:
        with suppress(OSError):
            FAILED_ON.write_text(sys.version)
        sys.exit(f"{errors}\nThe install failed. {cause_of(errors)}")
    FAILED_ON.unlink(missing_ok=True)
    for path in (stamp, VENV / "installed"):  # an install with extras also serves `start`
        path.write_text(wanted)


def cause_of(errors: str) -> str:
    causes = (cause for sign, cause in CAUSES.items() if re.search(sign, errors))
    cause = next(causes, "The lines above, from pip, say why.")
    return cause.format(python=platform.python_version(), system=sysconfig.get_platform())


def _pip(*arguments: str) -> str:
    """What pip said if it failed, and otherwise nothing."""
    command = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--quiet", *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
    return (done.stdout + done.stderr or "pip said nothing.") if done.returncode else ""


if __name__ == "__main__":
    main(sys.argv[1:])
