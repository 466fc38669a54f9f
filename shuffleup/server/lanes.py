"""A few threads, and the requests that are waiting for them."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.core.exceptions import RequestAborted
from django.http import HttpResponseBase

MOST_WAITING = 200  # from one address, for one page


class Busy(Exception):
    """The request has not been served, and has waited as long as it may."""


@dataclass(eq=False, slots=True)
class Job:
    respond: Callable[[], HttpResponseBase]
    address: str  # addresses take turns, and so do the pages that each is waiting for
    page: Hashable  # a page has one thread at most
    same_as: Hashable = None  # jobs that are equal in this can have one response, unless it is None
    # None if the response was another job's, and is not to be shared.
    response: asyncio.Future[HttpResponseBase | None] = field(init=False)
    waiting: bool = False


class Lane:
    """Jobs share the next response, never one that is already being made, so none is stale."""

    def __init__(self, name: str, threads: int, longest_wait: float | None = None) -> None:
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._threads, self._longest_wait = threads, longest_wait
        self._running: set[Hashable] = set()
        # By address and then page. Each level is in the order of its turns.
        self._waiting: dict[str, dict[Hashable, list[Job]]] = {}
        self._alike: dict[Hashable, set[Job]] = {}

    async def serve(self, job: Job, hang_up: Callable[[], Awaitable[object]]) -> HttpResponseBase:
        """Raises Busy, or RequestAborted if `hang_up` returns while the job is still waiting."""
        job.response = asyncio.get_running_loop().create_future()
        if len(self._running) < self._threads and job.page not in self._running:
            self._start(job)
        else:
            await self._wait(job, hang_up)
        response = await asyncio.shield(job.response)
        if response is None:
            job.same_as = None
            return await self.serve(job, hang_up)
        return response

    async def _wait(self, job: Job, hang_up: Callable[[], Awaitable[object]]) -> None:
        self._add(job)
        gone = asyncio.ensure_future(hang_up())
        try:
            either: set[asyncio.Future[Any]] = {gone, job.response}
            await asyncio.wait(either, timeout=self._longest_wait, return_when="FIRST_COMPLETED")
            if job.waiting:
                raise RequestAborted if gone.done() else Busy
        finally:
            gone.cancel()
            self._remove(job)

    def _add(self, job: Job) -> None:
        queue = self._waiting.setdefault(job.address, {}).setdefault(job.page, [])
        if len(queue) >= MOST_WAITING and job.same_as not in self._alike:
            raise Busy
        queue.append(job)
        job.waiting = True
        if job.same_as is not None:
            self._alike.setdefault(job.same_as, set()).add(job)

    def _remove(self, job: Job) -> None:
        if not job.waiting:
            return
        job.waiting = False
        pages = self._waiting[job.address]
        pages[job.page].remove(job)
        if not pages[job.page]:
            del pages[job.page]
        if not pages:
            del self._waiting[job.address]
        if job.same_as is not None:
            self._alike[job.same_as].remove(job)
            if not self._alike[job.same_as]:
                del self._alike[job.same_as]

    def _start(self, job: Job) -> None:
        others = self._alike.get(job.same_as, set()) - {job}
        for each in (job, *others):
            self._remove(each)
        self._running.add(job.page)
        made = asyncio.get_running_loop().run_in_executor(self._pool, job.respond)
        made.add_done_callback(partial(self._finish, job, others))

    def _finish(self, job: Job, others: set[Job], made: asyncio.Future[HttpResponseBase]) -> None:
        shared = None
        if failure := made.exception():
            job.response.set_exception(failure)
        else:
            job.response.set_result(response := made.result())
            # A cookie is for one browser, and a refusal may be counted against one address.
            if not (response.cookies or 400 <= response.status_code < 500):
                shared = response
        for each in others:
            each.response.set_result(shared)
        self._running.remove(job.page)
        while len(self._running) < self._threads and (following := self._whose_turn()):
            self._start(following)

    def _whose_turn(self) -> Job | None:
        for address, pages in self._waiting.items():
            for page, queue in pages.items():
                if page not in self._running:
                    pages[page] = pages.pop(page)
                    self._waiting[address] = self._waiting.pop(address)
                    return queue[0]
        return None
