"""Installs programs from conda-forge, for those that Debian lacks or has only in old versions.

Usage: install_programs.py FOLDER NAME...
"""

import asyncio
import sys

import rattler


async def install(folder: str, names: list[str]) -> None:
    this_system = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], names, virtual_packages=this_system)
    await rattler.install(records, folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(sys.argv[1], sys.argv[2:]))
