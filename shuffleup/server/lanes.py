"""A lane is a small pool of threads, with a fair queue of the requests that wait for them."""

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
    """The request was not served, because its queue was full or it waited too long."""


@dataclass(eq=False, slots=True)
class Job:
    respond: Callable[[], HttpResponseBase]
    address: str  # addresses take turns, and so do the pages that each is waiting for
    page: Hashable  # only one job for a page runs at a time
    sharing_key: Hashable = None  # jobs with equal keys may share a response; None never shares
    # The result is None if this job waited for another job's response, which cannot be shared.
    response: asyncio.Future[HttpResponseBase | None] = field(init=False)
    waiting: bool = False


class Lane:
    """Identical jobs share the next response, not one already begun, so none gets stale data."""

    def __init__(self, name: str, threads: int, longest_wait: float | None = None) -> None:
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._threads, self._longest_wait = threads, longest_wait
        self._running: set[Hashable] = set()
        # Jobs by address and then by page. At both levels, the first key has the next turn.
        self._waiting: dict[str, dict[Hashable, list[Job]]] = {}
        self._by_sharing_key: dict[Hashable, set[Job]] = {}

    async def serve(
        self, job: Job, wait_for_disconnect: Callable[[], Awaitable[object]]
    ) -> HttpResponseBase:
        """Raises Busy, or RequestAborted if the client disconnects while the job is waiting."""
        job.response = asyncio.get_running_loop().create_future()
        if len(self._running) < self._threads and job.page not in self._running:
            self._start(job)
        else:
            await self._wait(job, wait_for_disconnect)
        response = await asyncio.shield(job.response)
        if response is None:
            job.sharing_key = None
            return await self.serve(job, wait_for_disconnect)
        return response

    async def _wait(self, job: Job, wait_for_disconnect: Callable[[], Awaitable[object]]) -> None:
        self._add(job)
        disconnected = asyncio.ensure_future(wait_for_disconnect())
        try:
            either: set[asyncio.Future[Any]] = {disconnected, job.response}
            await asyncio.wait(either, timeout=self._longest_wait, return_when="FIRST_COMPLETED")
            if job.waiting:
                raise RequestAborted if disconnected.done() else Busy
        finally:
            disconnected.cancel()
            self._remove(job)

    def _add(self, job: Job) -> None:
        queue = self._waiting.setdefault(job.address, {}).setdefault(job.page, [])
        if len(queue) >= MOST_WAITING and job.sharing_key not in self._by_sharing_key:
            raise Busy
        queue.append(job)
        job.waiting = True
        if job.sharing_key is not None:
            self._by_sharing_key.setdefault(job.sharing_key, set()).add(job)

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
        if job.sharing_key is not None:
            self._by_sharing_key[job.sharing_key].remove(job)
            if not self._by_sharing_key[job.sharing_key]:
                del self._by_sharing_key[job.sharing_key]

    def _start(self, job: Job) -> None:
        others = self._by_sharing_key.get(job.sharing_key, set()) - {job}
        for starting in (job, *others):
            self._remove(starting)
        self._running.add(job.page)
        future = asyncio.get_running_loop().run_in_executor(self._pool, job.respond)
        future.add_done_callback(partial(self._finish, job, others))

    def _finish(self, job: Job, others: set[Job], future: asyncio.Future[HttpResponseBase]) -> None:
        shared = None
        if failure := future.exception():
            job.response.set_exception(failure)
        else:
            job.response.set_result(response := future.result())
            # A cookie is for one browser, and a refusal may be counted against one address.
            if not (response.cookies or 400 <= response.status_code < 500):
                shared = response
        for other in others:
            other.response.set_result(shared)
        self._running.remove(job.page)
        while len(self._running) < self._threads and (next_job := self._next_job()):
            self._start(next_job)

    def _next_job(self) -> Job | None:
        for address, pages in self._waiting.items():
            for page, queue in pages.items():
                if page not in self._running:
                    pages[page] = pages.pop(page)  # both go to the back of their queues
                    self._waiting[address] = self._waiting.pop(address)
                    return queue[0]
        return None
