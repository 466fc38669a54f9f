"""How long the report takes for a year of daily events, of 40 made-up players each.

Usage: python -m benchmarks.reports
"""

import statistics
import time

from django.test import Client

from benchmarks.processes import scratch_installation, use_sqlite

EVENTS, RUNS = 365, 5
ADDRESSES = ("/api/v1/reports/summary", "/reports", "/reports/exports/summary.xlsx")


def seconds_for(client: Client, address: str) -> float:
    began = time.perf_counter()
    response = client.get(address, {"since": "2000-01-01"})
    assert response.status_code == 200, response.content
    return time.perf_counter() - began


def main() -> None:
    use_sqlite()
    with scratch_installation():
        from accounts import staff
        from benchmarks import years

        token = staff.issue_token(director := staff.director_named("Benchmark"))
        years.make(token, EVENTS)
        client = Client(headers={"Authorization": f"Bearer {token}", "Host": "localhost"})
        client.force_login(director, "django.contrib.auth.backends.ModelBackend")
        print(f"With no line stored yet: {seconds_for(client, ADDRESSES[0]):.2f} s")
        for address in ADDRESSES:
            median = statistics.median(seconds_for(client, address) for _run in range(RUNS))
            print(f"{address}: {median:.2f} s")


if __name__ == "__main__":
    main()
