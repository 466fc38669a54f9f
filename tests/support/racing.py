"""Races whose order is forced, each with a control that must fail once the locks are off.

Each racer in turn runs until it is about to write, and then they are released one by one. All of
them therefore read before any has written, unless a lock makes them wait.
"""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from threading import Event

import pytest
from django.db import connection

from tests.support import eventually
from tests.support.api import Api

# Storing an idempotency key does not count, since that happens before the work begins.
ANY_WRITE = r'(INSERT INTO|UPDATE|DELETE FROM) (?!"accounts_storedanswer")'


class Racer:
    def __init__(self, job, locking, before):
        self.job, self.locking, self.before = job, locking, before
        self.backend, self.about_to_write, self.go = None, False, Event()

    def run(self):
        try:
            if connection.vendor == "postgresql":
                connection.ensure_connection()
                self.backend = connection.connection.info.backend_pid
                # When this is off, Django leaves out every FOR UPDATE, in this thread only.
                connection.features.has_select_for_update = self.locking
            with connection.execute_wrapper(self._pause_before_writing):
                return self.job()
        finally:
            connection.close()

    def _pause_before_writing(self, execute, sql, *rest):
        if re.match(self.before, sql.lstrip()):
            self.about_to_write = True
            self.go.wait()
        return execute(sql, *rest)

    def is_stopped(self):
        return (
            self.outcome.done()
            or (self.about_to_write and not self.go.is_set())
            or self._is_blocked()
        )

    def _is_blocked(self):
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_blocking_pids(%s)", [self.backend or 0])
            return bool(cursor.fetchone()[0])


class Race:
    def __init__(self, locking):
        self.locking, self.was_run = locking, False

    def __call__(self, *jobs, before=ANY_WRITE):
        """Returns each job's result. On SQLite, which has one writer, the jobs start together."""
        racers = [Racer(job, self.locking, before) for job in jobs]
        with ThreadPoolExecutor(len(jobs)) as pool:
            try:
                for started, racer in enumerate(racers, 1):
                    racer.outcome = pool.submit(racer.run)
                    self._wait_until_stopped(racers[:started])
                for racer in racers:
                    racer.go.set()
                    self._wait_until_stopped(racers)
            finally:
                for racer in racers:
                    racer.go.set()
        self.was_run = True
        return [racer.outcome.result() for racer in racers]

    def statuses(self, *jobs):
        """Races these requests, and returns their status codes, sorted."""
        return sorted(answer.status_code for answer in self(*jobs))

    @staticmethod
    def _wait_until_stopped(racers):
        if connection.vendor == "postgresql":
            # Look twice, since a racer that finishes can unblock one that was checked earlier.
            eventually(lambda: all(racer.is_stopped() for racer in racers * 2), 60)


def controlled(test):
    """Decorates a test that takes `race`: it must pass with the locks on and fail without."""

    @wraps(test)
    def with_or_without_locks(**fixtures):
        if fixtures["race"].locking:
            test(**fixtures)
            return
        with pytest.raises(AssertionError):
            test(**fixtures)
        assert fixtures["race"].was_run

    return pytest.mark.django_db(transaction=True)(with_or_without_locks)


def posting(api, path, body=None, key=None):
    """A job that sends a POST. A fault in the server comes back as a 500, as to a phone."""
    sender = Api(api.token)
    sender.client.raise_request_exception = False
    content = body if isinstance(body, bytes) else json.dumps(body or {})
    return lambda: sender.send("POST", path, content, {"Idempotency-Key": key} if key else None)


def giving(game, action, key=None, /, **body):
    """A job that gives a command to this tournament."""
    return posting(game.api, f"{game.path}/{action}", body, key)
