import os
import shutil
import subprocess
import sys
import zipfile
from threading import Thread

import pytest

from tests.support import ROOT
from tests.support.servers import INHERITED_SETTINGS, Server

NEEDED = "Install Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32."
# Wine 8 lacks this library of Windows 10, and pydantic does not load without it.
BCRYPTPRIMITIVES = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE to, SIZE_T size) {
    return SystemFunction036(to, size);
}
"""


class Window(Server):
    """A console window. Python under Wine cannot write to a file directly, so this uses pipes."""

    def __init__(self, command, log, **options):
        self.log, pipe = log, subprocess.PIPE
        file = log.open("wb", buffering=0)
        self.child = subprocess.Popen(
            command, bufsize=0, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, **options
        )

        def copy():
            with file:
                shutil.copyfileobj(self.child.stdout, file)

        Thread(target=copy, daemon=True).start()


class Windows:
    """A Wine prefix of its own, whose browser only notes the addresses that it is given."""

    def __init__(self, folder):
        self.folder, self.drive, self.windows = folder, folder / "prefix" / "drive_c", []
        inherited = {k: v for k, v in os.environ.items() if k not in INHERITED_SETTINGS}
        for name in ("SHUFFLEUP_DATA", "DISPLAY"):
            inherited.pop(name, None)
        self.env = inherited | {
            "LC_ALL": "C.UTF-8",
            "WINEDEBUG": "-all",
            # Wine would offer to download the first two. Its C library lacks parts that numpy uses.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b",
            "WINEPREFIX": str(folder / "prefix"),
        }

    def install(self):
        self.run("winecfg", "-v", "win10")
        library = self.drive / "windows" / "system32" / "bcryptprimitives.dll"
        compile_it = ["x86_64-w64-mingw32-gcc", "-shared", "-xc", "-", "-o", library, "-ladvapi32"]
        subprocess.run(compile_it, input=BCRYPTPRIMITIVES, text=True, check=True)
        browser, self.opened = self.folder / "browser", self.folder / "opened"
        browser.write_text(f'#!/bin/sh\necho "$1" >> {self.opened}\n')
        browser.chmod(0o755)
        self.opened.touch()
        self.run("reg", "add", r"HKCU\Software\Wine\WineBrowser", "/v", "Browsers", "/d", browser)

    def unzip(self, archive, name):
        folder = self.drive / name
        with zipfile.ZipFile(archive) as files:
            files.extractall(folder)
        (folder / "python" / "DLLs" / "_wmi.pyd").unlink()  # it needs more WMI than Wine 8 has
        return folder

    def run(self, *command, cwd=None):
        options = {"input": "", "capture_output": True, "encoding": "cp1252", "timeout": 300}
        done = subprocess.run(["wine", *command], env=self.env, cwd=cwd, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def double_click(self, file, *options, **variables):
        log = self.folder / f"window-{len(self.windows)}.log"
        command = ["wine", "cmd", "/c", "call", file.name, *options]
        self.windows.append(Window(command, log, env=self.env | variables, cwd=file.parent))
        return self.windows[-1]

    def cut_the_power(self):
        for option in ("-k", "-w"):  # these reach only this prefix's processes
            subprocess.run(["wineserver", option], env=self.env)


@pytest.fixture(scope="session")
def windows(tmp_path_factory):
    if not (shutil.which("wine") and shutil.which("x86_64-w64-mingw32-gcc")):
        pytest.fail(NEEDED)
    machine = Windows(tmp_path_factory.mktemp("windows"))
    try:
        machine.install()
        yield machine
    finally:
        machine.cut_the_power()


@pytest.fixture(scope="session")
def built_zip(tmp_path_factory):
    archive = tmp_path_factory.mktemp("zip") / "shuffleup.zip"
    subprocess.run([sys.executable, ROOT / "scripts" / "windows_zip.py", archive], check=True)
    return archive
