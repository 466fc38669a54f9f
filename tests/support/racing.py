"""Races whose order is forced, each with a control that must fail once the locks are off.

Each racer in turn runs until it is about to write. Then each in turn is let go. So all of them
decide on what they read before any has written, unless a lock makes them wait.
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

# An idempotency key is taken before the work begins.
ANY_WRITE = r'(INSERT INTO|UPDATE|DELETE FROM) (?!"accounts_storedanswer")'


class Racer:
    def __init__(self, job, locking, before):
        self.job, self.locking, self.before = job, locking, before
        self.backend, self.poised, self.go = None, False, Event()

    def run(self):
        try:
            if connection.vendor == "postgresql":
                connection.ensure_connection()
                self.backend = connection.connection.info.backend_pid
                # This thread's alone. Without it, Django leaves out every FOR UPDATE.
                connection.features.has_select_for_update = self.locking
            with connection.execute_wrapper(self._pause_before_writing):
                return self.job()
        finally:
            connection.close()

    def _pause_before_writing(self, execute, sql, *rest):
        if re.match(self.before, sql.lstrip()):
            self.poised = True
            self.go.wait()
        return execute(sql, *rest)

    def is_still(self):
        return self.outcome.done() or (self.poised and not self.go.is_set()) or self._is_blocked()

    def _is_blocked(self):
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_blocking_pids(%s)", [self.backend or 0])
            return bool(cursor.fetchone()[0])


class Race:
    def __init__(self, locking):
        self.locking, self.was_run = locking, False

    def __call__(self, *jobs, before=ANY_WRITE):
        """What each job returned. On SQLite, which has one writer, they simply start together."""
        racers = [Racer(job, self.locking, before) for job in jobs]
        with ThreadPoolExecutor(len(jobs)) as pool:
            try:
                for started, racer in enumerate(racers, 1):
                    racer.outcome = pool.submit(racer.run)
                    self._settle(racers[:started])
                for racer in racers:
                    racer.go.set()
                    self._settle(racers)
            finally:
                for racer in racers:
                    racer.go.set()
        self.was_run = True
        return [racer.outcome.result() for racer in racers]

    def statuses(self, *jobs):
        """Of requests, in order of size."""
        return sorted(answer.status_code for answer in self(*jobs))

    @staticmethod
    def _settle(racers):
        if connection.vendor == "postgresql":
            # Twice, since one that finishes can free another that has been looked at.
            eventually(lambda: all(racer.is_still() for racer in racers * 2), 60)


def controlled(test):
    """For a test that takes `race`. With the locks off, what it asserts of the race must fail."""

    @wraps(test)
    def either(**fixtures):
        if fixtures["race"].locking:
            test(**fixtures)
            return
        with pytest.raises(AssertionError):
            test(**fixtures)
        assert fixtures["race"].was_run

    return pytest.mark.django_db(transaction=True)(either)


def posting(api, path, body=None, key=None):
    """A job. A fault in the server comes back as a 500, as it would to a phone."""
    own = Api(api.token)
    own.client.raise_request_exception = False
    content = body if isinstance(body, bytes) else json.dumps(body or {})
    return lambda: own.send("POST", path, content, {"Idempotency-Key": key} if key else None)


def giving(game, action, key=None, /, **body):
    return posting(game.api, f"{game.path}/{action}", body, key)
