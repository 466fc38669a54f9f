"""How long a backup and a restore take, and in how much memory, for a large card room.

Usage: python -m benchmarks.backups [--entered 10000] [--directory 100000] [--postgresql URL]

It fills a scratch SQLite database with made-up players, and times the real commands, start-up and
all. With the URL of an empty PostgreSQL database, which it fills, it goes there and back too.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import django
import httpx

from backups import archive
from benchmarks.desk import made_up, prepare
from benchmarks.tables import SHUFFLEUP, started

# A child's peak memory starts from its parent's, so the commands are started by a small process.
MEASURE = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
    "print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)"
)


def measure(label: str, *arguments: str | Path, **variables: str) -> None:
    command = [sys.executable, "-c", MEASURE, *SHUFFLEUP, *arguments]
    began = time.perf_counter()
    said = subprocess.check_output(command, env=os.environ | variables)
    seconds, (cpu, peak) = time.perf_counter() - began, map(float, said.split())
    print(f"{label:<40}{seconds:6.1f} s{cpu:6.1f} s of CPU{peak:6.0f} MB", flush=True)


def beside_the_desk() -> None:
    """A backup that the server takes itself shares its process with the staff's commands."""
    token = subprocess.check_output([*SHUFFLEUP, "token", "Director"], text=True).strip()
    with started("serve", "--host", "127.0.0.1", "--port", "0") as server:
        found = (re.search(r"127[.\d:]+", line) for line in server.stdout or ())
        api = httpx.Client(
            base_url=f"http://{next(filter(None, found))[0]}/api/v1",
            headers={"Authorization": f"Bearer {token}"},
            timeout=120,
            trust_env=False,
        )
        entries = f"/tournaments/{api.get('/tournaments').json()['items'][0]['slug']}/entries"

        def sale() -> float:
            sold = api.post(entries).raise_for_status()
            time.sleep(0.1)
            return sold.elapsed.total_seconds() * 1000

        alone = [sale() for _each in range(30)][5:]
        beside: list[float] = []
        with ThreadPoolExecutor(1) as director:
            download = director.submit(api.get, "/backups/now")
            while not beside or not download.done():
                beside.append(sale())
        took = download.result().raise_for_status().elapsed.total_seconds()
    for label, times in (("alone", alone), (f"during a backup of {took:.1f} s", beside)):
        print(f"A sale {label}: median {median(times):.0f} ms, worst {max(times):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entered", type=int, default=10_000)
    parser.add_argument("--directory", type=int, default=100_000)
    parser.add_argument("--postgresql", metavar="URL")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        file, first, second = (Path(scratch, name) for name in ("backup", "first", "second"))
        os.environ.pop("DATABASE_URL", None)
        os.environ.pop("REDIS_URL", None)
        os.environ.update(SHUFFLEUP_DATA=str(first), DJANGO_SETTINGS_MODULE="shuffleup.settings")
        django.setup()
        prepare(made_up(options.directory), options.entered)

        measure("Back up SQLite", "backup", file)
        with archive.opened(file) as backup:
            print(f"  {backup.manifest.rows:,} rows in {file.stat().st_size / archive.MB:.1f} MB")
        beside_the_desk()
        if url := options.postgresql:
            measure("Restore to an empty PostgreSQL", "restore", file, DATABASE_URL=url)
            measure("Back up PostgreSQL", "backup", file, DATABASE_URL=url)
        measure("Restore to a new SQLite folder", "restore", file, SHUFFLEUP_DATA=str(second))
        measure("Verify that", "verify", SHUFFLEUP_DATA=str(second))


if __name__ == "__main__":
    main()
