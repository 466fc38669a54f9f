"""Builds the portable zip for Windows, on any system: a Python, the app, and files to start it."""

import asyncio
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import rattler
from uv import find_uv_bin

ROOT = Path(__file__).resolve().parent.parent
PYTHON = "3.13"
# Windows unzips slowly, so the app's Python leaves out what the app never uses.
UNUSED = (
    *("__pycache__", "*.pdb", "*.po", "*.pyi", "direct_url.json", "ensurepip", "idlelib"),
    *("tests", "tkinter", "turtledemo", "_test*.pyd", "_tkinter.pyd", "tcl*.dll", "tk*.dll"),
    "api-ms-win-*.dll",  # part of Windows since version 10
)
UNUSED_DJANGO_APPS = ("admin", "admindocs", "flatpages", "gis", "postgres", "redirects", "sites")


def build(target: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        prefix, packages, folder = work / "prefix", work / "packages", work / "zip"
        asyncio.run(_install_python(prefix, packages))
        _install_the_app(prefix / "Lib" / "site-packages", work / "wheel")
        shutil.copytree(ROOT / "deploy" / "windows", folder)
        _copy_python(prefix, folder / "python")
        for licences in packages.glob("*/info/licenses"):
            shutil.copytree(licences, folder / "python" / "licences" / licences.parts[-3])
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(shutil.make_archive(str(work / "built"), "zip", folder), target)


async def _install_python(prefix: Path, packages: Path) -> None:
    records = await rattler.solve(
        ["conda-forge"], [f"python={PYTHON}"], platforms=["win-64", "noarch"]
    )
    await rattler.install(
        records, prefix, packages, platform=rattler.Subdir("win-64"), show_progress=False
    )


def _install_the_app(site_packages: Path, wheel_folder: Path) -> None:
    _uv("build", "--wheel", "--out-dir", wheel_folder)
    system = ("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON)
    versions = ("--constraint", "constraints.txt", "--only-binary", ":all:")
    _uv(
        "pip", "install", *system, *versions, "--target", site_packages, *wheel_folder.glob("*.whl")
    )
    shutil.rmtree(site_packages / "bin")  # commands for the system that builds the zip
    for app in UNUSED_DJANGO_APPS:
        shutil.rmtree(site_packages / "django" / "contrib" / app / "locale")


def _copy_python(prefix: Path, python: Path) -> None:
    unused = shutil.ignore_patterns(*UNUSED)
    for name in ("Lib", "DLLs"):
        shutil.copytree(prefix / name, python / name, ignore=unused)
    # Beside python.exe, Windows finds these with nothing added to PATH.
    for folder in (prefix, prefix / "Library" / "bin"):
        names = {path.name for path in folder.glob("*.dll")}
        for name in names - unused(folder, list(names)):
            shutil.copy(folder / name, python)
    shutil.copy(prefix / "python.exe", python)


def _uv(*arguments: str | Path) -> None:
    command = [find_uv_bin(), "--quiet", *arguments, "--python", sys.executable]
    subprocess.run(command, cwd=ROOT, check=True)


if __name__ == "__main__":
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    usual = ROOT / "dist" / f"shuffleup-{project['version']}-windows.zip"
    built = Path(sys.argv[1]) if sys.argv[1:] else usual
    build(built)
    print(f"Built {built}, {built.stat().st_size / 1e6:.0f} MB.")
