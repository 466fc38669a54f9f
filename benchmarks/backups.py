"""How long a backup and a restore take, and in how much memory, for a large card room.

Usage: python -m benchmarks.backups [--entered 10000] [--directory 100000] [--postgresql URL]

It fills a scratch SQLite database with made-up players, and times the real commands, start-up and
all. Given the URL of an empty PostgreSQL database, it also restores there and backs that up.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import httpx

from backups import archive
from benchmarks.desk import prepare
from benchmarks.members import made_up
from benchmarks.processes import (
    SHUFFLEUP,
    director_token,
    scratch_installation,
    serving,
    use_sqlite,
)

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
    output = subprocess.check_output(command, env=os.environ | variables)
    seconds, (cpu, peak) = time.perf_counter() - began, map(float, output.split())
    print(f"{label:<40}{seconds:6.1f} s{cpu:6.1f} s of CPU{peak:6.0f} MB", flush=True)


def sales_during_a_backup() -> None:
    """Time sales while the server makes a backup, which shares a process with their commands."""
    token = director_token()
    with serving() as address:
        api = httpx.Client(
            base_url=f"http://{address}/api/v1",
            headers={"Authorization": f"Bearer {token}"},
            timeout=120,
            trust_env=False,
        )
        entries = f"/tournaments/{api.get('/tournaments').json()['items'][0]['slug']}/entries"

        def sale() -> float:
            sold = api.post(entries).raise_for_status()
            time.sleep(0.1)
            return sold.elapsed.total_seconds() * 1000

        alone = [sale() for _sale in range(30)][5:]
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
    use_sqlite()
    with scratch_installation(), tempfile.TemporaryDirectory() as scratch:
        file, second = Path(scratch, "backup"), Path(scratch, "second")
        prepare(made_up(options.directory), options.entered)

        measure("Back up SQLite", "backup", file)
        with archive.opened(file) as backup:
            print(f"  {backup.manifest.rows:,} rows in {file.stat().st_size / archive.MB:.1f} MB")
        sales_during_a_backup()
        if url := options.postgresql:
            measure("Restore to an empty PostgreSQL", "restore", file, DATABASE_URL=url)
            measure("Back up PostgreSQL", "backup", file, DATABASE_URL=url)
        measure("Restore to a new SQLite folder", "restore", file, SHUFFLEUP_DATA=str(second))
        measure("Verify that", "verify", SHUFFLEUP_DATA=str(second))


if __name__ == "__main__":
    main()
